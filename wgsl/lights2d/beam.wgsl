// The squares of a unit grid that lie between two boxes, row by row.

// Squares by the first and the last. This one is empty, and grows by `including`.
const NO_SQUARES = vec4i(32767, 32767, -32767, -32767);
// Takes in a square that is only touched, however the numbers round.
const BEAM_SLACK = 0.002;

// A box, as low and high corner, that changes evenly into another.
struct Swath {
  start: vec4f,
  change: vec4f,
}

fn beamBetween(start: vec2f, startReach: f32, end: vec2f, endReach: f32) -> Swath {
  let outward = vec4f(-1.0, -1.0, 1.0, 1.0);
  return Swath(start.xyxy + outward * (startReach + BEAM_SLACK), (end - start).xyxy + outward * (endReach - startReach));
}

// Clamped as integers, which holds whatever a NaN converts to.
fn squaresWithin(low: f32, high: f32, first: i32, last: i32) -> vec2i {
  return clamp(vec2i(floor(vec2f(low, high))), vec2i(first, -32767), vec2i(32767, last));
}

// The first and last row of `box` that the beam touches.
fn rowsOf(beam: Swath, box: vec4i) -> vec2i {
  return squaresWithin(beam.start.y + min(beam.change.y, 0.0), beam.start.w + max(beam.change.w, 0.0), box.y, box.w);
}

// The first and last square of `box` that it touches in one of those rows.
fn spanIn(beam: Swath, row: i32, box: vec4i) -> vec2i {
  let room = vec2f(f32(row + 1) - beam.start.y, beam.start.w - f32(row));
  let given = vec2f(beam.change.y, -beam.change.w);
  let rate = select(given, vec2f(1e-9), abs(given) < vec2f(1e-9));
  let limit = saturate(room / rate);
  let enters = select(vec2f(), limit, rate < vec2f());
  let leaves = select(limit, vec2f(1.0), rate < vec2f());
  let shares = vec2f(max(enters.x, enters.y), min(leaves.x, leaves.y));
  let lows = beam.start.x + shares * beam.change.x;
  let highs = beam.start.z + shares * beam.change.z;
  return squaresWithin(min(lows.x, lows.y), max(highs.x, highs.y), box.x, box.z);
}

fn including(box: vec4i, square: vec2i) -> vec4i {
  return vec4i(min(box.xy, square), max(box.zw, square));
}
