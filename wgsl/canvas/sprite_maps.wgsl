// Draws sprites' normal maps and glow into two pictures of the view.

import package::core::color::srgbToLinear;

struct MappedQuad {
  // In clip space: where the frame's first corner lies, and its two sides.
  corner: vec2f,
  across: vec2f,
  down: vec2f,
  // Unit vectors on the screen, with y up, for the sprite's own right and up.
  right: vec2f,
  up: vec2f,
  hasNormals: f32,
  glowStrength: f32,
  // Low and high corner, from 0 to 1 across the image.
  frame: vec4f,
}

@group(0) @binding(0) var<storage, read> quads: array<MappedQuad>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var normals: texture_2d<f32>;
@group(0) @binding(3) var glow: texture_2d<f32>;
@group(0) @binding(4) var filtering: sampler;

struct QuadPoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) axes: vec4f,
  @location(2) @interpolate(flat) has: vec2f,
}

struct Maps {
  @location(0) normal: vec4f,
  @location(1) glow: vec4f,
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> QuadPoint {
  let quad = quads[vertex / 6u];
  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u];
  let unit = vec2f(vec2u(corner & 1u, corner >> 1u));
  return QuadPoint(
    vec4f(quad.corner + unit.x * quad.across + unit.y * quad.down, 0.0, 1.0),
    mix(quad.frame.xy, quad.frame.zw, unit),
    vec4f(quad.right, quad.up),
    vec2f(quad.hasNormals, quad.glowStrength),
  );
}

// Normals turn and mirror with their sprite.
@fragment
fn paintMaps(point: QuadPoint) -> Maps {
  let cover = textureSampleLevel(image, filtering, point.uv, 0.0).a;
  let stored = textureSampleLevel(normals, filtering, point.uv, 0.0);
  let own = mix(vec3f(0.0, 0.0, 1.0), (stored.rgb * 255.0 - 128.0) / 127.0, point.has.x * stored.a);
  let normal = vec3f(own.x * point.axes.xy + own.y * point.axes.zw, own.z);
  let shining = textureSampleLevel(glow, filtering, point.uv, 0.0);
  return Maps(
    cover * vec4f((normal * 127.0 + 128.0) / 255.0, 1.0),
    cover * vec4f(srgbToLinear(shining.rgb) * shining.a * point.has.y, 1.0),
  );
}
