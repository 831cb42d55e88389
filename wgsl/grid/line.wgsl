// A ray's line through the grid, and the steps along it (Amanatides and Woo, 1987).
//
// The world is mirrored so that the ray runs up each axis. It crosses planes in the order of their times, and at the same
// time along x, then y, then z. So it always passes to a cell that shares a face, and never slips between two blocks.
// A time is a distance times the product of the speeds. That takes no division, which GPUs round each in their own way,
// so the twin visits the very same cells.

struct TraceLine {
  // -1 for an axis that is mirrored, and 0 for the others: `cell ^ flip` goes there and back.
  flip: vec3i,
  // The mirrored cell that it starts in, and where in it.
  first: vec3i,
  fraction: vec3f,
  // Cells for each unit of distance.
  speeds: vec3f,
  // Time for each cell, and for each unit of distance.
  rates: vec3f,
  timeScale: f32,
}

const TRACE_NO_AXIS = 3u;
const TRACE_AXES = vec3u(0u, 1u, 2u);

// Where a ray is.
struct TracePlace {
  // Mirrored, and counted from the line's first.
  cell: vec3i,
  // When it came in, and across which axis.
  time: f32,
  axis: u32,
}

fn traceLine(origin: vec3i, start: vec3f, direction: vec3f) -> TraceLine {
  let isForward = direction >= vec3f();
  let mirrored = select(-start, start, isForward);
  let speeds = max(abs(direction), vec3f(1e-9));
  let rates = speeds.yzx * speeds.zxy;
  let first = select(-origin, origin, isForward) + vec3i(floor(mirrored));
  return TraceLine(select(vec3i(-1), vec3i(), isForward), first, mirrored - floor(mirrored), speeds, rates, rates.x * speeds.x);
}

// When it crosses three planes, which are measured from its first cell.
fn traceTimes(line: TraceLine, planes: vec3f) -> vec3f {
  return (planes - line.fraction) * line.rates;
}

fn traceEarliest(times: vec3f) -> f32 {
  return min(times.x, min(times.y, times.z));
}

fn traceLatest(times: vec3f) -> f32 {
  return max(times.x, max(times.y, times.z));
}

// Of the axes that are crossed at this time, the first.
fn traceFirstAxis(times: vec3f, time: f32) -> u32 {
  return select(select(2u, 1u, times.y == time), 0u, times.x == time);
}

fn traceLastAxis(times: vec3f, time: f32) -> u32 {
  return select(select(0u, 1u, times.y == time), 2u, times.z == time);
}

fn traceExits(line: TraceLine, place: TracePlace) -> vec3f {
  return traceTimes(line, vec3f(place.cell + 1));
}

fn traceStep(line: TraceLine, place: TracePlace) -> TracePlace {
  let exits = traceExits(line, place);
  let time = traceEarliest(exits);
  let axis = traceFirstAxis(exits, time);
  return TracePlace(place.cell + vec3i(TRACE_AXES == vec3u(axis)), time, axis);
}

fn traceHasCrossed(line: TraceLine, planes: vec3f, time: f32, axis: u32) -> vec3f {
  let times = traceTimes(line, planes);
  return vec3f(select(times < vec3f(time), times <= vec3f(time), TRACE_AXES <= vec3u(axis)));
}

// The place that steps would have led to when it crosses a plane. The guess may be one off.
fn traceLanding(line: TraceLine, time: f32, axis: u32) -> TracePlace {
  let guess = floor(line.fraction + line.speeds * (time / line.timeScale));
  let cell = guess - 1.0 + traceHasCrossed(line, guess, time, axis) + traceHasCrossed(line, guess + 1.0, time, axis);
  return TracePlace(max(vec3i(cell), vec3i()), time, axis);
}

// To the first of three planes.
fn traceLeap(line: TraceLine, planes: vec3i) -> TracePlace {
  let times = traceTimes(line, vec3f(planes));
  let time = traceEarliest(times);
  return traceLanding(line, time, traceFirstAxis(times, time));
}

// The face by which it enters a cell or a box across an axis: 0 to 5 for -x +x -y +y -z +z, or 6 for no axis.
fn traceFace(line: TraceLine, axis: u32) -> u32 {
  return 2u * axis + u32(any((line.flip != vec3i()) & (TRACE_AXES == vec3u(axis))));
}
