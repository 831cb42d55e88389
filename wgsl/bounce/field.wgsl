// What the kernels of a BouncedLight bind, and the faces that they work on.

import package::bounce::index::{bouncePack, bounceUnpack};
import package::core::hash::hashPair;
import package::grid::cells::TraceWindow;
import package::grid::window::GridWindow;

struct Field {
  origin: vec3i,
  tick: u32,
  bricks: vec3i,
  // No matter lies this many cells above the origin, or higher.
  top: i32,
  // 1 if the world has no block just below the window, so that the sky is there too.
  hangsFree: u32,
}

// One dispatch.
struct Step {
  towardsSun: vec3f,
  // Its part of `work`.
  first: u32,
  count: u32,
  // Which of a face's two `outgoing` it reads and writes.
  slot: u32,
  rays: u32,
  seed: u32,
}

// Light is kept apart by its source, so that the sky's and the sun's colours can change at no cost.
// Each word is a colour as `bouncePack` has it.
struct FaceLight {
  // The lamps' direct light on each quarter. A side of a probe has it in the first, and in the others 96 of the bits
  // that say which cells see the probe.
  quarters: array<u32, 4>,
  // Here and below: of the sky, the sun and the lamps.
  direct: array<u32, 3>,
  firstBounce: array<u32, 3>,
  // What it passes on of light that has bounced: for a solve of everything, and for one of a part.
  outgoing: array<u32, 6>,
  // All of the sky's light, and what has bounced of the others'.
  gathered: array<u32, 3>,
  // The same blurred, and then its stamp: see `BounceFace`.
  shown: array<u32, 4>,
  // Bits 0-7: how many of its PILOT_RAYS saw the sky. Bit 8: IS_GATHERED.
  marks: u32,
}

const IS_GATHERED = 256u;

@group(0) @binding(0) var<uniform> field: Field;
@group(0) @binding(1) var<uniform> step: Step;
@group(0) @binding(2) var<uniform> traceWindow: TraceWindow;
@group(0) @binding(3) var bricks: texture_3d<u32>;
@group(0) @binding(4) var blockIds: texture_3d<u32>;
@group(0) @binding(5) var optics: texture_2d<u32>;
// The first cell above whatever stops daylight, in the window's columns and one more all round.
@group(0) @binding(6) var heights: texture_2d<i32>;
@group(0) @binding(7) var<uniform> heightsWindow: GridWindow;
@group(0) @binding(8) var<storage, read> keys: array<vec4u>;
@group(0) @binding(9) var<storage, read_write> faces: array<FaceLight>;
@group(0) @binding(10) var<storage, read> work: array<u32>;
@group(0) @binding(11) var lightOut: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(12) var<storage, read> index: array<u32>;

// Rays start this far off a face.
const FACE_LIFT = 0.002;

// A face, or one of the six sides of a probe, whose rectangle is a point.
struct Face {
  // From the window's origin.
  cell: vec3i,
  side: u32,
  normal: vec3f,
  // In the cell: a point is `plane + u × along.x + v × along.y`.
  plane: vec3f,
  u: vec3f,
  v: vec3f,
  low: vec2f,
  high: vec2f,
  albedo: vec3f,
  // In 256ths, along its axis.
  depth: u32,
  // The same wherever the window is.
  seed: u32,
}

fn albedoAt(at: u32) -> vec3f {
  return vec3f((vec3u(keys[at].w) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

fn colorsOf(words: array<u32, 3>) -> mat3x3f {
  return mat3x3f(bounceUnpack(words[0]), bounceUnpack(words[1]), bounceUnpack(words[2]));
}

fn wordsOf(colors: mat3x3f) -> array<u32, 3> {
  return array(bouncePack(colors[0]), bouncePack(colors[1]), bouncePack(colors[2]));
}

fn tinted(colors: mat3x3f, tint: vec3f) -> mat3x3f {
  return mat3x3f(colors[0] * tint, colors[1] * tint, colors[2] * tint);
}

// A face's key:
//
//   x   bits 0-15: the low half of its cell's x; 16-31: that of z
//   y   bits 0-15: that of y
//   z   bits 0-2: its side; 3-11: its depth in 256ths; 12-31: its rectangle in 16ths, 5 bits a number
//   w   its albedo, 10 bits a colour
fn faceAt(at: u32) -> Face {
  let key = keys[at];
  let side = key.z & 7u;
  let depth = (key.z >> 3u) & 511u;
  let axis = vec3f(vec3u(0u, 1u, 2u) == vec3u(side >> 1u));
  let normal = axis * (2.0 * f32(side & 1u) - 1.0);
  let rectangle = vec4f((vec4u(key.z) >> vec4u(12u, 17u, 22u, 27u)) & vec4u(31u)) / 16.0;
  return Face(
    (bitcast<vec3i>(vec3u(key.x, key.y, key.x >> 16u)) - field.origin) & vec3i(0xffff),
    side,
    normal,
    axis * f32(depth) / 256.0 + normal * FACE_LIFT,
    axis.zxy,
    axis.yzx,
    rectangle.xy,
    rectangle.zw,
    albedoAt(at),
    depth,
    hashPair(hashPair(key.x, key.y), side));
}

// `along` is in the cell, and is held a little inside the face.
fn pointOn(face: Face, along: vec2f) -> vec3f {
  let held = mix(clamp(along, face.low, face.high), 0.5 * (face.low + face.high), 2.0 * FACE_LIFT);
  return face.plane + face.u * held.x + face.v * held.y;
}

fn shiftsOf(seed: u32) -> vec4u {
  return vec4u(hashPair(seed, 0u), hashPair(seed, 1u), hashPair(seed, 2u), hashPair(seed, 3u));
}

// The `number`th of `count` points that fill four dimensions evenly, all moved by `shifts`.
fn evenPoint(number: u32, count: u32, shifts: vec4u) -> vec4f {
  // 2³² over the golden ratio, and over the plastic number and its square.
  const STRIDES = vec4u(0u, 0x9e3779b9u, 0xc13fa9a9u, 0x91e10da5u);
  let point = vec4f((shifts + STRIDES * number) >> vec4u(8u)) / 16777216.0;
  return vec4f((f32(number) + point.x) / f32(count), point.yzw);
}
