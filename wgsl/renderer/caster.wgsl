// Quads for a shadow map.

@vertex
fn placeCaster(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  // Grown a little, so that no light falls through a T-junction.
  let local = quadPoint(quad, corner * quad.size + (corner - 0.5) * 0.01);
  return view.toClip * vec4f(vec3f(quad.meshOrigin - view.origin) + local, 1.0);
}
