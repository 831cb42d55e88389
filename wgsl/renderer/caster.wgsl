// Quads for a shadow map.

import package::gpu::view::view;
import package::renderer::quads::{loadQuad, quadCorner, quadPoint};

// In blocks. No light falls through a T-junction of quads that are this much too large.
const CASTER_GROWTH = 0.01;

@vertex
fn placeCaster(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  let local = quadPoint(quad, corner * quad.size + (corner - 0.5) * CASTER_GROWTH);
  return view.toClip * vec4f(vec3f(quad.meshOrigin - view.origin) + local, 1.0);
}
