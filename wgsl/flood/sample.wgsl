// Reads a FloodLight from any shader. Pass its `texture` as `light` and its `windowBuffer` as `window`.
// Samples blend only cells that light could walk between, so nothing leaks through walls, corners or closed faces.

import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_OPEN_SKY, FLOOD_SOLID, floodLevels};
import package::grid::window::{gridHolds, gridTexel, GridWindow};

const FLOOD_LEVEL_FALLOFF = 0.74;

struct FloodSample {
  // Sky, red, green and blue, each from 0 to 15.
  levels: vec4f,
  // Ambient occlusion: 1 in the open, less beside walls.
  openness: f32,
}

// A cell's texel. Outside the window it is open sky.
fn floodTexel(light: texture_3d<u32>, window: GridWindow, cell: vec3i) -> u32 {
  let local = cell - window.origin;
  return select(FLOOD_OPEN_SKY, textureLoad(light, gridTexel(window, local), 0).x, gridHolds(window, local));
}

// Whether light can step from a cell through its `face` into the next one.
fn floodCanStep(start: u32, next: u32, face: u32) -> bool {
  let closed = 1u << FLOOD_CLOSED_SHIFT;
  return ((start & (closed << face)) | (next & (FLOOD_SOLID | (closed << (face ^ 1u))))) == 0u;
}

// A lamp's own block casts no occlusion.
fn floodGlows(texel: u32) -> bool {
  return (texel & FLOOD_SOLID) != 0u && (texel & 0xfffu) != 0u;
}

// A byte per channel, so that the levels of several cells add up in one word.
fn floodSpread(texel: u32, counts: bool) -> u32 {
  return select(0u, (texel & 0x0f0fu) | ((texel & 0xf0f0u) << 12u), counts);
}

// The mean of the cells around one corner of a face. `faceU` and `faceV` lead from `own` to `u` and to `v`.
fn floodCorner(own: u32, u: u32, v: u32, diagonal: u32, faceU: u32, faceV: u32) -> FloodSample {
  let toU = floodCanStep(own, u, faceU);
  let toV = floodCanStep(own, v, faceV);
  let hasDiagonal = (toU & floodCanStep(u, diagonal, faceV)) | (toV & floodCanStep(v, diagonal, faceU));
  let hasU = toU | (hasDiagonal & floodCanStep(diagonal, u, faceV ^ 1u));
  let hasV = toV | (hasDiagonal & floodCanStep(diagonal, v, faceU ^ 1u));
  let sum = floodSpread(own, true) + floodSpread(u, hasU) + floodSpread(v, hasV) + floodSpread(diagonal, hasDiagonal);
  let count = 1.0 + f32(hasU) + f32(hasV) + f32(hasDiagonal);
  let glowing = f32(floodGlows(u)) + f32(floodGlows(v)) + f32(floodGlows(diagonal) & (toU | toV));
  return FloodSample(unpack4x8unorm(sum).wyzx * (255.0 / count), (count + glowing) * 0.25);
}

fn floodMix(a: FloodSample, b: FloodSample, t: f32) -> FloodSample {
  return FloodSample(mix(a.levels, b.levels, t), mix(a.openness, b.openness, t));
}

// The corners of a block face, in zigzag order along the two axes after `axis`.
fn floodFaceCorners(light: texture_3d<u32>, window: GridWindow, cell: vec3i, axis: u32) -> array<FloodSample, 4> {
  let normal = vec3i(vec3u(0u, 1u, 2u) == vec3u(axis));
  let u = normal.zxy;
  let v = normal.yzx;
  let own = floodTexel(light, window, cell);
  let lowU = floodTexel(light, window, cell - u);
  let highU = floodTexel(light, window, cell + u);
  let lowV = floodTexel(light, window, cell - v);
  let highV = floodTexel(light, window, cell + v);
  let faceU = u32(2 * u.y + 4 * u.z);
  let faceV = u32(2 * v.y + 4 * v.z);
  return array(
    floodCorner(own, lowU, lowV, floodTexel(light, window, cell - u - v), faceU, faceV),
    floodCorner(own, highU, lowV, floodTexel(light, window, cell + u - v), faceU + 1u, faceV),
    floodCorner(own, lowU, highV, floodTexel(light, window, cell - u + v), faceU, faceV + 1u),
    floodCorner(own, highU, highV, floodTexel(light, window, cell + u + v), faceU + 1u, faceV + 1u));
}

fn floodBetween(corners: array<FloodSample, 4>, along: vec2f) -> FloodSample {
  return floodMix(floodMix(corners[0], corners[1], along.x), floodMix(corners[2], corners[3], along.x), along.y);
}

// Smooth light and occlusion on a block face. `cell` is the cell in front of the face, `offset` the point within that
// cell from 0 to 1, and `axis` the face's normal axis: 0, 1 or 2.
fn floodSampleFace(light: texture_3d<u32>, window: GridWindow, cell: vec3i, offset: vec3f, axis: u32) -> FloodSample {
  let along = select(select(offset.xy, offset.zx, axis == 1u), offset.yz, axis == 0u);
  return floodBetween(floodFaceCorners(light, window, cell, axis), along);
}

// Smooth levels at any point, for meshes and particles. The point is `origin + position`: keep `position` small.
fn floodSample(light: texture_3d<u32>, window: GridWindow, origin: vec3i, position: vec3f) -> vec4f {
  let cell = origin + vec3i(floor(position));
  let offset = fract(position) - 0.5;
  let ahead = offset > vec3f();
  let step = select(vec3i(-1), vec3i(1), ahead);
  let faces = vec3u(0u, 2u, 4u) + vec3u(ahead);
  let own = floodTexel(light, window, cell);
  let x = floodTexel(light, window, cell + step * vec3i(1, 0, 0));
  let y = floodTexel(light, window, cell + step * vec3i(0, 1, 0));
  let z = floodTexel(light, window, cell + step * vec3i(0, 0, 1));
  let xy = floodTexel(light, window, cell + step * vec3i(1, 1, 0));
  let xz = floodTexel(light, window, cell + step * vec3i(1, 0, 1));
  let yz = floodTexel(light, window, cell + step * vec3i(0, 1, 1));
  let xyz = floodTexel(light, window, cell + step);
  let hasX = floodCanStep(own, x, faces.x);
  let hasY = floodCanStep(own, y, faces.y);
  let hasZ = floodCanStep(own, z, faces.z);
  let hasXY = (hasX & floodCanStep(x, xy, faces.y)) | (hasY & floodCanStep(y, xy, faces.x));
  let hasXZ = (hasX & floodCanStep(x, xz, faces.z)) | (hasZ & floodCanStep(z, xz, faces.x));
  let hasYZ = (hasY & floodCanStep(y, yz, faces.z)) | (hasZ & floodCanStep(z, yz, faces.y));
  let hasXYZ = (hasXY & floodCanStep(xy, xyz, faces.z)) | (hasXZ & floodCanStep(xz, xyz, faces.y))
    | (hasYZ & floodCanStep(yz, xyz, faces.x));

  let far = abs(offset);
  let near = 1.0 - far;
  let layer = vec4f(near.x, far.x, near.x, far.x) * vec4f(near.yy, far.yy);
  let nearWeights = layer * near.z * vec4f(vec4(true, hasX, hasY, hasXY));
  let farWeights = layer * far.z * vec4f(vec4(hasZ, hasXZ, hasYZ, hasXYZ));
  let sum = floodLevelColumns(vec4u(own, x, y, xy)) * nearWeights + floodLevelColumns(vec4u(z, xz, yz, xyz)) * farWeights;
  return sum / dot(nearWeights + farWeights, vec4f(1.0));
}

fn floodLevelColumns(texels: vec4u) -> mat4x4f {
  return mat4x4f(
    vec4f(floodLevels(texels.x)), vec4f(floodLevels(texels.y)), vec4f(floodLevels(texels.z)), vec4f(floodLevels(texels.w)));
}

// The share of light left at a sample's `openness`.
fn floodOcclusion(openness: f32) -> f32 {
  // Not 0, or the tightest corner would be a hole.
  const DARKEST = 0.12;
  return mix(DARKEST, 1.0, openness * (0.5 + 0.5 * openness));
}

// Linear brightness from 0 to 1 for sky, red, green and blue. Each level is a constant factor below the next, which
// keeps a lamp's hue. A channel that has run out stays one step under level 1, and all fade out with the strongest:
// cutting each at 0 would leave a ring in the strongest one's colour.
fn floodBrightness(levels: vec4f) -> vec4f {
  const FADE_LEVELS = 4.0;
  let strongest = max(levels.y, max(levels.z, levels.w));
  let fade = smoothstep(vec4f(0.0), vec4f(FADE_LEVELS), vec4f(levels.x, vec3f(strongest)));
  return exp2((15.0 - levels) * log2(FLOOD_LEVEL_FALLOFF)) * fade;
}
