// wgsl/grid/trace.wgsl in GLSL ES 3.00, function for function. That file explains them. Both are held to grid/cpu-trace.ts.
import { constants } from '../../../wgsl/grid/trace.wgsl';
import { CELLS_GLSL } from './cells.js';
import { LINE_GLSL } from './line.js';

const TYPES = `
struct TraceRay { ivec3 origin; vec3 start; vec3 direction; float farthest; };
struct TraceHit { bool isHit; ivec3 cell; uint face; uint id; float distance; vec3 transmittance; float cover; };
struct TraceOptions { uint flags; uint passes; float radius; };

const uint TRACE_NO_FACE = ${constants.TRACE_NO_FACE}u;
const uint TRACE_ID = ${constants.TRACE_ID}u;
const uint TRACE_FREE_ENDS = ${constants.TRACE_FREE_ENDS}u;
const uint TRACE_FREE_START = ${constants.TRACE_FREE_START}u;
const uint TRACE_SOFT = ${constants.TRACE_SOFT}u;
const uint TRACE_DAPPLED = ${constants.TRACE_DAPPLED}u;
const uint TRACE_STOPS_AT_CUTOUTS = ${constants.TRACE_STOPS_AT_CUTOUTS}u;

bool traceHas(TraceOptions options, uint flag) {
  return (options.flags & flag) != 0u;
}
`;

const WALK = `
struct TraceWalk { TracePlace place; uint sides; int stepsLeft; };
struct TraceSpan { TraceLine line; float farthest; float end; vec3 edgeSpeeds; vec2 penumbra; };
struct TraceFind { TraceWalk walk; bool isMatter; bool isSolid; };

bool traceGoesOn(TraceSpan span, TraceWalk walk) {
  return all(bvec2(walk.place.time < span.end, walk.stepsLeft > 0));
}

ivec3 traceVisited(TraceWalk walk) {
  return walk.place.cell + ivec3((uvec3(walk.sides) >> TRACE_AXES) & 1u);
}

ivec3 traceWorldCell(TraceSpan span, TraceWalk walk) {
  return (span.line.first + traceVisited(walk)) ^ span.line.flip;
}

uint traceNearSides(TraceSpan span, TracePlace place, TracePlace next) {
  vec3 exits = traceExits(span.line, place);
  bvec3 isCrossed = equal(TRACE_AXES, uvec3(next.axis));
  vec3 gaps = (exits - next.time) * mix(span.edgeSpeeds.zxy, span.edgeSpeeds, isCrossed.yzx);
  bvec3 isNear = lessThan(gaps, vec3(span.penumbra.x + span.penumbra.y * next.time));
  uvec3 sides = (uvec3(isNear) & uvec3(not(isCrossed)) & uvec3(lessThan(exits, vec3(span.end)))) << TRACE_AXES;
  return sides.x | sides.y | sides.z;
}

TraceWalk traceAdvance(TraceSpan span, TraceWalk walk, TraceOptions options) {
  TracePlace next = traceStep(span.line, walk.place);
  if (traceHas(options, TRACE_SOFT)) {
    uint nearSides = walk.sides == 0u ? traceNearSides(span, walk.place, next) : walk.sides >> 3u;
    uint subset = (walk.sides - 1u) & nearSides;
    walk.sides = subset == 0u ? 0u : subset | (nearSides << 3u);
  }
  if (walk.sides == 0u) walk.place = next;
  walk.stepsLeft--;
  return walk;
}

TraceFind traceSeek(highp usampler2DArray bricks, TraceWindow window, TraceSpan span, TraceWalk walk, TraceOptions options) {
  bool isSoft = traceHas(options, TRACE_SOFT);
  ivec3 first = span.line.first;
  ivec3 cell = traceWorldCell(span, walk);
  uvec4 brick = uvec4(0u);
  bool goesOn = traceGoesOn(span, walk);
  bool isMatter = false;
  while (goesOn && !isMatter) {
    ivec3 held = cell >> 2;
    brick = traceBrick(bricks, window, held);
    ivec3 lastEmpty = ((first + walk.place.cell) | ((32 >> (brick.z & 3u)) - 1)) - first;
    bool canLeap = !isSoft || all(bvec3(walk.sides == 0u, brick.z < 3u, all(lessThan(walk.place.cell, lastEmpty))));
    isMatter = traceHasCell(brick.xy, cell);
    if (canLeap && (brick.x | brick.y) == 0u) {
      walk = TraceWalk(traceLeap(span.line, lastEmpty + int(!isSoft)), 0u, walk.stepsLeft - 1);
      cell = traceWorldCell(span, walk);
      goesOn = traceGoesOn(span, walk);
    } else {
      bool isHeld = true;
      while (isHeld && !isMatter) {
        walk = traceAdvance(span, walk, options);
        cell = traceWorldCell(span, walk);
        goesOn = traceGoesOn(span, walk);
        isHeld = all(bvec2(goesOn, (cell >> 2) == held));
        isMatter = all(bvec2(isHeld, traceHasCell(brick.xy, cell)));
      }
    }
  }
  return TraceFind(walk, isMatter, traceHasCell(brick.zw, cell));
}
`;

const BLOCKS = `
struct TraceContact { bool stops; float time; uint axis; bool tints; float clearance; };
struct TraceRun { uint id; float end; float entryGap; vec3 transmittance; };

TraceContact traceBoxes(highp usampler2DArray optics, TraceOptics block, TraceSpan span, TraceWalk walk, TraceOptions options) {
  TraceLine line = span.line;
  vec3 corner = vec3(traceVisited(walk));
  bvec3 isForward = equal(line.flip, ivec3(0));
  TraceContact contact = TraceContact(false, span.farthest, TRACE_NO_AXIS, block.tintsCell, 1.0);
  for (uint at = block.firstBox; at < block.endBox; at++) {
    TraceBox box = traceBox(optics, at);
    vec3 entries = traceTimes(line, corner + mix(1.0 - box.high, box.low, isForward));
    vec3 exits = traceTimes(line, corner + mix(1.0 - box.low, box.high, isForward));
    float entry = traceLatest(entries);
    float exit = traceEarliest(exits);
    bool isAlong = exit > 0.0 && entry < span.farthest;
    bool holdsEnd = entry < 0.0 || exit > span.farthest;
    bool isThrough = entry <= exit && walk.sides == 0u;
    bool isFree = traceHas(options, TRACE_FREE_ENDS) && holdsEnd && box.stops;
    bool isMet = isAlong && isThrough && !isFree;
    if (isMet && !box.stops) contact.tints = true;
    if (isMet && box.stops && entry < contact.time) {
      contact.stops = true;
      contact.time = entry;
      contact.axis = entry < 0.0 ? TRACE_NO_AXIS : traceLastAxis(entries, entry);
    }
    if (traceHas(options, TRACE_SOFT) && isAlong && !isThrough && box.stops) {
      float penumbra = tracePenumbra(options.radius, exit / span.farthest);
      contact.clearance = min(contact.clearance, traceClearance(entries / line.timeScale, exits / line.timeScale, line.speeds, penumbra));
    }
  }
  return contact;
}

float traceGapAt(uvec2 mask, TraceLine line, TracePlace crossing) {
  vec3 point = (line.fraction + line.speeds * (crossing.time / line.timeScale)) * vec3(line.flip | 1);
  vec2 texel = 8.0 * vec2(crossing.axis == 0u ? point.z : point.x, crossing.axis == 1u ? point.z : point.y) - 0.5;
  ivec2 columns = (int(floor(texel.x)) + ivec2(0, 1)) & 7;
  ivec2 rows = (int(floor(texel.y)) + ivec2(0, 1)) & 7;
  uvec2 bytes = uvec2(rows.x < 4 ? mask.x : mask.y, rows.y < 4 ? mask.x : mask.y) >> (8 * (rows & 3));
  vec4 covered = vec4((bytes.xxyy >> columns.xyxy) & 1u);
  vec2 along = smoothstep(0.0, 1.0, fract(texel));
  vec2 row = mix(covered.xz, covered.yw, along.x);
  return 1.0 - mix(row.x, row.y, along.y);
}

// This GLSL has no bitCount, so it adds the bits up in pairs, nibbles and bytes.
float traceCover(TraceOptics block) {
  uvec2 pairs = block.mask - ((block.mask >> 1) & 0x55555555u);
  uvec2 nibbles = (pairs & 0x33333333u) + ((pairs >> 2) & 0x33333333u);
  uvec2 bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0fu;
  return float(((bytes.x + bytes.y) * 0x01010101u) >> 24) / 64.0;
}

TraceRun traceThrough(TraceRun run, TraceOptics block, TraceSpan span, TracePlace place, TraceOptions options) {
  TracePlace exit = traceStep(span.line, place);
  vec2 gaps = vec2(1.0 - traceCover(block));
  if (traceHas(options, TRACE_DAPPLED) && block.isCutout) {
    gaps = vec2(traceGapAt(block.mask, span.line, place), traceGapAt(block.mask, span.line, exit));
    gaps = mix(gaps, vec2(1.0), bvec2(place.axis == TRACE_NO_AXIS, exit.time >= span.end));
  }
  float entryGap = run.entryGap >= 0.0 ? run.entryGap : gaps.x;
  return TraceRun(run.id, exit.time, entryGap, mix(block.tint, vec3(1.0), entryGap * gaps.y));
}
`;

const TRACE = `
struct TraceStart { TraceSpan span; TraceWalk walk; };

TraceStart traceStart(TraceWindow window, TraceRay ray, TraceOptions options) {
  TraceLine line = traceLine(ray.origin, ray.start, ray.direction);
  vec3 entries = traceTimes(line, vec3(((window.low & ~line.flip) | (-window.high & line.flip)) - line.first));
  vec3 exits = traceTimes(line, vec3(((window.high & ~line.flip) | (-window.low & line.flip)) - line.first));
  float farthest = ray.farthest * line.timeScale;
  vec2 penumbra = vec2(TRACE_LEAST_PENUMBRA * line.timeScale, 2.0 * options.radius / ray.farthest);
  TraceSpan span = TraceSpan(line, farthest, min(farthest, traceEarliest(exits)), traceEdgeSpeeds(line.speeds, line.speeds.yzx), penumbra);
  ivec3 size = window.high - window.low;
  TraceWalk walk = TraceWalk(TracePlace(ivec3(0), 0.0, TRACE_NO_AXIS), 0u, 4 * (size.x + size.y + size.z));
  float entry = traceLatest(entries);
  if (entry > 0.0) walk.place = traceLanding(line, entry, traceLastAxis(entries, entry));
  return TraceStart(span, walk);
}

TraceHit traceWith(highp usampler2DArray bricks, highp usampler2DArray ids, highp usampler2DArray optics, TraceWindow window, TraceRay ray, TraceOptions options) {
  TraceStart start = traceStart(window, ray, options);
  TraceSpan span = start.span;
  TraceLine line = span.line;
  TraceWalk walk = start.walk;
  TraceHit hit = TraceHit(false, ivec3(0), TRACE_NO_FACE, 0u, 0.0, vec3(1.0), 0.0);
  TracePlace stop = TracePlace(ivec3(0), span.end, TRACE_NO_AXIS);
  TraceRun run = TraceRun(0u, -1.0, 0.0, vec3(1.0));
  float clearance = 1.0;
  while (!hit.isHit) {
    TraceFind found = traceSeek(bricks, window, span, walk, options);
    walk = found.walk;
    if (!found.isMatter) break;
    ivec3 cell = traceWorldCell(span, walk);
    bool isSolid = found.isSolid && walk.sides == 0u;
    uint id = 0u;
    if (!isSolid || options.passes != 0u || traceHas(options, TRACE_ID)) id = traceId(ids, window, cell);
    bool isOwn = options.passes != 0u && id == options.passes;
    bool isFree = isOwn || (traceHas(options, TRACE_FREE_START) && isSolid && walk.place.axis == TRACE_NO_AXIS);
    hit.isHit = isSolid && !isFree;
    stop = walk.place;
    if (!isSolid && !isFree) {
      TraceOptics block = traceOptics(optics, id);
      TraceContact contact = traceBoxes(optics, block, span, walk, options);
      clearance = min(clearance, contact.clearance);
      bool isNewRun = id != run.id || walk.place.time != run.end;
      if (contact.stops) {
        hit.isHit = true;
        stop = TracePlace(ivec3(0), contact.time, contact.axis);
      } else if (traceHas(options, TRACE_STOPS_AT_CUTOUTS) && block.isCutout && isNewRun && walk.place.axis != TRACE_NO_AXIS) {
        hit.isHit = true;
        hit.cover = traceCover(block);
      } else if (contact.tints && walk.sides == 0u) {
        if (isNewRun) {
          hit.transmittance *= run.transmittance;
          run = TraceRun(id, 0.0, -1.0, vec3(1.0));
        }
        run = traceThrough(run, block, span, walk.place, options);
      }
    }
    if (hit.isHit) {
      hit.cell = cell;
      hit.id = id;
    } else {
      walk = traceAdvance(span, walk, options);
    }
  }
  hit.face = hit.isHit ? traceFace(line, stop.axis) : TRACE_NO_FACE;
  hit.distance = max(hit.isHit ? stop.time : span.end, 0.0) / line.timeScale;
  hit.transmittance *= run.transmittance * smoothstep(0.0, 1.0, clearance);
  return hit;
}

TraceHit trace(highp usampler2DArray bricks, highp usampler2DArray ids, highp usampler2DArray optics, TraceWindow window, TraceRay ray) {
  return traceWith(bricks, ids, optics, window, ray, TraceOptions(TRACE_ID, 0u, 0.0));
}

vec3 traceLight(TraceHit hit) {
  return hit.isHit ? vec3(0.0) : hit.transmittance;
}
`;

/** GLSL to put before your own: all that `tracingWgsl` has. It declares no uniforms, and needs `highp` floats. */
export const tracingGlsl: string = `
precision highp int;
${CELLS_GLSL}${LINE_GLSL}${TYPES}${WALK}${BLOCKS}${TRACE}`;
