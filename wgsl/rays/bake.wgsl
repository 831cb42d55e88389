// Casts the rays of a list of patches, a thread to a texel. Points are in steps, 256 to a cell, with odd coordinates, so
// that none lies on a cell's border.

import package::core::falloff::{pointFacing, pointFalloff};
import package::grid::trace::{TRACE_FREE_ENDS, traceLight, TraceOptions, TraceRay, traceWith};
import package::rays::walls::{blockIds, boxesIn, bricks, lampBoundsAt, optics, traceWindow};

struct BakeScene {
  // The cell from which points are measured.
  origin: vec3i,
  texelsPerBlock: i32,
  softSamples: u32,
  stamp: f32,
  jobCount: u32,
}

struct BakeJob {
  // The patch's lowest corner, just off its quad.
  corner: vec3i,
  firstTexel: u32,
  // Inside the padding, along u and v.
  texels: vec2i,
  // Where it lies in the atlas. Bits 0-13: x; 14-27: y; 28: set if u runs down.
  place: u32,
  face: u32,
  // `lists` has the numbers of the lamps near its chunk from here.
  firstLamp: u32,
  // And from here a bit for each of those that may reach it, then its changes. With none, every texel is cast.
  firstEntry: u32,
  lampWords: u32,
  changeCount: u32,
}

struct RayLamp {
  position: vec3i,
  range: i32,
  color: vec3f,
  radius: i32,
  source: u32,
}

// A box of edited cells or, with a range, the reach of a light that came or went.
struct RayChange {
  low: vec3i,
  range: i32,
  high: vec3i,
}

// The texels of one dispatch, numbered through all the jobs.
struct TexelRange {
  firstTexel: u32,
  endTexel: u32,
}

const PATCH_TURNED = 1u << 28u;
// Light is summed in integers of this many to the unit, so that the order of the lamps does not matter.
const LIGHT_STEPS = 16384.0;

@group(1) @binding(0) var<storage, read> jobs: array<BakeJob>;
@group(1) @binding(1) var<storage, read> lists: array<u32>;
@group(1) @binding(2) var<storage, read> lamps: array<RayLamp>;
@group(1) @binding(3) var<storage, read> changes: array<RayChange>;
// Points of a ball of radius 256.
@group(1) @binding(4) var<uniform> softOffsets: array<vec4i, 32>;
@group(1) @binding(5) var atlas: texture_storage_2d<rgba16float, write>;
// Rays and texels cast.
@group(1) @binding(6) var<storage, read_write> counts: array<atomic<u32>, 2>;
@group(1) @binding(7) var<uniform> texelRange: TexelRange;
@group(1) @binding(8) var<uniform> scene: BakeScene;

fn jobOfTexel(texel: u32) -> u32 {
  var first = 0u;
  for (var count = scene.jobCount; count > 1u; count -= count >> 1u) {
    let middle = first + (count >> 1u);
    first = select(first, middle, jobs[middle].firstTexel <= texel);
  }
  return first;
}

fn blocksRays(point: vec3i) -> bool {
  let boxes = boxesIn(scene.origin + (point >> vec3u(8u)));
  return boxes.x < boxes.y;
}

// Where a texel's rays start. Padding lies beyond the quad, so that neighbouring quads agree along their border,
// unless a wall is there: then it repeats the texel inside, and nothing shines through.
fn texelPoint(job: BakeJob, texel: vec2i) -> vec3i {
  let normal = vec3i(vec3u(0u, 1u, 2u) == vec3u(job.face >> 1u));
  let inner = clamp(texel, vec2i(), job.texels - 1);
  // Shifted by a cell, so that the division rounds down for the padding too.
  let along = ((2 * vec4i(inner, texel) + 1 + 2 * scene.texelsPerBlock) * 128) / scene.texelsPerBlock - 256;
  let inside = job.corner + normal.zxy * along.x + normal.yzx * along.y;
  let outU = normal.zxy * (along.z - along.x);
  let outV = normal.yzx * (along.w - along.y);
  if all(texel == inner) {
    return inside | vec3i(1);
  }
  let openU = !blocksRays(inside + outU);
  let openV = !blocksRays(inside + outV);
  let cornerShut = openU && openV && blocksRays(inside + outU + outV);
  return (inside + select(vec3i(), outU, openU && !cornerShut) + select(vec3i(), outV, openV && !cornerShut)) | vec3i(1);
}

fn isWithin(offset: vec3i, range: i32) -> bool {
  let held = min(abs(offset), vec3i(range));
  return dot(held, held) < range * range;
}

fn samplesOf(lamp: u32, point: vec3i, normal: vec3i) -> u32 {
  let offset = lamps[lamp].position - point;
  let shines = isWithin(offset, lamps[lamp].range) && dot(offset, normal) > 0;
  return select(0u, select(1u, scene.softSamples, lamps[lamp].radius > 0), shines);
}

// Goes through a job's lamps.
struct LampCursor {
  // The words taken so far, and what is left of the last.
  words: u32,
  bits: u32,
  lamp: u32,
  // The rays still to be cast to it.
  samples: u32,
}

// Moves on to a lamp that shines on a point, unless rays to this one are left. Without any, `samples` stays 0.
fn seekLamp(job: BakeJob, point: vec3i, normal: vec3i, start: LampCursor) -> LampCursor {
  var at = start;
  while at.samples == 0u && (at.bits != 0u || at.words < job.lampWords) {
    if at.bits == 0u {
      at.bits = lists[job.firstEntry + at.words];
      at.words++;
    }
    if at.bits != 0u {
      at.lamp = lists[job.firstLamp + 32u * (at.words - 1u) + firstTrailingBit(at.bits)];
      at.bits &= at.bits - 1u;
      at.samples = samplesOf(at.lamp, point, normal);
    }
  }
  return at;
}

fn rayEnd(lamp: RayLamp, sample: u32) -> vec3i {
  return (lamp.position + ((softOffsets[sample].xyz * lamp.radius) >> vec3u(8u))) | vec3i(1);
}

// Whether a ray touches a box, its border included. This finds the rays that an edit can change without storing any.
fn rayTouches(start: vec3i, end: vec3i, low: vec3i, high: vec3i) -> bool {
  let forward = end > start;
  let span = abs(end - start);
  let near = max(select(start - high, low - start, forward), vec3i());
  let far = min(select(start - low, high - start, forward), span);
  // Held within the span, so that the products fit 32 bits.
  let entry = min(near, span);
  let exit = max(far, vec3i());
  return all(near <= far) && all(entry * span.yzx <= exit.yzx * span) && all(entry * span.zxy <= exit.zxy * span);
}

fn isChanged(job: BakeJob, point: vec3i, normal: vec3i) -> bool {
  var changed = job.changeCount == 0u;
  for (var entry = 0u; entry < job.changeCount && !changed; entry++) {
    let change = changes[lists[job.firstEntry + job.lampWords + entry]];
    let isEdit = change.range == 0;
    // An edit beside a texel may move where its padding starts, or be a wall that it would shine past.
    let isBeside = all(point > change.low - 256) && all(point < change.high + 256);
    changed = select(isWithin(change.low - point, change.range), isBeside, isEdit);
    var at = LampCursor();
    while isEdit && !changed {
      at = seekLamp(job, point, normal, at);
      if at.samples == 0u {
        break;
      }
      at.samples--;
      // A step wider, for the tracer's rounding.
      changed = rayTouches(point, rayEnd(lamps[at.lamp], at.samples), change.low - 1, change.high + 1);
    }
  }
  return changed;
}

fn lightAlong(point: vec3i, end: vec3i, source: u32) -> vec3f {
  let ray = TraceRay(scene.origin + (point >> vec3u(8u)), vec3f(point & vec3i(255)) / 256.0, vec3f(end - point) / 256.0, 1.0);
  return traceLight(traceWith(bricks, blockIds, optics, traceWindow, ray, TraceOptions(TRACE_FREE_ENDS, source, 0.0)));
}

// Returns the rays and the texels that it cast.
fn castTexel(thread: u32) -> vec2u {
  let index = texelRange.firstTexel + thread;
  if index >= texelRange.endTexel {
    return vec2u();
  }
  let job = jobs[jobOfTexel(index)];
  let width = u32(job.texels.x + 2);
  let row = (index - job.firstTexel) / width;
  let padded = vec2u(index - job.firstTexel - row * width, row);
  let texel = vec2i(padded) - 1;
  let point = texelPoint(job, texel);
  let normal = vec3i(vec3u(0u, 1u, 2u) == vec3u(job.face >> 1u)) * (2 * i32(job.face & 1u) - 1);
  if !isChanged(job, point, normal) {
    return vec2u();
  }

  let bounds = lampBoundsAt(scene.origin, point, abs(normal), 256 / scene.texelsPerBlock);

  // One loop over all rays, so that threads whose lamps have different numbers of them stay in step.
  var sum = vec3u();
  var rays = 0u;
  var at = LampCursor();
  loop {
    at = seekLamp(job, point, normal, at);
    if at.samples > 0u {
      at.samples--;
      rays++;
      let lamp = lamps[at.lamp];
      let samples = select(1u, scene.softSamples, lamp.radius > 0);
      let toLamp = vec3f(lamp.position - point) / 256.0;
      let share = pointFalloff(toLamp, f32(lamp.range) / 256.0) * pointFacing(vec3f(normal), toLamp) / f32(samples);
      let end = rayEnd(lamp, at.samples);
      if all((bounds.low < end) & (end < bounds.high)) {
        sum = min(sum + vec3u(lamp.color * lightAlong(point, end, lamp.source) * share * LIGHT_STEPS + 0.5), vec3u(1u << 29u));
      }
    }
    continuing {
      break if at.samples == 0u && at.bits == 0u && at.words == job.lampWords;
    }
  }
  let inAtlas = vec2u(job.place & 0x3fffu, (job.place >> 14u) & 0x3fffu) + select(padded, padded.yx, (job.place & PATCH_TURNED) != 0u);
  textureStore(atlas, inAtlas, vec4f(vec3f(sum) / LIGHT_STEPS, scene.stamp));
  return vec2u(rays, 1u);
}

fn addToCounts(done: vec2u) {
  if done.y > 0u {
    atomicAdd(&counts[0], done.x);
    atomicAdd(&counts[1], done.y);
  }
}

// For a software adapter, whose few threads hardly contend, and which pays much for a barrier.
@compute @workgroup_size(64)
fn bakeTexel(@builtin(global_invocation_id) thread: vec3u) {
  addToCounts(castTexel(thread.x));
}

var<workgroup> groupCounts: array<atomic<u32>, 2>;

// For a GPU, where every thread would queue for the same two words.
@compute @workgroup_size(64)
fn bakeTexelInGroup(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let done = castTexel(thread.x);
  atomicAdd(&groupCounts[0], done.x);
  atomicAdd(&groupCounts[1], done.y);
  workgroupBarrier();
  if lane == 0u {
    addToCounts(vec2u(atomicLoad(&groupCounts[0]), atomicLoad(&groupCounts[1])));
  }
}
