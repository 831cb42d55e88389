// What a texel has besides lamps and regions: its normal, its own glow, and the bounced light at it.

import package::core::color::srgbToLinear;
import package::lights2d::cell::peakOf;
import package::lights2d::shine::relief;

struct Surface2D {
  // Texels of `normals` and `glow` for one of the light.
  pictureScale: f32,
  hasNormals: u32,
  // 0 for no `glow`, 1 for a linear one, 2 for one in sRGB.
  glowEncoding: u32,
  // Whether tiles and occluders show their glow.
  showsGlow: u32,
  bounceCorner: vec2f,
  bounceCells: vec2f,
  // Of a cell of `bounced`. 0 without bounced light.
  bounceSide: f32,
  hasMasks: u32,
}

// As src/lights2d/schema.ts has it, which a program without shaders also reads.
const GROUND_MASK = 1u;
// How low bounced light comes in, for normal maps.
const BOUNCE_SLANT = 2.0;

@group(2) @binding(0) var<uniform> surface: Surface2D;
@group(2) @binding(1) var normals: texture_2d<f32>;
@group(2) @binding(2) var glow: texture_2d<f32>;
// Three floats of light; then where it comes from as two signed halves, whose lowest bit is 1 for a solid cell.
// Layer 1 is for texels that glow.
@group(2) @binding(3) var bounced: texture_2d_array<u32>;
// A sprite's mask as two bytes, with the ground's bit flipped, so that a clear texel is ground.
@group(2) @binding(4) var masks: texture_2d<f32>;

fn pictureAt(picture: texture_2d<f32>, texel: vec2f) -> vec4f {
  return textureLoad(picture, min(vec2u(texel * surface.pictureScale), textureDimensions(picture) - 1u), 0);
}

// With y down. The picture is premultiplied, has green up, and is flat at a byte of 128 and where it is clear.
fn normalAt(texel: vec2f) -> vec3f {
  let stored = pictureAt(normals, texel) * f32(surface.hasNormals);
  let normal = (stored.rgb * 255.0 - 128.0 * stored.a) / 127.0 * vec3f(1.0, -1.0, 1.0) + vec3f(0.0, 0.0, 1.0 - stored.a);
  return normal / max(length(normal), 1e-3);
}

fn glowAt(texel: vec2f) -> vec3f {
  let stored = max(pictureAt(glow, texel).rgb, vec3f()) * f32(surface.glowEncoding != 0u);
  return select(stored, srgbToLinear(stored), surface.glowEncoding == 2u);
}

fn maskAt(texel: vec2f) -> u32 {
  return pack4x8unorm(vec4f(pictureAt(masks, texel).rg, 0.0, 0.0)) ^ GROUND_MASK;
}

// Bilinear, but a point in the open takes nothing from a solid cell or from around its corner, so no light leaks.
fn bouncedIn(layer: i32, point: vec2f, normal: vec3f, ambient: vec3f) -> vec3f {
  let at = (point - surface.bounceCorner) / surface.bounceSide;
  let own = vec2i(floor(at));
  let offset = fract(at) - 0.5;
  let step = select(vec2i(1), vec2i(-1), offset < vec2f());
  let here = textureLoad(bounced, own, layer, 0);
  let beside = textureLoad(bounced, own + vec2i(step.x, 0), layer, 0);
  let below = textureLoad(bounced, own + vec2i(0, step.y), layer, 0);
  let across = textureLoad(bounced, own + step, layer, 0);
  let isOpen = (vec3u(beside.w, below.w, across.w) & vec3u(1u)) == vec3u();
  let counts = vec3(isOpen.xy, isOpen.z && any(isOpen.xy)) | vec3((here.w & 1u) == 1u);
  let far = abs(offset);
  let near = 1.0 - far;
  let shares = vec4f(near.x * near.y, select(vec3f(), vec3f(far.x * near.y, near.x * far.y, far.x * far.y), counts));
  let weights = shares / dot(shares, vec4f(1.0));
  let light = mat4x3f(bitcast<vec3f>(here.xyz), bitcast<vec3f>(beside.xyz), bitcast<vec3f>(below.xyz), bitcast<vec3f>(across.xyz)) * weights;
  let heading = mat4x2f(unpack2x16snorm(here.w), unpack2x16snorm(beside.w), unpack2x16snorm(below.w), unpack2x16snorm(across.w)) * weights;
  // A normal that leans loses nothing of light that comes from all around.
  return max(ambient + light, vec3f()) * relief(vec3f(normal.xy, 1.0), BOUNCE_SLANT * heading);
}

// With the ambient light, and without the texel's own glow. `glowing` is the share of it in a tile or an occluder that
// glows. A sprite's glow may fade to nothing, so it only stands in for as much light as it has itself.
fn bouncedAt(point: vec2f, normal: vec3f, ambient: vec3f, glowing: f32, spriteGlow: f32) -> vec3f {
  let plain = bouncedIn(0, point, normal, ambient);
  if glowing + spriteGlow <= 0.0 {
    return plain;
  }
  let onGlow = bouncedIn(1, point, normal, ambient);
  return mix(plain, onGlow, saturate(glowing + spriteGlow / max(peakOf(plain - onGlow), 1e-9)));
}
