// The rays of a solve: what is left of them at their end, and the light of the faces that they meet.

import package::bounce::field::{albedoAt, blockIds, bricks, colorsOf, evenPoint, Face, faces, field, heights, heightsWindow, index, keys, leanedAt, optics, outgoingOf, PILOTS_MASK, pointOn, rayCount, shiftsOf, SOLVE_SHIFT, step, tinted, traceWindow};
import package::bounce::index::{BOUNCE_FIRST_FACE, BOUNCE_NO_FACE, bounceBitOf, bounceEntryAt, bounceFaceIn, bounceHolds, bounceUnpack};
import package::bounce::spots::{meetsBall, spotAt, towardsBall};
import package::core::hash::hashPair;
import package::grid::roofs::roofHeight;
import package::grid::trace::{TRACE_NO_FACE, TRACE_STOPS_AT_CUTOUTS, TraceHit, traceLight, TraceOptions, TraceRay, traceWith};

const ENDLESS = 1e9;
// What a ray takes from the faces that it meets.
const NO_LIGHT = 0u;
const DIRECT_LIGHT = 1u;
const BOUNCED_LIGHT = 2u;
const MOVING_LIGHT = 3u;
// In place of the sun's light, the number of their pilots that saw the sky, if it is at least this.
const SKY_SEEN = 4u;
const LEAST_SPOT_PILOTS = 2u;
// After this many crowns of leaves, too little is left of a ray to follow.
const MOST_CUTOUTS = 4u;
// In cells: from a plane, into the cell behind it.
const STEP_PAST = 0.001;
const SUN_OVER_SKY = 4.0;

struct Gathered {
  // What is left of the ray at the sky.
  transmittance: vec3f,
  // Of the sky, the sun and the lamps: what the faces send along it.
  light: mat3x3f,
  // 0 if it began inside a block.
  counts: f32,
  // Over many rays: the sum of the squares of their daylight.
  squares: f32,
  // The sunniest face that it meets.
  spot: u32,
  // Over many rays: the sum of `transmittance` times where they start, from the face's middle.
  moment: vec2f,
}

var<private> raysCast = 0u;

// Once for each thread, after its last ray.
fn countRays() {
  if raysCast > 0u && atomicAdd(&rayCount[0], raysCast) > ~raysCast {
    atomicAdd(&rayCount[1], 1u);
  }
}

// Within the solve's window. Here and below, a cell is counted from that window's origin.
fn traceInField(cell: vec3i, start: vec3f, direction: vec3f, farthest: f32, flags: u32) -> TraceHit {
  raysCast++;
  var window = traceWindow;
  window.low = field.origin;
  window.high = field.origin + 8 * field.bricks;
  // A ray that does not fall has left all matter at its top.
  window.high.y = select(field.origin.y + field.top, window.high.y, direction.y < 0.0);
  let ray = TraceRay(field.origin + cell, start, direction, farthest);
  var hit = traceWith(bricks, blockIds, optics, window, ray, TraceOptions(flags, 0u, 0.0));
  hit.cell -= field.origin;
  return hit;
}

fn transmittanceAlong(cell: vec3i, start: vec3f, direction: vec3f, farthest: f32) -> vec3f {
  return traceLight(traceInField(cell, start, direction, farthest, 0u));
}

// The world goes on beyond the window, and the sky is there only where nothing is overhead.
fn seesSky(cell: vec3i) -> bool {
  let isOpen = f32(cell.y) >= roofHeight(heights, heightsWindow, field.origin.xz + cell.xz, field.origin.y);
  return select(isOpen, field.hangsFree == 1u, cell.y < 0);
}

fn faceNumberAt(cell: vec3i, side: u32) -> u32 {
  let record = index[bounceEntryAt(field.bricks, cell)];
  let bit = 512u * side + bounceBitOf(cell);
  let face = bounceFaceIn(index[record + (bit >> 4u)], bit, index[record + BOUNCE_FIRST_FACE]);
  return select(face, BOUNCE_NO_FACE, record == 0u || side == TRACE_NO_FACE);
}

// The face this many cells along, if there is one in the same plane.
fn faceBeside(face: Face, u: i32, v: i32) -> u32 {
  let cell = face.cell + vec3i(face.u) * u + vec3i(face.v) * v;
  let at = faceNumberAt(cell, face.side);
  return select(BOUNCE_NO_FACE, at, bounceHolds(field.bricks, cell) && at != BOUNCE_NO_FACE && ((keys[at].z >> 3u) & 511u) == face.depth);
}

// `point` is in the cell.
fn outgoingAt(cell: vec3i, side: u32, point: vec3f, takes: u32) -> mat3x3f {
  let face = faceNumberAt(cell, side);
  if face == BOUNCE_NO_FACE {
    return mat3x3f();
  }
  if takes == DIRECT_LIGHT {
    let direct = tinted(colorsOf(faces[face].direct), albedoAt(face));
    let leaned = leanedAt(face, side, point);
    return mat3x3f(direct[0] * leaned.x, direct[1] * leaned.y, direct[2] * leaned.z);
  }
  if takes == SKY_SEEN {
    let pilots = faces[face].marks & PILOTS_MASK;
    return mat3x3f(vec3f(), vec3f(f32(select(0u, pilots, pilots >= LEAST_SPOT_PILOTS))), vec3f());
  }
  if takes == MOVING_LIGHT {
    return mat3x3f(vec3f(), vec3f(), (bounceUnpack(faces[face].movingDirect) + bounceUnpack(faces[face].movingBounced)) * albedoAt(face));
  }
  // A face outside this solve sends what its last one left.
  return colorsOf(outgoingOf(face, u32(faces[face].marks >> SOLVE_SHIFT == step.solve)));
}

fn isBuried(hit: TraceHit) -> bool {
  return hit.isHit && hit.face == TRACE_NO_FACE;
}

fn gatherSky(cell: vec3i, start: vec3f, direction: vec3f) -> Gathered {
  let hit = traceInField(cell, start, direction, ENDLESS, 0u);
  var gathered = Gathered(vec3f(), mat3x3f(), f32(!isBuried(hit)), 0.0, 0u, vec2f());
  if !hit.isHit {
    let outside = start + direction * hit.distance + sign(direction) * STEP_PAST;
    gathered.transmittance = hit.transmittance * f32(seesSky(cell + vec3i(floor(outside))));
  }
  return gathered;
}

// A cut-out sends its share, and the ray goes on from just inside it.
fn gatherFaces(firstCell: vec3i, firstStart: vec3f, direction: vec3f, takes: u32) -> Gathered {
  var cell = firstCell;
  var start = firstStart;
  var gathered = Gathered(vec3f(), mat3x3f(), 1.0, 0.0, 0u, vec2f());
  var left = vec3f(1.0);
  var cutouts = 0u;
  loop {
    let hit = traceInField(cell, start, direction, ENDLESS, TRACE_STOPS_AT_CUTOUTS);
    left *= hit.transmittance;
    let goesOn = hit.cover > 0.0;
    gathered.counts = f32(!isBuried(hit));
    start = clamp(start + direction * hit.distance - vec3f(hit.cell - cell), vec3f(STEP_PAST), vec3f(1.0 - STEP_PAST));
    if hit.isHit {
      gathered.light += tinted(outgoingAt(hit.cell, hit.face, start, takes), left * select(1.0, hit.cover, goesOn));
    }
    if takes == DIRECT_LIGHT || takes == SKY_SEEN {
      let outward = vec3i(vec3u(0u, 1u, 2u) == vec3u(hit.face >> 1u)) * (2 * i32(hit.face & 1u) - 1);
      gathered.spot = spotAt(hit.cell + outward, dot(gathered.light[1], vec3f(1.0)) * f32(hit.isHit));
    }
    cell = hit.cell;
    cutouts++;
    continuing {
      break if !goesOn || cutouts > MOST_CUTOUTS;
    }
  }
  return gathered;
}

fn gatherAlong(cell: vec3i, start: vec3f, direction: vec3f, takes: u32) -> Gathered {
  if takes == NO_LIGHT {
    return gatherSky(cell, start, direction);
  }
  return gatherFaces(cell, start, direction, takes);
}

// The sky and the sun in one number, with the sun as much brighter as on a clear day.
fn daylightOf(light: mat3x3f) -> f32 {
  return dot(light[0] + SUN_OVER_SKY * light[1], vec3f(1.0));
}

fn sumOf(a: Gathered, b: Gathered) -> Gathered {
  return Gathered(a.transmittance + b.transmittance, a.light + b.light, a.counts + b.counts, a.squares + b.squares, max(a.spot, b.spot), a.moment + b.moment);
}

fn meanOf(sum: Gathered) -> Gathered {
  let perRay = 1.0 / max(sum.counts, 1.0);
  return Gathered(sum.transmittance * perRay, sum.light * perRay, 1.0, sum.squares * perRay * perRay, sum.spot, sum.moment * perRay);
}

// The rays of one face. They are spread over it, and by the cosine over its sky but for two balls, which each get half as many again.
struct Volley {
  count: u32,
  seed: u32,
  // As `ballOf` gives them.
  balls: mat2x4f,
}

fn plainVolley(count: u32, seed: u32) -> Volley {
  return Volley(count, seed, mat2x4f());
}

// The sum of every `stride`th of them.
fn castRays(face: Face, first: u32, stride: u32, volley: Volley, takes: u32) -> Gathered {
  const PI = radians(180.0);
  let shifts = shiftsOf(hashPair(face.seed, volley.seed));
  let perBall = volley.count / 2u;
  let endOfFirst = volley.count + select(0u, perBall, volley.balls[0].w > 0.0);
  let end = endOfFirst + select(0u, perBall, volley.balls[1].w > 0.0);
  var sum = Gathered();
  for (var ray = first; ray < end; ray += stride) {
    let isAimed = ray >= volley.count;
    let isAtSecond = ray >= endOfFirst;
    let firstRay = select(select(0u, volley.count, isAimed), endOfFirst, isAtSecond);
    let even = evenPoint(ray - firstRay, select(volley.count, perBall, isAimed), shifts);
    let start = pointOn(face, mix(face.low, face.high, even.zw));
    let around = 2.0 * PI * (even.y - 0.5);
    var direction = (face.u * cos(around) + face.v * sin(around)) * sqrt(even.x) + face.normal * sqrt(saturate(1.0 - even.x));
    var weight = 1.0;
    if isAimed {
      let aim = towardsBall(select(volley.balls[0], volley.balls[1], isAtSecond), start, even.xy);
      direction = aim.xyz;
      weight = dot(direction, face.normal) / PI * aim.w * f32(volley.count) / f32(perBall);
    }
    // Each direction belongs to the first ball that it meets, or to neither.
    let isTaken = ((!isAimed || isAtSecond) && meetsBall(volley.balls[0], start, direction)) || (!isAimed && meetsBall(volley.balls[1], start, direction));
    var gathered = Gathered(vec3f(), mat3x3f(), 1.0, 0.0, 0u, vec2f());
    if weight > 0.0 && !isTaken {
      gathered = gatherAlong(face.cell, start, direction, takes);
    }
    gathered.transmittance *= weight;
    gathered.light *= weight;
    gathered.counts *= f32(!isAimed);
    gathered.squares = daylightOf(gathered.light) * daylightOf(gathered.light);
    gathered.moment = dot(gathered.transmittance, vec3f(1.0)) * (even.zw - 0.5);
    sum = sumOf(sum, gathered);
  }
  return sum;
}
