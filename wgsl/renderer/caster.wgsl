// Quads for a shadow map, and the tint of glass.

import package::gpu::view::view;
import package::renderer::corners::cornerOf;
import package::renderer::palette::{materials, plainTint, samplePicture, UNTINTED};
import package::renderer::pictures::stepsOf;
import package::renderer::quads::{loadQuad, Quad, QUAD_CUT, quadCorner, quadPoint};

// In blocks. No light falls through a T-junction of quads that are this much too large.
const CASTER_GROWTH = 0.01;
// Glass of this alpha gives the light its full hue.
const FULL_TINT_ALPHA = 0.45;

// For glass: the opaque casters, which may hide it.
@group(2) @binding(0) var casterDepths: texture_depth_2d_array;
@group(2) @binding(1) var<uniform> casterLayer: u32;

struct CasterPoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) picture: u32,
  @location(2) @interpolate(flat) color: vec4f,
}

fn casterClip(quad: Quad, local: vec3f) -> vec4f {
  return view.toClip * vec4f(vec3f(quad.meshOrigin - view.origin) + local, 1.0);
}

@vertex
fn placeCaster(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  return casterClip(quad, quadPoint(quad, corner * quad.size + (corner - 0.5) * CASTER_GROWTH));
}

@vertex
fn placePicturedCaster(@builtin(vertex_index) vertex: u32) -> CasterPoint {
  let quad = loadQuad(vertex >> 2u);
  let corner = cornerOf(quad, vertex);
  let tint = select(plainTint(materials[quad.id].tint), vec3f(1.0), corner.maps.w == UNTINTED);
  // What goes on past the bounds has dimmed the light where it begins, among the outer casters.
  let isLeftOut = (quad.flags & QUAD_CUT) != 0u;
  return CasterPoint(casterClip(quad, select(corner.local, quad.corner, isLeftOut)), corner.uv, corner.picture, corner.color * vec4f(tint, 1.0));
}

@fragment
fn cutCaster(point: CasterPoint) {
  let texel = samplePicture(point.uv, stepsOf(point.uv), point.picture);
  if texel.color.a * point.color.a + texel.threshold < 1.0 {
    discard;
  }
}

// Multiplies the tints, and leaves the greatest nearness in alpha.
@fragment
fn tintLight(point: CasterPoint) -> @location(0) vec4f {
  let texel = samplePicture(point.uv, stepsOf(point.uv), point.picture).color;
  let color = texel.rgb * point.color.rgb + 1e-6;
  let alpha = texel.a * point.color.a;
  let hue = mix(vec3f(1.0), color / max(color.r, max(color.g, color.b)), saturate(alpha / FULL_TINT_ALPHA));
  // The tints have half the depths' side.
  let isLit = point.pixel.z >= textureLoad(casterDepths, vec2u(2.0 * point.pixel.xy), casterLayer, 0);
  return select(vec4f(1.0, 1.0, 1.0, 0.0), vec4f(hue * (1.0 - alpha * alpha), point.pixel.z), isLit);
}
