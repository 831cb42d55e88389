// The geometry of thick lines in screen space.

// Segments are cut this many half screens from the centre, so that their pixel coordinates stay precise.
const GUARD_BAND = 6.0;
const SHORTEST = 1e-4;

// Narrows `range` to where a function that runs from `a` to `b` is not negative.
fn keepPositive(range: vec2f, a: f32, b: f32) -> vec2f {
  let crossing = a / select(a - b, 1.0, a == b);
  let narrowed = vec2f(select(range.x, max(range.x, crossing), a < 0.0), select(range.y, min(range.y, crossing), b < 0.0));
  return select(narrowed, vec2f(1.0, 0.0), a < 0.0 && b < 0.0);
}

// The part of a segment in clip space that lies within `range` and the guard band.
fn keepInGuardBand(range: vec2f, a: vec4f, b: vec4f) -> vec2f {
  var kept = keepPositive(range, GUARD_BAND * a.w - a.x, GUARD_BAND * b.w - b.x);
  kept = keepPositive(kept, GUARD_BAND * a.w + a.x, GUARD_BAND * b.w + b.x);
  kept = keepPositive(kept, GUARD_BAND * a.w - a.y, GUARD_BAND * b.w - b.y);
  return keepPositive(kept, GUARD_BAND * a.w + a.y, GUARD_BAND * b.w + b.y);
}

fn directionOf(offset: vec2f, otherwise: vec2f) -> vec2f {
  let size = length(offset);
  return select(offset / max(size, SHORTEST), otherwise, size < SHORTEST);
}

// The normal of the line that parts two segments at their joint. It points into the second.
fn bisector(first: vec2f, second: vec2f) -> vec2f {
  return directionOf(first + second, vec2f(-first.y, first.x));
}

// x: the distance from a point to a segment. y: where along it the nearest point lies, before clamping.
fn nearestOn(point: vec2f, start: vec2f, end: vec2f) -> vec2f {
  let span = end - start;
  let along = dot(point - start, span) / max(dot(span, span), SHORTEST * SHORTEST);
  return vec2f(distance(point, start + span * saturate(along)), along);
}

// Past a bisector, a segment keeps only those pixels beside it that its neighbour is too short to reach.
// `own` is the point's `nearestOn` the segment.
fn cedesToNeighbour(point: vec2f, own: vec2f, ends: vec4f, neighbours: vec4f, bisectors: vec4f) -> bool {
  let toPrevious = dot(point - ends.xy, bisectors.xy) < 0.0
    && (own.y <= 0.0 || nearestOn(point, neighbours.xy, ends.xy).x <= own.x + 0.01);
  let toNext = dot(point - ends.zw, bisectors.zw) > 0.0
    && (own.y >= 1.0 || nearestOn(point, ends.zw, neighbours.zw).x <= own.x + 0.01);
  return toPrevious || toNext;
}
