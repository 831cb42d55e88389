// The one way for a ray to meet the world. Pass a Tracer's three textures and its `windowBuffer`, from any stage.

import package::grid::cells::{traceBox, traceBrick, traceHasCell, traceId, traceOptics, TraceOptics, traceSeenIn, TraceWindow};
import package::grid::line::{TRACE_AXES, TRACE_NO_AXIS, traceEarliest, traceExits, traceFace, traceLanding, traceLastAxis, traceLatest, traceLeap, traceLine, TraceLine, TracePlace, traceStep, traceTimes};
import package::grid::penumbra::{TRACE_LEAST_PENUMBRA, traceClearance, traceEdgeSpeeds, tracePenumbra};

// Its points are `origin + start + direction × distance`, up to the distance `farthest`. Keep `start` small.
struct TraceRay {
  origin: vec3i,
  start: vec3f,
  direction: vec3f,
  farthest: f32,
}

struct TraceHit {
  isHit: bool,
  cell: vec3i,
  // 0 to 5 for -x +x -y +y -z +z. TRACE_NO_FACE for a ray that meets nothing, or starts inside what it meets.
  face: u32,
  id: u32,
  // To the hit, or else to where the ray ends or leaves the window.
  distance: f32,
  // What glass, water and leaves have left of it by then.
  transmittance: vec3f,
  // Above 0 only for a cut-out that TRACE_STOPS_AT_CUTOUTS has stopped at: the share of its face that is covered.
  cover: f32,
}

const TRACE_NO_FACE = 6u;

// Give constant `flags`, so that the compiler leaves out the code of the others.
struct TraceOptions {
  flags: u32,
  // Blocks of this id let the ray through: a lamp's own.
  passes: u32,
  // For TRACE_SOFT: of the light at the ray's end.
  radius: f32,
}

// Without it a solid block's id is 0, which saves a load.
const TRACE_ID = 1u;
// A box that the ray starts or ends in does not stop it. Closed faces still do.
const TRACE_FREE_ENDS = 2u;
// Nor does a solid cell that it starts in, for the faces that such a block has inside its cell.
const TRACE_FREE_START = 4u;
// What the ray passes closely dims it. That softens a shadow on its lit side only, so nothing leaks.
const TRACE_SOFT = 8u;
// Leaves pass it by their gaps, and not by their mean.
const TRACE_DAPPLED = 16u;
const TRACE_STOPS_AT_CUTOUTS = 32u;
// For `traceSeek`: it also finds what is drawn but does nothing to light.
const TRACE_SEEN = 64u;

fn traceHas(options: TraceOptions, flag: u32) -> bool {
  return (options.flags & flag) != 0u;
}

struct TraceWalk {
  place: TracePlace,
  // For TRACE_SOFT: bits 3-5 are the axes along which the next cell is passed closely. Bits 0-2 count down through their
  // subsets, and are the step to the cell that is visited. At its own it is 0.
  sides: u32,
  // Bounds every loop, whatever NaN does.
  stepsLeft: i32,
}

// The ray in the terms of its line.
struct TraceSpan {
  line: TraceLine,
  // Times: of `farthest`, and of that or the window's border.
  farthest: f32,
  end: f32,
  // For TRACE_SOFT. `traceEdgeSpeeds` for the axes xy, yz and zx; the penumbra at time 0, and what a unit of time adds.
  edgeSpeeds: vec3f,
  penumbra: vec2f,
}

fn traceGoesOn(span: TraceSpan, walk: TraceWalk) -> bool {
  return (walk.place.time < span.end) & (walk.stepsLeft > 0);
}

// Mirrored, and counted from the line's first.
fn traceVisited(walk: TraceWalk) -> vec3i {
  return walk.place.cell + vec3i((vec3u(walk.sides) >> TRACE_AXES) & vec3u(1u));
}

fn traceWorldCell(span: TraceSpan, walk: TraceWalk) -> vec3i {
  return (span.line.first + traceVisited(walk)) ^ span.line.flip;
}

fn traceNearSides(span: TraceSpan, place: TracePlace, next: TracePlace) -> u32 {
  let exits = traceExits(span.line, place);
  let isCrossed = TRACE_AXES == vec3u(next.axis);
  let gaps = (exits - next.time) * select(span.edgeSpeeds.zxy, span.edgeSpeeds, isCrossed.yzx);
  let isNear = gaps < vec3f(span.penumbra.x + span.penumbra.y * next.time);
  return dot(vec3u(isNear & !isCrossed & (exits < vec3f(span.end))), vec3u(1u, 2u, 4u));
}

fn traceAdvance(span: TraceSpan, walk: TraceWalk, options: TraceOptions) -> TraceWalk {
  let place = walk.place;
  let next = traceStep(span.line, place);
  if !traceHas(options, TRACE_SOFT) {
    return TraceWalk(next, 0u, walk.stepsLeft - 1);
  }
  let near = select(walk.sides >> 3u, traceNearSides(span, place, next), walk.sides == 0u);
  let subset = (walk.sides - 1u) & near;
  let stays = subset != 0u;
  return TraceWalk(
    TracePlace(select(next.cell, place.cell, stays), select(next.time, place.time, stays), select(next.axis, place.axis, stays)),
    select(0u, subset | (near << 3u), stays),
    walk.stepsLeft - 1);
}

struct TraceFind {
  walk: TraceWalk,
  // False if the ray has ended.
  isMatter: bool,
  isSolid: bool,
}

// On to the next cell that does anything to a ray. One load serves a brick: the ray leaps over an empty one, and goes
// through any other by its bits. These loops test at their ends, since a software adapter runs every body once more.
fn traceSeek(bricks: texture_3d<u32>, window: TraceWindow, span: TraceSpan, start: TraceWalk, options: TraceOptions) -> TraceFind {
  let isSoft = traceHas(options, TRACE_SOFT);
  let first = span.line.first;
  var walk = start;
  var cell = traceWorldCell(span, walk);
  var brick = vec4u();
  var goesOn = traceGoesOn(span, walk);
  var isMatter = false;
  loop {
    let held = cell >> vec3u(2u);
    brick = traceBrick(bricks, window, held);
    if traceHas(options, TRACE_SEEN) {
      brick = traceSeenIn(brick);
    }
    let lastEmpty = ((first + walk.place.cell) | vec3i((32 >> brick.z) - 1)) - first;
    // A soft ray steps through the last layer, beside which there may be something.
    let canLeap = !isSoft | ((walk.sides == 0u) & (brick.z < 3u) & all(walk.place.cell < lastEmpty));
    isMatter = goesOn & traceHasCell(brick.xy, cell);
    if goesOn & canLeap & ((brick.x | brick.y) == 0u) {
      walk = TraceWalk(traceLeap(span.line, lastEmpty + i32(!isSoft)), 0u, walk.stepsLeft - 1);
      cell = traceWorldCell(span, walk);
      goesOn = traceGoesOn(span, walk);
    } else if goesOn & !isMatter {
      loop {
        walk = traceAdvance(span, walk, options);
        cell = traceWorldCell(span, walk);
        goesOn = traceGoesOn(span, walk);
        let isHeld = goesOn & all(cell >> vec3u(2u) == held);
        isMatter = isHeld & traceHasCell(brick.xy, cell);
        continuing {
          break if isMatter | !isHeld;
        }
      }
    }
    continuing {
      break if isMatter | !goesOn;
    }
  }
  return TraceFind(walk, isMatter, traceHasCell(brick.zw, cell));
}

// What a ray finds among one block's boxes.
struct TraceContact {
  stops: bool,
  time: f32,
  axis: u32,
  tints: bool,
  // In penumbras, to the nearest that it misses.
  clearance: f32,
}

fn traceBoxes(optics: texture_2d<u32>, block: TraceOptics, span: TraceSpan, walk: TraceWalk, options: TraceOptions) -> TraceContact {
  let line = span.line;
  let corner = vec3f(traceVisited(walk));
  let isForward = line.flip == vec3i();
  var contact = TraceContact(false, span.farthest, TRACE_NO_AXIS, block.tintsCell, 1.0);
  for (var at = block.firstBox; at < block.endBox; at++) {
    let box = traceBox(optics, at);
    let entries = traceTimes(line, corner + select(1.0 - box.high, box.low, isForward));
    let exits = traceTimes(line, corner + select(1.0 - box.low, box.high, isForward));
    let entry = traceLatest(entries);
    let exit = traceEarliest(exits);
    let isAlong = exit > 0.0 && entry < span.farthest;
    let holdsEnd = entry < 0.0 || exit > span.farthest;
    let isThrough = entry <= exit && walk.sides == 0u;
    let isMet = isAlong && isThrough && !(traceHas(options, TRACE_FREE_ENDS) && holdsEnd && box.stops);
    contact.tints |= isMet && !box.stops;
    if isMet && box.stops && entry < contact.time {
      contact.stops = true;
      contact.time = entry;
      contact.axis = select(traceLastAxis(entries, entry), TRACE_NO_AXIS, entry < 0.0);
    }
    if traceHas(options, TRACE_SOFT) && isAlong && !isThrough && box.stops {
      let penumbra = tracePenumbra(options.radius, exit / span.farthest);
      contact.clearance = min(contact.clearance, traceClearance(entries / line.timeScale, exits / line.timeScale, line.speeds, penumbra));
    }
  }
  return contact;
}

// From 0 to 1: how much of a gap a cut-out has where the ray crosses a side of its cell.
fn traceGapAt(mask: vec2u, line: TraceLine, crossing: TracePlace) -> f32 {
  let mirrored = line.fraction + line.speeds * (crossing.time / line.timeScale);
  let point = select(-mirrored, mirrored, line.flip == vec3i());
  let texel = 8.0 * vec2f(select(point.x, point.z, crossing.axis == 0u), select(point.y, point.z, crossing.axis == 1u)) - 0.5;
  let columns = vec2u(vec2i(i32(floor(texel.x))) + vec2i(0, 1)) & vec2u(7u);
  let rows = vec2u(vec2i(i32(floor(texel.y))) + vec2i(0, 1)) & vec2u(7u);
  let bytes = select(mask.xx, mask.yy, rows >= vec2u(4u)) >> (8u * (rows & vec2u(3u)));
  let covered = vec4f((bytes.xxyy >> columns.xyxy) & vec4u(1u));
  let along = smoothstep(vec2f(), vec2f(1.0), fract(texel));
  let row = mix(covered.xz, covered.yw, along.x);
  return 1.0 - mix(row.x, row.y, along.y);
}

fn traceCover(block: TraceOptics) -> f32 {
  return f32(countOneBits(block.mask.x) + countOneBits(block.mask.y)) / 64.0;
}

// Cells of one kind of glass or leaves that follow each other tint once, as their outside is drawn once.
struct TraceRun {
  id: u32,
  // When the ray leaves its last cell so far.
  end: f32,
  // The gap that it came in by.
  entryGap: f32,
  // What it leaves of the ray, if it ends there.
  transmittance: vec3f,
}

// `run` has been begun, and now takes in the cell that the ray is at.
fn traceThrough(run: TraceRun, block: TraceOptics, span: TraceSpan, place: TracePlace, options: TraceOptions) -> TraceRun {
  let exit = traceStep(span.line, place);
  var gaps = vec2f(1.0 - traceCover(block));
  if traceHas(options, TRACE_DAPPLED) && block.isCutout {
    gaps.x = select(traceGapAt(block.mask, span.line, place), 1.0, place.axis == TRACE_NO_AXIS);
    gaps.y = select(traceGapAt(block.mask, span.line, exit), 1.0, exit.time >= span.end);
  }
  let entryGap = select(gaps.x, run.entryGap, run.entryGap >= 0.0);
  return TraceRun(run.id, exit.time, entryGap, mix(block.tint, vec3f(1.0), entryGap * gaps.y));
}

struct TraceStart {
  span: TraceSpan,
  walk: TraceWalk,
}

// Where a ray begins, or comes into the window.
fn traceStart(window: TraceWindow, ray: TraceRay, options: TraceOptions) -> TraceStart {
  let line = traceLine(ray.origin, ray.start, ray.direction);
  let isForward = line.flip == vec3i();
  let entries = traceTimes(line, vec3f(select(-window.high, window.low, isForward) - line.first));
  let exits = traceTimes(line, vec3f(select(-window.low, window.high, isForward) - line.first));
  let farthest = ray.farthest * line.timeScale;
  let penumbra = vec2f(TRACE_LEAST_PENUMBRA * line.timeScale, 2.0 * options.radius / ray.farthest);
  let span = TraceSpan(line, farthest, min(farthest, traceEarliest(exits)), traceEdgeSpeeds(line.speeds, line.speeds.yzx), penumbra);
  var walk = TraceWalk(TracePlace(vec3i(), 0.0, TRACE_NO_AXIS), 0u, 4 * dot(window.high - window.low, vec3i(1)));
  let entry = traceLatest(entries);
  if entry > 0.0 {
    walk.place = traceLanding(line, entry, traceLastAxis(entries, entry));
  }
  return TraceStart(span, walk);
}

fn traceWith(bricks: texture_3d<u32>, ids: texture_3d<u32>, optics: texture_2d<u32>, window: TraceWindow, ray: TraceRay, options: TraceOptions) -> TraceHit {
  let start = traceStart(window, ray, options);
  let span = start.span;
  let line = span.line;
  var walk = start.walk;
  var hit = TraceHit(false, vec3i(), TRACE_NO_FACE, 0u, 0.0, vec3f(1.0), 0.0);
  var stop = TracePlace(vec3i(), span.end, TRACE_NO_AXIS);
  var run = TraceRun(0u, -1.0, 0.0, vec3f(1.0));
  var clearance = 1.0;
  loop {
    let found = traceSeek(bricks, window, span, walk, options);
    walk = found.walk;
    if !found.isMatter {
      break;
    }
    let cell = traceWorldCell(span, walk);
    let isSolid = found.isSolid && walk.sides == 0u;
    var id = 0u;
    if !isSolid || options.passes != 0u || traceHas(options, TRACE_ID) {
      id = traceId(ids, window, cell);
    }
    let isOwn = options.passes != 0u && id == options.passes;
    let isFree = isOwn || (traceHas(options, TRACE_FREE_START) && isSolid && walk.place.axis == TRACE_NO_AXIS);
    hit.isHit = isSolid && !isFree;
    stop = walk.place;
    if !isSolid && !isFree {
      let block = traceOptics(optics, id);
      let contact = traceBoxes(optics, block, span, walk, options);
      clearance = min(clearance, contact.clearance);
      let isNewRun = id != run.id || walk.place.time != run.end;
      if contact.stops {
        hit.isHit = true;
        stop = TracePlace(vec3i(), contact.time, contact.axis);
      } else if traceHas(options, TRACE_STOPS_AT_CUTOUTS) && block.isCutout && isNewRun && walk.place.axis != TRACE_NO_AXIS {
        hit.isHit = true;
        hit.cover = traceCover(block);
      } else if contact.tints && walk.sides == 0u {
        if isNewRun {
          hit.transmittance *= run.transmittance;
          run = TraceRun(id, 0.0, -1.0, vec3f(1.0));
        }
        run = traceThrough(run, block, span, walk.place, options);
      }
    }
    if hit.isHit {
      hit.cell = cell;
      hit.id = id;
    } else {
      walk = traceAdvance(span, walk, options);
    }
    continuing {
      break if hit.isHit;
    }
  }
  hit.face = select(TRACE_NO_FACE, traceFace(line, stop.axis), hit.isHit);
  hit.distance = max(select(span.end, stop.time, hit.isHit), 0.0) / line.timeScale;
  hit.transmittance *= run.transmittance * smoothstep(0.0, 1.0, clearance);
  return hit;
}

// The first thing that stops a ray.
fn trace(bricks: texture_3d<u32>, ids: texture_3d<u32>, optics: texture_2d<u32>, window: TraceWindow, ray: TraceRay) -> TraceHit {
  return traceWith(bricks, ids, optics, window, ray, TraceOptions(TRACE_ID, 0u, 0.0));
}

// What is left of a ray at its end.
fn traceLight(hit: TraceHit) -> vec3f {
  return select(hit.transmittance, vec3f(), hit.isHit);
}
