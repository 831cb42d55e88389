// Casts a list of rays, by the tracer and by two plain walks that are its peers.

import package::grid::cells::{traceId, TraceWindow};
import package::grid::trace::{TraceOptions, TraceRay, traceWith};

struct ListedRay {
  origin: vec3i,
  farthest: f32,
  start: vec3f,
  radius: f32,
  direction: vec3f,
}

struct ListedHit {
  cell: vec3i,
  face: u32,
  transmittance: vec3f,
  distance: f32,
  id: u32,
  isHit: u32,
}

override FLAGS = 1u;
// For `walkPlainly`. Only a compute shader on WebGPU could take its ids from a buffer, and the tracer must serve any.
override READS_BUFFER = false;

@group(0) @binding(0) var<uniform> traceWindow: TraceWindow;
@group(0) @binding(1) var bricks: texture_3d<u32>;
@group(0) @binding(2) var blockIds: texture_3d<u32>;
@group(0) @binding(3) var optics: texture_2d<u32>;
@group(0) @binding(4) var<storage, read> rays: array<ListedRay>;
@group(0) @binding(5) var<storage, read_write> hits: array<ListedHit>;
// The window's ids, two to a word, in the order of `getBlocks`.
@group(0) @binding(6) var<storage, read> idPairs: array<u32>;

@compute @workgroup_size(64)
fn castListed(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < arrayLength(&rays) {
    let listed = rays[thread.x];
    let ray = TraceRay(listed.origin, listed.start, listed.direction, listed.farthest);
    let hit = traceWith(bricks, blockIds, optics, traceWindow, ray, TraceOptions(FLAGS, 0u, listed.radius));
    hits[thread.x] = ListedHit(hit.cell, hit.face, hit.transmittance, hit.distance, hit.id, u32(hit.isHit));
  }
}

fn plainId(cell: vec3i) -> u32 {
  if !READS_BUFFER {
    return traceId(blockIds, traceWindow, cell);
  }
  let local = cell - traceWindow.low;
  let size = traceWindow.high - traceWindow.low;
  let at = u32(local.x + size.x * (local.z + size.z * local.y));
  return (idPairs[at / 2u] >> (16u * (at % 2u))) & 0xffffu;
}

// Cell by cell, for a ray that starts in the window and a world of plain cubes.
@compute @workgroup_size(64)
fn walkPlainly(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= arrayLength(&rays) {
    return;
  }
  let ray = rays[thread.x];
  let isForward = ray.direction >= vec3f();
  let steps = select(vec3i(-1), vec3i(1), isForward);
  let perCell = 1.0 / max(abs(ray.direction), vec3f(1e-9));
  var exits = select(fract(ray.start), 1.0 - fract(ray.start), isForward) * perCell;
  var cell = ray.origin + vec3i(floor(ray.start));
  var crossed = vec3(false);
  var distance = 0.0;
  var id = 0u;
  loop {
    id = plainId(cell);
    if id != 0u {
      break;
    }
    distance = min(exits.x, min(exits.y, exits.z));
    let isX = exits.x == distance;
    let isY = !isX & (exits.y == distance);
    crossed = vec3(isX, isY, !isX & !isY);
    cell += select(vec3i(), steps, crossed);
    exits += select(vec3f(), perCell, crossed);
    continuing {
      break if !all((traceWindow.low <= cell) & (cell < traceWindow.high)) | (distance >= ray.farthest);
    }
  }
  let face = dot(vec3u(crossed), vec3u(1u, 3u, 5u) - vec3u(isForward));
  hits[thread.x] = ListedHit(select(vec3i(), cell, id != 0u), face, vec3f(1.0), distance, id, u32(id != 0u));
}
