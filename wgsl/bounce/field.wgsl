// What the kernels of a BouncedLight bind, and the faces that they work on.

import package::bounce::index::{bouncePack, bounceUnpack};
import package::core::hash::hashPair;
import package::grid::cells::TraceWindow;
import package::grid::window::GridWindow;

const MOST_MOVING_LIGHTS = 4u;

struct Field {
  origin: vec3i,
  tick: u32,
  bricks: vec3i,
  // No matter lies this many cells above the origin, or higher.
  top: i32,
  // A column for each moving light: its position from the origin and its range, and its colour.
  lightPlaces: mat4x4f,
  lightColors: mat4x4f,
  // Or 0 for no sun.
  towardsSun: vec3f,
  // 1 if the world has no block just below the window, so that the sky is there too.
  hangsFree: u32,
}

// One dispatch.
struct Step {
  // Its part of `work`.
  first: u32,
  count: u32,
  // The number of the solve that it belongs to.
  solve: u32,
  rays: u32,
  seed: u32,
}

// Light is kept apart by its source, so that the sky's and the sun's colours can change at no cost, and so that a solve
// can leave out what has not changed. These are the sources' bits.
const SKY = 1u;
const SUN = 2u;
const LAMPS = 4u;
// A word of `work` is a face, and above this bit the sources to solve for it. Its top bit is for a face under a roof: only such a one
// may cast more rays than its step names, so that the others cost a frame's budget less.
const SOURCES_SHIFT = 28u;
const IS_SHELTERED = 0x80000000u;

// Each word is a colour as `bouncePack` has it.
struct FaceLight {
  // The lamps' direct light on each quarter. A side of a probe has it in the first, and in the others 96 of the bits
  // that say which cells see the probe.
  quarters: array<u32, 4>,
  // The same without the light of `sharpLamps`, which a pixel traces by itself. Those are two, as small_lamp.wgsl has them.
  softQuarters: array<u32, 4>,
  sharpLamps: array<u32, 4>,
  // Here and below: of the sky, the sun and the lamps.
  direct: array<u32, 3>,
  // Where on the face that lies: see `setLean`.
  leans: u32,
  firstBounce: array<u32, 3>,
  // What it passes on of light that has bounced: as its last solve left it, and within the solve that it is in.
  outgoing: array<u32, 6>,
  bounced: array<u32, 3>,
  // That and the sky's direct light, blurred.
  blurred: array<u32, 3>,
  // On its way to `blurred`, and then its stamp: see `BounceFace`.
  shown: array<u32, 4>,
  // Of the moving lights: their direct light, what has bounced, and that blurred.
  movingDirect: u32,
  movingBounced: u32,
  movingShown: u32,
  // As spots.wgsl has them: the brightest that its last rays have found, and the hole that the faces around agree on.
  foundSpot: u32,
  skySpot: u32,
  // Bits 0-7: how many of its PILOT_RAYS saw the sky; 8: IS_GATHERED; 9: IS_SPOTLIT; 12-31: its last solve.
  marks: u32,
}

const PILOTS_MASK = 255u;
const IS_GATHERED = 256u;
// Much of its daylight comes from a few of its rays.
const IS_SPOTLIT = 512u;
const SOLVE_SHIFT = 12u;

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
// The low and the high word of the count of all rays.
@group(0) @binding(13) var<storage, read_write> rayCount: array<atomic<u32>, 2>;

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

struct Job {
  at: u32,
  sources: u32,
  isSheltered: bool,
}

// `place` counts the step's words of `work`.
fn jobAt(place: u32) -> Job {
  let word = work[step.first + place];
  return Job(word & ((1u << SOURCES_SHIFT) - 1u), (word >> SOURCES_SHIFT) & (SKY | SUN | LAMPS), word >= IS_SHELTERED);
}

fn albedoAt(at: u32) -> vec3f {
  return vec3f((vec3u(keys[at].w) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

fn colorsOf(words: array<u32, 3>) -> mat3x3f {
  return mat3x3f(bounceUnpack(words[0]), bounceUnpack(words[1]), bounceUnpack(words[2]));
}

// New colours for some sources, and the others as they were.
fn withSources(before: array<u32, 3>, colors: mat3x3f, sources: u32) -> array<u32, 3> {
  let isNew = (vec3u(sources) & vec3u(SKY, SUN, LAMPS)) != vec3u();
  return array(
    select(before[0], bouncePack(colors[0]), isNew.x),
    select(before[1], bouncePack(colors[1]), isNew.y),
    select(before[2], bouncePack(colors[2]), isNew.z));
}

// `half` is 0 or 1.
fn outgoingOf(at: u32, half: u32) -> array<u32, 3> {
  return array(faces[at].outgoing[3u * half], faces[at].outgoing[3u * half + 1u], faces[at].outgoing[3u * half + 2u]);
}

fn setOutgoing(at: u32, half: u32, words: array<u32, 3>) {
  faces[at].outgoing[3u * half] = words[0];
  faces[at].outgoing[3u * half + 1u] = words[1];
  faces[at].outgoing[3u * half + 2u] = words[2];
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

fn isProbe(face: Face) -> bool {
  return all(face.low == face.high);
}

// A lean is how far a source's direct light lies to one side of a face, from -1 to 1 along u and v. Without it, the lit outer
// half of a window's reveal would shine as if it lay inside the room. It has 5 bits each way, and 0 on a part of a face.
const LEAN_STEPS = 15.0;
// Less than this is the noise of a few rays.
const LEAST_LEAN = 0.15;

// `moment` is the sum of the light times its place from the face's middle, and `light` its plain sum.
fn setLean(at: u32, face: Face, source: u32, moment: vec2f, light: f32) {
  let isWhole = all(face.high - face.low == vec2f(1.0));
  let found = clamp(4.0 * moment / max(light, 1e-20), vec2f(-1.0), vec2f(1.0));
  let lean = select(vec2f(), found, (abs(found) > vec2f(LEAST_LEAN)) & vec2(isWhole));
  let bits = vec2u(vec2i(round(lean * LEAN_STEPS)) & vec2i(31));
  faces[at].leans = insertBits(faces[at].leans, bits.x | (bits.y << 5u), 10u * source, 10u);
}

// For each source, its direct light at a point of a face over its mean. `point` is in the face's cell.
fn leanedAt(at: u32, side: u32, point: vec3f) -> vec3f {
  let axis = vec3f(vec3u(0u, 1u, 2u) == vec3u(side >> 1u));
  let halves = select(vec2f(-1.0), vec2f(1.0), vec2f(dot(point, axis.zxy), dot(point, axis.yzx)) > vec2f(0.5)) / LEAN_STEPS;
  let leans = vec3i(bitcast<i32>(faces[at].leans));
  let alongU = vec3f((leans << vec3u(27u, 17u, 7u)) >> vec3u(27u));
  let alongV = vec3f((leans << vec3u(22u, 12u, 2u)) >> vec3u(27u));
  return (1.0 + alongU * halves.x) * (1.0 + alongV * halves.y);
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
