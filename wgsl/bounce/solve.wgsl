// The steps of a solve, in their order: the straight light of the sky, the lamps and the sun; sweeps of a few rays, which
// pass light on from face to face; one gather of many rays; and a blur of what that found, which is shown.

import package::bounce::field::{evenPoint, Face, faceAt, FaceLight, faces, field, keys, lightOut, pointOn, shiftsOf, step, work};
import package::bounce::index::{BOUNCE_FADE, BOUNCE_NO_FACE, BOUNCE_TEXTURE_WIDTH, bounceHolds, bouncePack, bounceUnpack};
import package::bounce::lamps::lampsOnQuarter;
import package::bounce::trace::{ENDLESS, faceNumberAt, trace, Traced};
import package::core::hash::hashPair;

// A face's many rays are cast by this many threads.
const STRANDS = 16u;
const FACES_PER_GROUP = 4u;
// A face is open if this many of its first STRANDS rays see the sky. It then casts this many times fewer.
const OPEN_RAYS = 6.0;
const OPEN_SAVING = 4u;
const SUN_RAYS = 32u;
const OPEN_SUN_RAYS = 16u;
const PILOT_SEED = 1000u;
const SKY_SEED = 1001u;
const SUN_SEED = 1002u;
const GATHER_SEED = 1003u;

// The blur reaches this many faces each way. Its weights fall by these powers of two with the square of the distance: the
// sky's shadows must stay sharper than what has bounced, where a bright spot makes noise.
const BLUR_REACH = 2;
const SKY_BLUR_FALLOFF = 2.0;
const SUN_BLUR_FALLOFF = 0.5;
const LAMP_BLUR_FALLOFF = 0.3;

var<workgroup> strands: array<Traced, 64>;

fn sumOf(a: Traced, b: Traced) -> Traced {
  return Traced(a.through + b.through, a.light + b.light, a.counts + b.counts);
}

// The sum of every `stride`th of `count` rays, which are spread over the face and by the cosine over its sky.
fn castRays(face: Face, first: u32, stride: u32, count: u32, seed: u32, gathers: bool) -> Traced {
  let shifts = shiftsOf(hashPair(face.seed, seed));
  var sum = Traced();
  for (var ray = first; ray < count; ray += stride) {
    let even = evenPoint(ray, count, shifts);
    let around = radians(360.0) * (even.y - 0.5);
    let direction = (face.u * cos(around) + face.v * sin(around)) * sqrt(even.x) + face.normal * sqrt(saturate(1.0 - even.x));
    sum = sumOf(sum, trace(face.cell, pointOn(face, mix(face.low, face.high, even.zw)), direction, ENDLESS, gathers));
  }
  return sum;
}

// Over the strands of a thread's face. All threads of the group must call it.
fn joinStrands(own: Traced, lane: u32) -> Traced {
  strands[lane] = own;
  workgroupBarrier();
  var sum = Traced();
  for (var strand = lane; strand < lane + STRANDS && lane % STRANDS == 0u; strand++) {
    sum = sumOf(sum, strands[strand]);
  }
  return sum;
}

fn isProbe(face: Face) -> bool {
  return all(face.low == face.high);
}

fn raysFor(face: Face, isOpen: bool) -> u32 {
  return field.raysPerFace / select(1u, OPEN_SAVING, isOpen || isProbe(face));
}

fn straightLamps(at: u32) -> vec3f {
  let quarters = faces[at].quarters;
  return 0.25 * (bounceUnpack(quarters[0]) + bounceUnpack(quarters[1]) + bounceUnpack(quarters[2]) + bounceUnpack(quarters[3]));
}

fn passOn(at: u32, albedo: vec3f, bounced: mat3x3f) {
  let first = 3u * step.slot;
  faces[at].outgoing[first] = bouncePack(albedo * (bounceUnpack(faces[at].straightSky) + bounced[0]));
  faces[at].outgoing[first + 1u] = bouncePack(albedo * (bounceUnpack(faces[at].straightSun) + bounced[1]));
  faces[at].outgoing[first + 2u] = bouncePack(albedo * (straightLamps(at) + bounced[2]));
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

// Rays of their own decide how many more a face gets, or those that missed a small window would stop early.
@compute @workgroup_size(64)
fn judgeOpenness(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = work[step.first + thread.x];
    let through = castRays(faceAt(at), 0u, 1u, STRANDS, PILOT_SEED, false).through;
    faces[at].isOpen = u32(dot(through, vec3f(1.0 / 3.0)) >= OPEN_RAYS - 0.5);
  }
}

@compute @workgroup_size(64)
fn castAtSky(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = work[step.first + min(thread.x / STRANDS, step.count - 1u)];
  let face = faceAt(at);
  let sum = joinStrands(castRays(face, lane % STRANDS, STRANDS, raysFor(face, faces[at].isOpen == 1u) / 2u, SKY_SEED, false), lane);
  if lane % STRANDS == 0u && thread.x / STRANDS < step.count {
    faces[at].straightSky = bouncePack(sum.through / max(sum.counts, 1.0));
  }
}

// `work` has pairs: the face, and its brick's first cluster above their number.
@compute @workgroup_size(64)
fn castAtLamps(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x / 4u < step.count {
    let at = work[step.first + 2u * (thread.x / 4u)];
    let clusters = work[step.first + 2u * (thread.x / 4u) + 1u];
    faces[at].quarters[thread.x % 4u] = bouncePack(lampsOnQuarter(faceAt(at), thread.x % 4u, clusters >> 6u, (clusters >> 6u) + (clusters & 63u)));
  }
}

// Also starts the solve afresh from the straight light, so that its result owes nothing to what came before.
@compute @workgroup_size(64)
fn castAtSun(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = work[step.first + thread.x];
  let face = faceAt(at);
  let facing = dot(face.normal, step.towardsSun);
  let rays = select(0u, select(SUN_RAYS, OPEN_SUN_RAYS, faces[at].isOpen == 1u), facing > 0.0);
  let shifts = shiftsOf(hashPair(face.seed, SUN_SEED));
  var sum = Traced();
  for (var ray = 0u; ray < rays; ray++) {
    let along = mix(face.low, face.high, evenPoint(ray, rays, shifts).xy);
    sum = sumOf(sum, trace(face.cell, pointOn(face, along), step.towardsSun, ENDLESS, false));
  }
  faces[at].straightSun = bouncePack(sum.through * facing / max(sum.counts, 1.0));
  passOn(at, face.albedo, mat3x3f());
}

// The faces of one dispatch all point the same way. None can see another, so they are updated in place without a race.
@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = work[step.first + thread.x];
    let face = faceAt(at);
    let sum = castRays(face, 0u, 1u, max(step.rays / select(1u, OPEN_SAVING, faces[at].isOpen == 1u), 1u), step.seed, true);
    passOn(at, face.albedo, sum.light * (1.0 / max(sum.counts, 1.0)));
  }
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let at = work[step.first + min(thread.x / STRANDS, step.count - 1u)];
  let face = faceAt(at);
  let sum = joinStrands(castRays(face, lane % STRANDS, STRANDS, raysFor(face, faces[at].isOpen == 1u), GATHER_SEED, true), lane);
  if lane % STRANDS != 0u || thread.x / STRANDS >= step.count {
    return;
  }
  let perRay = 1.0 / max(sum.counts, 1.0);
  // These rays have seen the sky too, and are twice as many as those that were cast at it.
  let sky = mix(bounceUnpack(faces[at].straightSky), sum.through * perRay, 2.0 / 3.0) + sum.light[0] * perRay;
  faces[at].gathered = array(bouncePack(sky), bouncePack(sum.light[1] * perRay), bouncePack(sum.light[2] * perRay));
  faces[at].isGathered = 1u;
  // A later solve of a part finds the rest as the solve of everything left it.
  for (var word = 0u; word < 3u && step.slot == 0u; word++) {
    faces[at].outgoing[3u + word] = faces[at].outgoing[word];
  }
}

// The face this many cells along, if it goes on in the same plane and has its light.
fn neighbourOf(face: Face, u: i32, v: i32) -> u32 {
  let cell = face.cell + vec3i(face.u) * u + vec3i(face.v) * v;
  let at = faceNumberAt(cell, face.side);
  let joins = bounceHolds(field.bricks, cell) && at != BOUNCE_NO_FACE && ((keys[at].z >> 3u) & 511u) == face.depth && faces[at].isGathered == 1u;
  return select(BOUNCE_NO_FACE, at, joins);
}

fn gatheredAt(at: u32) -> mat3x3f {
  return mat3x3f(bounceUnpack(faces[at].gathered[0]), bounceUnpack(faces[at].gathered[1]), bounceUnpack(faces[at].gathered[2]));
}

// How many faces follow without a gap, up to BLUR_REACH. A blur stops at a wall, and so cannot leak.
fn runFrom(face: Face, start: vec2i, way: vec2i) -> i32 {
  var count = 0;
  while count < BLUR_REACH && neighbourOf(face, start.x + way.x * (count + 1), start.y + way.y * (count + 1)) != BOUNCE_NO_FACE {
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
  var light = gatheredAt(at);
  var total = vec3f(1.0);
  // Beside a wall it reaches only one face farther on the open side, or the dark of the corner would be washed out.
  let across = vec2i(runFrom(face, vec2i(), vec2i(-1, 0)), runFrom(face, vec2i(), vec2i(1, 0)));
  for (var u = -min(across.x, across.y + 1); u <= min(across.y, across.x + 1) && !isProbe(face); u++) {
    let along = vec2i(runFrom(face, vec2i(u, 0), vec2i(0, -1)), runFrom(face, vec2i(u, 0), vec2i(0, 1)));
    for (var v = -min(along.x, along.y + 1); v <= min(along.y, along.x + 1); v++) {
      let weights = exp2(-vec3f(SKY_BLUR_FALLOFF, SUN_BLUR_FALLOFF, LAMP_BLUR_FALLOFF) * f32(u * u + v * v)) * f32(u != 0 || v != 0);
      let other = gatheredAt(select(at, neighbourOf(face, u, v), u != 0 || v != 0));
      light += mat3x3f(other[0] * weights.x, other[1] * weights.y, other[2] * weights.z);
      total += weights;
    }
  }
  let before = faces[at].shown[3];
  let age = select(min((field.tick - (before >> 8u)) & 0xffffffu, BOUNCE_FADE), 0u, before == 0u);
  let stamp = (((field.tick - age) << 8u) | (1u + face.depth / 2u)) * faces[at].isGathered;
  faces[at].shown = array(bouncePack(light[0] / total.x), bouncePack(light[1] / total.y), bouncePack(light[2] / total.z), stamp);
  show(at);
}
