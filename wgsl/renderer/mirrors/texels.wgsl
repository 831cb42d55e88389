// What the textures of a layer of mirrors hold. A layer is the nearest solid mirror, water or glass in each pixel.

import package::gpu::view::{sightTo, view};
import package::renderer::quads::faceNormal;

struct MirrorLayer {
  // In texels: as the picture's, or half that.
  size: vec2f,
  // How many surfaces a ray may meet, one after another.
  mostSurfaces: u32,
  // The widest blur, as a standard deviation in texels.
  mostBlur: f32,
  // Of a still, whose samples scatter their rays in place of a blur.
  sampleIndex: u32,
  sampleCount: u32,
  isWater: u32,
}

@group(3) @binding(4) var<uniform> layer: MirrorLayer;
// Rays before they are traced, and images after.
@group(3) @binding(5) var mirrorTexels: texture_2d<u32>;

// Rays are traced in tiles of this side.
const MIRROR_TILE = 8u;
// The texels that blur together are those of one face, 0 to 5, or of surfaces that lie along no axis.
const CURVED = 6u;
const PLANE_STEPS = 32.0;

fn faceAlong(normal: vec3f) -> u32 {
  const ALIGNED = 0.9999;
  let isAlong = abs(normal) > vec3f(ALIGNED);
  return select(CURVED, dot(vec3u(isAlong), vec3u(0u, 2u, 4u) + vec3u(normal > vec3f())), any(isAlong));
}

// What the eye's ray meets.
struct MirrorRay {
  nearness: f32,
  // That about which the ray is mirrored.
  normal: vec3f,
  face: u32,
  roughness: f32,
  // The surface bends the ray, so all that is seen in it is traced, and not only its mirror image.
  bends: bool,
}

fn signsOf(pair: vec2f) -> vec2f {
  return select(vec2f(-1.0), vec2f(1.0), pair >= vec2f());
}

//   x   the nearness, or 0 for no ray
//   y   bits 0-21: the normal on an octahedron, on which the axes are exact; 22-24: the face; 25-30: the roughness; 31: bends
fn packMirrorRay(ray: MirrorRay) -> vec2u {
  let point = ray.normal / dot(abs(ray.normal), vec3f(1.0));
  let folded = select((1.0 - abs(point.zx)) * signsOf(point.xz), point.xz, point.y >= 0.0);
  let steps = vec2u(round(1023.0 * folded) + 1023.0);
  let rest = ray.face | (u32(63.0 * ray.roughness + 0.5) << 3u) | (u32(ray.bends) << 9u);
  return vec2u(bitcast<u32>(ray.nearness), steps.x | (steps.y << 11u) | (rest << 22u));
}

fn unpackMirrorRay(words: vec2u) -> MirrorRay {
  let folded = (vec2f((words.yy >> vec2u(0u, 11u)) & vec2u(2047u)) - 1023.0) / 1023.0;
  let y = 1.0 - abs(folded.x) - abs(folded.y);
  let xz = select((1.0 - abs(folded.yx)) * signsOf(folded), folded, y >= 0.0);
  let roughness = f32((words.y >> 25u) & 63u) / 63.0;
  return MirrorRay(bitcast<f32>(words.x), normalize(vec3f(xz.x, y, xz.y)), (words.y >> 22u) & 7u, roughness, (words.y >> 31u) != 0u);
}

// An image's texel:
//
//   x   its colour, as `bouncePack` gives it
//   y   bits 0-2: its face and 1, or 0 for no image; 3-14: its blur across and down; 16-31: its plane, or if CURVED its distance
fn mirrorKey(position: vec3f, face: u32) -> u32 {
  let plane = select(dot(position, faceNormal(face)), sightTo(position).away, face == CURVED);
  return (face + 1u) | (bitcast<u32>(i32(round(plane * PLANE_STEPS))) << 16u);
}

// `slack` is how far apart in blocks two points of one curved surface may be.
fn isSameMirror(key: u32, other: u32, slack: f32) -> bool {
  const PLANE_TOLERANCE = 0.1;
  let apart = abs(f32(bitcast<i32>((key & 0xffff0000u) - (other & 0xffff0000u)) >> 16u)) / PLANE_STEPS;
  return ((key ^ other) & 7u) == 0u && apart < PLANE_TOLERANCE + slack * f32((key & 7u) == CURVED + 1u);
}

// In roots, since a narrow blur needs the finer steps.
fn packBlur(blur: vec2f) -> u32 {
  let steps = vec2u(63.0 * sqrt(saturate(blur / max(layer.mostBlur, 1e-3))) + 0.5);
  return (steps.x << 3u) | (steps.y << 9u);
}

fn unpackBlur(key: u32) -> vec2f {
  let roots = vec2f((vec2u(key) >> vec2u(3u, 9u)) & vec2u(63u)) / 63.0;
  return roots * roots * layer.mostBlur;
}

// The picture's pixel in which a texel's middle lies.
fn pixelOfTexel(texel: vec2f) -> vec2f {
  return texel * view.size / layer.size;
}
