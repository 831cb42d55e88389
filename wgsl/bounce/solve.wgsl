// The steps of a solve, in their order. Direct light and its first bounce come from small bright places, and take many
// rays. What bounces on from there is smooth, so sweeps of a few rays pass it from face to face. A last gather adds
// it all up, and that is blurred and shown.

import package::bounce::field::{albedoAt, bricks, colorsOf, evenPoint, Face, faceAt, faces, field, IS_GATHERED, IS_SPOTLIT, isProbe, Job, jobAt, LAMPS, outgoingOf, PILOTS_MASK, pointOn, setLean, setOutgoing, shiftsOf, SOLVE_SHIFT, step, SUN, tinted, traceWindow, withSources, work};
import package::bounce::index::{BOUNCE_NO_FACE, BOUNCE_PROBE_MARGIN, BOUNCE_SIGHT_WORDS, bounceHolds, bouncePack, bounceUnpack};
import package::bounce::lamps::{lampsOnQuarter, sharpLampsOn, sharpWordsOf, softLightOf};
import package::bounce::moving::{blurLights, bounceLights, castAtLights};
import package::bounce::rays::{BOUNCED_LIGHT, castRays, countRays, daylightOf, DIRECT_LIGHT, faceBeside, Gathered, gatherSky, meanOf, NO_LIGHT, plainVolley, SKY_SEEN, sumOf, transmittanceAlong, Volley};
import package::bounce::show::{blur, ease, moveFaces, showLamps};
import package::bounce::spots::{ballOf, SKY_SPOT_RADIUS, SUN_SPOT_RADIUS};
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
// A face with fewer pilots than this sends out scouts, which look for faces that see more of the sky.
const SCOUTING_PILOTS = 2u;
// A face is spotlit if its first bounce's noise is over this share of its daylight. Where this many of the 4×4 faces around
// are, that bounce is gathered again, with rays aimed at their brightest spots.
const SPOTLIT_NOISE = 0.18;
const SPOTLIT_FACES = 6u;
// Where less of the sky's light than this arrives, the sun's does not either, and its motion costs no rays.
const LEAST_DAYLIGHT = 1e-6;
const SUN_RAYS = 32u;
const OPEN_SUN_RAYS = 16u;
// Sweeps take the seeds from 0 up.
const PILOT_SEED = 1000u;
const SKY_SEED = 1001u;
const SUN_SEED = 1002u;
const FIRST_BOUNCE_SEED = 1003u;
const GATHER_SEED = 1004u;
const SPOTLIT_SEED = 1006u;
const SCOUT_SEED = 1007u;

var<workgroup> lanes: array<Gathered, 64>;
var<workgroup> sumsAround: array<atomic<u32>, 4>;
var<workgroup> spotsAround: array<atomic<u32>, 4>;
var<workgroup> quarterLight: array<vec3f, 64>;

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

// The sum of some bits of the marks of the 4×4 faces around, within the brick, so that a brick is solved alike whenever its
// turn comes. All threads of the group must call it.
fn marksAround(at: u32, face: Face, mask: u32, local: u32) -> u32 {
  let inBrick = vec2i(dot(face.cell, vec3i(face.u)), dot(face.cell, vec3i(face.v))) & vec2i(7);
  let first = clamp(inBrick - 2, vec2i(), vec2i(4)) - inBrick;
  var sum = 0u;
  for (var tap = local % LANES; tap < 16u; tap += LANES) {
    let beside = faceBeside(face, first.x + i32(tap % 4u), first.y + i32(tap / 4u));
    sum += faces[select(beside, at, beside == BOUNCE_NO_FACE)].marks & mask;
  }
  if LANES == 1u {
    return sum;
  }
  atomicAdd(&sumsAround[local / LANES], sum);
  workgroupBarrier();
  return atomicLoad(&sumsAround[local / LANES]);
}

// The brightest spot that the 8×8 faces around have found. All threads of the group must call it.
fn spotAround(face: Face, isWanted: bool, local: u32) -> u32 {
  var spot = 0u;
  for (var tap = local % LANES; tap < 64u && isWanted; tap += LANES) {
    let beside = faceBeside(face, i32(tap % 8u) - 4, i32(tap / 8u) - 4);
    if beside != BOUNCE_NO_FACE {
      spot = max(spot, faces[beside].foundSpot);
    }
  }
  if LANES == 1u {
    return spot;
  }
  atomicMax(&spotsAround[local / LANES], spot);
  workgroupBarrier();
  return atomicLoad(&spotsAround[local / LANES]);
}

// The sides of a hole are bright with every bounce.
fn volleyAtHole(job: Job, face: Face, seed: u32) -> Volley {
  return Volley(bounceRaysFor(job), seed, mat2x4f(ballOf(select(0u, faces[job.at].skySpot, job.isSheltered), SKY_SPOT_RADIUS, face), vec4f()));
}

fn isOpen(at: u32) -> bool {
  return (faces[at].marks & PILOTS_MASK) >= OPEN_PILOTS;
}

fn raysFor(at: u32) -> u32 {
  return max(step.rays / select(1u, OPEN_SAVING, isOpen(at)), 1u);
}

fn bounceRaysFor(job: Job) -> u32 {
  let sky = bounceUnpack(faces[job.at].direct[0]) + bounceUnpack(faces[job.at].bounced[0]);
  return select(raysFor(job.at), 0u, job.sources == SUN && all(sky < vec3f(LEAST_DAYLIGHT)));
}

// For a face that glimpses the sky at most. `pilots` are those of the faces around that saw it.
fn seekingRays(pilots: u32, hasHole: bool) -> u32 {
  if hasHole {
    // The hole's own rays come on top.
    return select(step.rays, step.rays * GLIMPSE_EFFORT * 2u / 3u, pilots > 0u);
  }
  return select(step.rays / DARK_SAVING, step.rays * GLIMPSE_EFFORT, pilots > 0u);
}

// Within the solve.
fn passOn(job: Job, later: mat3x3f) {
  let reflected = tinted(colorsOf(faces[job.at].firstBounce) + later, albedoAt(job.at));
  setOutgoing(job.at, 1u, withSources(outgoingOf(job.at, 0u), reflected, job.sources));
}

// A thread for each quarter. `work` has pairs: the face, and then bits 0-5 the number of its brick's clusters, 6-31 the first.
@compute @workgroup_size(64)
fn castAtLamps(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let place = 2u * min(thread.x / 4u, step.count - 1u);
  let at = jobAt(place).at;
  let face = faceAt(at);
  let quarter = thread.x % 4u;
  let isCast = thread.x / 4u < step.count && (quarter == 0u || !isProbe(face));
  let first = work[step.first + place + 1u] >> 6u;
  let count = select(0u, work[step.first + place + 1u] & 63u, isCast);
  let light = lampsOnQuarter(face, quarter, first, count, local);
  quarterLight[local] = light;
  countRays();
  workgroupBarrier();
  if !isCast {
    return;
  }
  faces[at].quarters[quarter] = bouncePack(light);
  let sharp = sharpLampsOn(face, first, select(count, 0u, isProbe(face)), local - quarter);
  faces[at].softQuarters[quarter] = bouncePack(softLightOf(sharp, count, local));
  if quarter == 0u {
    let stronger = sharpWordsOf(first, sharp.places.x, sharp.shares.x);
    let weaker = sharpWordsOf(first, sharp.places.y, sharp.shares.y);
    faces[at].sharpLamps = array(stronger.x, stronger.y, weaker.x, weaker.y);
    let quarters = mat4x3f(light, quarterLight[local + 1u], quarterLight[local + 2u], quarterLight[local + 3u]);
    faces[at].direct[2] = bouncePack(select(quarters * vec4f(0.25), light, isProbe(face)));
    let sums = vec3f(1.0) * quarters;
    setLean(at, face, 2u, 0.25 * vec2f(dot(sums, vec4f(-1.0, 1.0, -1.0, 1.0)), dot(sums, vec4f(-1.0, -1.0, 1.0, 1.0))), dot(sums, vec4f(1.0)));
  }
}

@compute @workgroup_size(64)
fn showDirect(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    showLamps(jobAt(thread.x).at);
  }
}

@compute @workgroup_size(64)
fn castPilots(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = jobAt(thread.x).at;
    let through = castRays(faceAt(at), 0u, 1u, plainVolley(PILOT_RAYS, PILOT_SEED), NO_LIGHT).transmittance;
    // Rounded up, but for the error of a sum, so that sky behind dark glass counts.
    faces[at].marks = (faces[at].marks & ~PILOTS_MASK) | u32(dot(through, vec3f(1.0 / 3.0)) + 0.99);
    countRays();
  }
}

@compute @workgroup_size(64)
fn castScouts(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = jobAt(thread.x).at;
    let rays = select(0u, step.rays, jobAt(thread.x).isSheltered && (faces[at].marks & PILOTS_MASK) < SCOUTING_PILOTS);
    faces[at].foundSpot = castRays(faceAt(at), 0u, 1u, plainVolley(rays, SCOUT_SEED), SKY_SEEN).spot;
    countRays();
  }
}

@compute @workgroup_size(64)
fn castAtSun(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let at = jobAt(thread.x).at;
  let face = faceAt(at);
  let facing = dot(face.normal, field.towardsSun);
  let rays = select(SUN_RAYS, OPEN_SUN_RAYS, isOpen(at)) * u32(facing > 0.0);
  let shifts = shiftsOf(hashPair(face.seed, SUN_SEED));
  var sum = Gathered();
  for (var ray = 0u; ray < rays; ray++) {
    let even = evenPoint(ray, rays, shifts).xy;
    var gathered = gatherSky(face.cell, pointOn(face, mix(face.low, face.high, even)), field.towardsSun);
    gathered.moment = dot(gathered.transmittance, vec3f(1.0)) * (even - 0.5);
    sum = sumOf(sum, gathered);
  }
  setLean(at, face, 1u, sum.moment, dot(sum.transmittance, vec3f(1.0)));
  faces[at].direct[1] = bouncePack(meanOf(sum).transmittance * facing);
  countRays();
}

@compute @workgroup_size(64)
fn castAtSky(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = jobAt(min(thread.x / LANES, step.count - 1u));
  let at = job.at;
  let face = faceAt(at);
  let isCast = thread.x / LANES < step.count;
  let pilots = marksAround(at, face, PILOTS_MASK, local);
  let isSeeking = job.isSheltered && pilots < GLIMPSING_PILOTS;
  let spot = spotAround(face, isSeeking, local);
  let hole = ballOf(spot, SKY_SPOT_RADIUS, face);
  let rays = select(raysFor(at), seekingRays(pilots, hole.w > 0.0), isSeeking) * u32(isCast);
  let sum = joinLanes(castRays(face, local % LANES, LANES, Volley(rays, SKY_SEED, mat2x4f(hole, vec4f())), NO_LIGHT), local);
  if local % LANES == 0u && isCast {
    faces[at].direct[0] = bouncePack(meanOf(sum).transmittance);
    faces[at].skySpot = spot;
    setLean(at, face, 0u, sum.moment, dot(sum.transmittance, vec3f(1.0)));
  }
  countRays();
}

// Which cells see a probe, from their middles. A thread for each word of a side. In a cell of a slab, a stair or a door it
// is not known on which side of that a point lies, so such a cell sees none.
@compute @workgroup_size(64)
fn lookFromProbes(@builtin(global_invocation_id) thread: vec3u) {
  const CELLS = 512u;
  if thread.x / BOUNCE_SIGHT_WORDS >= step.count {
    return;
  }
  let at = jobAt(thread.x / BOUNCE_SIGHT_WORDS).at;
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
  countRays();
}

// Also takes the face into the solve, and starts its sweeps afresh, so that no old light is left in what they find.
// With SPOTLIT_SEED it gathers the daylight again, where the first try was noisy.
@compute @workgroup_size(64)
fn bounceOnce(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) local: u32) {
  let job = jobAt(min(thread.x / LANES, step.count - 1u));
  let face = faceAt(job.at);
  let isAgain = step.seed == SPOTLIT_SEED;
  var isCast = thread.x / LANES < step.count;
  var volley = volleyAtHole(job, face, step.seed);
  if isAgain {
    let spotlit = marksAround(job.at, face, IS_SPOTLIT, local) / IS_SPOTLIT;
    isCast &= job.isSheltered && spotlit >= SPOTLIT_FACES;
    volley.balls[1] = ballOf(spotAround(face, isCast, local), SUN_SPOT_RADIUS, face);
    isCast &= volley.balls[1].w > 0.0;
  }
  volley.count *= u32(isCast);
  let sum = joinLanes(castRays(face, local % LANES, LANES, volley, DIRECT_LIGHT), local);
  countRays();
  if local % LANES != 0u || !isCast {
    return;
  }
  let mean = meanOf(sum);
  faces[job.at].firstBounce = withSources(faces[job.at].firstBounce, mean.light, job.sources & ~select(0u, LAMPS, isAgain));
  passOn(job, mat3x3f());
  if !isAgain {
    let direct = colorsOf(faces[job.at].direct);
    let allowed = SPOTLIT_NOISE * daylightOf(mean.light + direct);
    let isSpotlit = mean.squares > allowed * allowed && !isOpen(job.at);
    faces[job.at].foundSpot = select(0u, mean.spot, isSpotlit);
    let kept = faces[job.at].marks & (PILOTS_MASK | IS_GATHERED);
    faces[job.at].marks = kept | select(0u, IS_SPOTLIT, isSpotlit) | (step.solve << SOLVE_SHIFT);
  }
}

// The faces of one dispatch all point the same way. None can see another, so they are updated in place without a race.
@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let job = jobAt(thread.x);
    let face = faceAt(job.at);
    passOn(job, meanOf(castRays(face, 0u, 1u, volleyAtHole(job, face, step.seed), BOUNCED_LIGHT)).light);
    countRays();
  }
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let job = jobAt(thread.x);
  let face = faceAt(job.at);
  let later = meanOf(castRays(face, 0u, 1u, volleyAtHole(job, face, GATHER_SEED), BOUNCED_LIGHT)).light;
  let light = colorsOf(faces[job.at].firstBounce) + later;
  faces[job.at].bounced = withSources(faces[job.at].bounced, light, job.sources);
  setOutgoing(job.at, 0u, withSources(outgoingOf(job.at, 0u), tinted(light, albedoAt(job.at)), job.sources));
  faces[job.at].marks |= IS_GATHERED;
  countRays();
}
