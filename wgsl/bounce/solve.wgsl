// The steps of a solve, in their order. Direct light and its first bounce come from small bright places, and take many
// rays. What bounces on from there is smooth, so sweeps of a few rays pass it from face to face. A last gather adds
// it all up, and that is blurred and shown.

import package::bounce::field::{albedoAt, bricks, colorsOf, evenPoint, Face, faceAt, FaceLight, faces, field, IS_GATHERED, keys, lightOut, pointOn, shiftsOf, step, tinted, traceWindow, wordsOf, work};
import package::bounce::index::{BOUNCE_FADE, BOUNCE_NO_FACE, BOUNCE_PROBE_MARGIN, BOUNCE_SIGHT_WORDS, BOUNCE_TEXTURE_WIDTH, bounceHolds, bouncePack, bounceUnpack};
import package::bounce::lamps::lampsOnQuarter;
import package::bounce::rays::{BOUNCED_LIGHT, DIRECT_LIGHT, faceNumberAt, gatherAlong, Gathered, gatherSky, NO_LIGHT, transmittanceAlong};
import package::core::hash::hashPair;
import package::grid::cells::traceIsMatter;

// A face's many rays are cast by this many threads. A GPU needs many, and a software adapter pays dearly for a barrier.
override LANES = 16u;
// These only judge how much sky a face sees. If they counted, those that missed a small window would darken the room.
const PILOT_RAYS = 24u;
// With this many of them a face is open, and casts this many times fewer rays.
const OPEN_PILOTS = 9u;
const OPEN_SAVING = 4u;
// Where fewer than this many of the pilots of the 4×4 faces around see the sky, the little that there is may be all the light.
// It is then sought with this many times more rays, and where none do with this many times fewer.
const GLIMPSING_PILOTS = 24u;
const GLIMPSE_EFFORT = 4u;
const DARK_SAVING = 4u;
const SUN_RAYS = 32u;
const OPEN_SUN_RAYS = 16u;
// Sweeps take the seeds from 0 up.
const PILOT_SEED = 1000u;
const SKY_SEED = 1001u;
const SUN_SEED = 1002u;
const FIRST_BOUNCE_SEED = 1003u;
const GATHER_SEED = 1004u;

// The blur reaches this many faces each way. Its weights fall by these powers of two with the square of the distance: the
// sky's shadows must stay sharper than what has bounced, where a bright spot makes noise.
const BLUR_REACH = 2;
const SKY_BLUR_FALLOFF = 1.6;
const SUN_BLUR_FALLOFF = 0.7;
const LAMP_BLUR_FALLOFF = 0.45;

var<workgroup> lanes: array<Gathered, 64>;
var<workgroup> pilotsAround: array<atomic<u32>, 4>;

fn sumOf(a: Gathered, b: Gathered) -> Gathered {
  return Gathered(a.transmittance + b.transmittance, a.light + b.light, a.counts + b.counts);
}

// The sum of every `stride`th of `count` rays, which are spread over the face and by the cosine over its sky.
fn castRays(face: Face, first: u32, stride: u32, count: u32, seed: u32, takes: u32) -> Gathered {
  let shifts = shiftsOf(hashPair(face.seed, seed));
  var sum = Gathered();
  for (var ray = first; ray < count; ray += stride) {
    let even = evenPoint(ray, count, shifts);
    let around = radians(360.0) * (even.y - 0.5);
    let direction = (face.u * cos(around) + face.v * sin(around)) * sqrt(even.x) + face.normal * sqrt(saturate(1.0 - even.x));
    sum = sumOf(sum, gatherAlong(face.cell, pointOn(face, mix(face.low, face.high, even.zw)), direction, takes));
  }
  return sum;
}

// Over the lanes of a thread's face. All threads of the group must call it.
fn joinLanes(own: Gathered, local: u32) -> Gathered {
  if LANES == 1u {
    return own;
  }
  lanes[local] = own;
  workgroupBarrier();
  var sum = Gathered();
  for (var lane = local; lane < local + LANES && local % LANES == 0u; lane++) {
    sum = sumOf(sum, lanes[lane]);
  }
  return sum;
}

fn isProbe(face: Face) -> bool {
  return all(face.low == face.high);
}

fn pilotsOf(at: u32) -> u32 {
  return faces[at].marks & (IS_GATHERED - 1u);
}

fn raysFor(at: u32) -> u32 {
  return max(step.rays / select(1u, OPEN_SAVING, pilotsOf(at) >= OPEN_PILOTS), 1u);
}

// `pilots` are those of the faces around that saw the sky.
fn skyRaysFor(at: u32, face: Face, pilots: u32) -> u32 {
  if pilots >= GLIMPSING_PILOTS || isProbe(face) {
    return raysFor(at);
  }
  if pilots == 0u {
    return step.rays / DARK_SAVING;
  }
  return step.rays * GLIMPSE_EFFORT;
}

fn meanOf(sum: Gathered) -> Gathered {
  let perRay = 1.0 / max(sum.counts, 1.0);
  return Gathered(sum.transmittance * perRay, sum.light * perRay, 1.0);
}

fn passOn(at: u32, later: mat3x3f) {
  let words = wordsOf(tinted(colorsOf(faces[at].firstBounce) + later, albedoAt(at)));
  for (var source = 0u; source < 3u; source++) {
    faces[at].outgoing[3u * step.slot + source] = words[source];
  }
}

// The face this many cells along, if there is one in the same plane.
fn faceBeside(face: Face, u: i32, v: i32) -> u32 {
  let cell = face.cell + vec3i(face.u) * u + vec3i(face.v) * v;
  let at = faceNumberAt(cell, face.side);
  return select(BOUNCE_NO_FACE, at, bounceHolds(field.bricks, cell) && at != BOUNCE_NO_FACE && ((keys[at].z >> 3u) & 511u) == face.depth);
}

fn show(at: u32) {
  let texel = vec2u(2u * at % BOUNCE_TEXTURE_WIDTH, 2u * at / BOUNCE_TEXTURE_WIDTH);
  let shown = faces[at].shown;
  let quarters = faces[at].quarters;
  textureStore(lightOut, texel, vec4u(shown[0], shown[1], shown[2], shown[3]));
  textureStore(lightOut, texel + vec2u(1u, 0u), vec4u(quarters[0], quarters[1], quarters[2], quarters[3]));
}

// When a brick's faces change, each takes over the light that it had. `work` has pairs: where to, and where from.
@compute @workgroup_size(64)
fn moveFaces(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = work[step.first + 2u * thread.x];
    let before = work[step.first + 2u * thread.x + 1u];
    var light = FaceLight();
    if before != BOUNCE_NO_FACE {
      light = faces[before];
    }
    faces[at] = light;
    show(at);
  }
}

@compute @workgroup_size(64)
fn castPilots(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = work[step.first + thread.x];
    let through = castRays(faceAt(at), 0u, 1u, PILOT_RAYS, PILOT_SEED, NO_LIGHT).transmittance;
    // Rounded up, but for the error of a sum, so that sky behind dark glass counts.
    faces[at].marks = (faces[at].marks & IS_GATHERED) | u32(dot(through, vec3f(1.0 / 3.0)) + 0.99);
  }
}

@compute @workgroup_size(64)
fn castAtSky(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let at = work[step.first + min(thread.x / LANES, step.count - 1u)];
  let face = faceAt(at);
  var pilots = 0u;
  for (var tap = local % LANES; tap < 16u; tap += LANES) {
    let beside = faceBeside(face, i32(tap % 4u) - 2, i32(tap / 4u) - 2);
    pilots += pilotsOf(select(beside, at, beside == BOUNCE_NO_FACE));
  }
  if LANES > 1u {
    atomicAdd(&pilotsAround[local / LANES], pilots);
    workgroupBarrier();
    pilots = atomicLoad(&pilotsAround[local / LANES]);
  }
  let rays = skyRaysFor(at, face, pilots);
  let sum = joinLanes(castRays(face, local % LANES, LANES, rays, SKY_SEED, NO_LIGHT), local);
  if local % LANES == 0u && thread.x / LANES < step.count {
    faces[at].direct[0] = bouncePack(meanOf(sum).transmittance);
  }
}

// Which cells see a probe, from their middles. A thread for each word of a side. In a cell of a slab, a stair or a door it
// is not known on which side of that a point lies, so such a cell sees none.
@compute @workgroup_size(64)
fn lookFromProbes(@builtin(global_invocation_id) thread: vec3u) {
  const CELLS = 512u;
  if thread.x / BOUNCE_SIGHT_WORDS >= step.count {
    return;
  }
  let at = work[step.first + thread.x / BOUNCE_SIGHT_WORDS];
  let probe = faceAt(at);
  let word = thread.x % BOUNCE_SIGHT_WORDS;
  let firstBit = 32u * (BOUNCE_SIGHT_WORDS * probe.side + word);
  let firstCell = (probe.cell & vec3i(-4)) - BOUNCE_PROBE_MARGIN;
  var sights = 0u;
  for (var bit = firstBit; bit < min(firstBit + 32u, CELLS); bit++) {
    let cell = firstCell + vec3i((vec3u(bit) >> vec3u(0u, 6u, 3u)) & vec3u(7u));
    if !(bounceHolds(field.bricks, cell) && traceIsMatter(bricks, traceWindow, field.origin + cell)) {
      let left = transmittanceAlong(probe.cell, vec3f(0.5), vec3f(cell - probe.cell), 1.0);
      sights |= u32(all(left == vec3f(1.0))) << (bit & 31u);
    }
  }
  faces[at].quarters[1u + word] = sights;
}

// A thread for each quarter. `work` has pairs: the face, and then bits 0-5 the number of its brick's clusters, 6-31 the first.
@compute @workgroup_size(64)
fn castAtLamps(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x / 4u >= step.count {
    return;
  }
  let at = work[step.first + 2u * (thread.x / 4u)];
  let clusters = work[step.first + 2u * (thread.x / 4u) + 1u];
  let face = faceAt(at);
  let quarter = thread.x % 4u;
  if quarter == 0u || !isProbe(face) {
    let first = clusters >> 6u;
    faces[at].quarters[quarter] = bouncePack(lampsOnQuarter(face, quarter, first, first + (clusters & 63u)));
  }
}

// Also takes the mean of the lamps' quarters.
@compute @workgroup_size(64)
fn castAtSun(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = work[step.first + thread.x];
  let face = faceAt(at);
  let facing = dot(face.normal, step.towardsSun);
  let isOpen = pilotsOf(at) >= OPEN_PILOTS;
  let rays = select(SUN_RAYS, OPEN_SUN_RAYS, isOpen) * u32(facing > 0.0);
  let shifts = shiftsOf(hashPair(face.seed, SUN_SEED));
  var sum = Gathered();
  for (var ray = 0u; ray < rays; ray++) {
    let along = mix(face.low, face.high, evenPoint(ray, rays, shifts).xy);
    sum = sumOf(sum, gatherSky(face.cell, pointOn(face, along), step.towardsSun));
  }
  let quarters = faces[at].quarters;
  faces[at].direct[1] = bouncePack(meanOf(sum).transmittance * facing);
  faces[at].direct[2] = bouncePack(0.25 * (bounceUnpack(quarters[0]) + bounceUnpack(quarters[1]) + bounceUnpack(quarters[2]) + bounceUnpack(quarters[3])));
}

// Also starts the sweeps afresh, so that their result owes nothing to what came before.
@compute @workgroup_size(64)
fn bounceOnce(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let at = work[step.first + min(thread.x / LANES, step.count - 1u)];
  let sum = joinLanes(castRays(faceAt(at), local % LANES, LANES, raysFor(at), FIRST_BOUNCE_SEED, DIRECT_LIGHT), local);
  if local % LANES == 0u && thread.x / LANES < step.count {
    faces[at].firstBounce = wordsOf(meanOf(sum).light);
    passOn(at, mat3x3f());
  }
}

// The faces of one dispatch all point the same way. None can see another, so they are updated in place without a race.
@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = work[step.first + thread.x];
    passOn(at, meanOf(castRays(faceAt(at), 0u, 1u, raysFor(at), step.seed, BOUNCED_LIGHT)).light);
  }
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = work[step.first + thread.x];
  var light = colorsOf(faces[at].firstBounce) + meanOf(castRays(faceAt(at), 0u, 1u, raysFor(at), GATHER_SEED, BOUNCED_LIGHT)).light;
  light[0] += bounceUnpack(faces[at].direct[0]);
  faces[at].gathered = wordsOf(light);
  faces[at].marks |= IS_GATHERED;
  // A later solve of a part finds the rest as the solve of everything left it.
  for (var word = 0u; word < 3u && step.slot == 0u; word++) {
    faces[at].outgoing[3u + word] = faces[at].outgoing[word];
  }
}

fn neighbourOf(face: Face, u: i32, v: i32) -> u32 {
  let at = faceBeside(face, u, v);
  return select(BOUNCE_NO_FACE, at, at != BOUNCE_NO_FACE && faces[at].marks >= IS_GATHERED);
}

// How many faces follow without a gap, up to BLUR_REACH. A blur stops at a wall, and so cannot leak.
fn runFrom(face: Face, start: vec2i, along: vec2i) -> i32 {
  var count = 0;
  while count < BLUR_REACH && neighbourOf(face, start.x + along.x * (count + 1), start.y + along.y * (count + 1)) != BOUNCE_NO_FACE {
    count++;
  }
  return count;
}

@compute @workgroup_size(64)
fn blur(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = work[step.first + thread.x];
  let face = faceAt(at);
  var light = colorsOf(faces[at].gathered);
  var total = vec3f(1.0);
  // Beside a wall it reaches only one face farther on the open side, or the dark of the corner would be washed out.
  let across = vec2i(runFrom(face, vec2i(), vec2i(-1, 0)), runFrom(face, vec2i(), vec2i(1, 0)));
  for (var u = -min(across.x, across.y + 1); u <= min(across.y, across.x + 1) && !isProbe(face); u++) {
    let along = vec2i(runFrom(face, vec2i(u, 0), vec2i(0, -1)), runFrom(face, vec2i(u, 0), vec2i(0, 1)));
    for (var v = -min(along.x, along.y + 1); v <= min(along.y, along.x + 1); v++) {
      let weights = exp2(-vec3f(SKY_BLUR_FALLOFF, SUN_BLUR_FALLOFF, LAMP_BLUR_FALLOFF) * f32(u * u + v * v)) * f32(u != 0 || v != 0);
      let other = colorsOf(faces[select(at, neighbourOf(face, u, v), u != 0 || v != 0)].gathered);
      light += mat3x3f(other[0] * weights.x, other[1] * weights.y, other[2] * weights.z);
      total += weights;
    }
  }
  let before = faces[at].shown[3];
  let age = select(min((field.tick - (before >> 8u)) & 0xffffffu, BOUNCE_FADE), 0u, before == 0u);
  let stamp = (((field.tick - age) << 8u) | (1u + face.depth / 2u)) * u32(faces[at].marks >= IS_GATHERED);
  faces[at].shown = array(bouncePack(light[0] / total.x), bouncePack(light[1] / total.y), bouncePack(light[2] / total.z), stamp);
  show(at);
}
