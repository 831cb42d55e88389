// How closely a ray passes a box, from which a shadow gets its soft edge with one ray.

// In blocks: the edge's width where it starts.
const TRACE_LEAST_PENUMBRA = 0.02;

// The width of the edge of a shadow that is cast from this share of the way to a light.
fn tracePenumbra(radius: f32, share: f32) -> f32 {
  return TRACE_LEAST_PENUMBRA + 2.0 * radius * share;
}

// Seen along the third axis, a ray that crosses two planes a unit of distance apart passes their edge this far off.
fn traceEdgeSpeeds(a: vec3f, b: vec3f) -> vec3f {
  return a * b * inverseSqrt(a * a + b * b);
}

// The gap between a ray and a box, in penumbras, and below 0 if it goes through. `entries` and `exits` are the distances
// at which it is between each pair of the box's planes. No gap of a cell or more along an axis counts as less than 1,
// so that a walk need only look at the cells beside its own.
fn traceClearance(entries: vec3f, exits: vec3f, speeds: vec3f, penumbra: f32) -> f32 {
  let scales = traceEdgeSpeeds(speeds, speeds.yzx) / penumbra;
  let gaps = max((entries - exits.yzx) * max(scales, speeds), (entries - exits.zxy) * max(scales.zxy, speeds));
  return max(gaps.x, max(gaps.y, gaps.z));
}
