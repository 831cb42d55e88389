// Reads ShadowMaps.

struct ShadowFrame {
  toClip: mat4x4f,
  origin: vec3i,
  // The width of a texel in the world, where clip w is 1. It is 0 for a map that holds nothing.
  texelSize: f32,
  layer: u32,
  // 1 if glass was drawn into its tints.
  isTinted: u32,
  // Of the patch of the sun that a still's sample stands for: the tangent of its radius, and the angle of its first tap.
  patchRadius: f32,
  patchTurn: f32,
}

// In texels: more than the filter reaches along a diagonal.
const SHADOW_LIFT = 1.9;
// Shadows fade out over this share of the way to the map's border, so that no line marks it.
const SHADOW_BORDER = 1.0 / 64.0;

struct ShadowPoint {
  uv: vec2f,
  nearness: f32,
  // From 0 outside the map to 1.
  inside: f32,
}

// For a point given relative to `origin`. It is moved along `lift`, or its surface would shade itself.
fn shadowPoint(frame: ShadowFrame, origin: vec3i, position: vec3f, lift: vec3f) -> ShadowPoint {
  let local = vec3f(origin - frame.origin) + position;
  let texel = frame.texelSize * max((frame.toClip * vec4f(local, 1.0)).w, 0.0);
  let clip = frame.toClip * vec4f(local + lift * texel * SHADOW_LIFT, 1.0);
  let projected = clip.xyz / max(clip.w, 1e-6);
  let inside = saturate((1.0 - max(abs(projected.x), abs(projected.y))) / SHADOW_BORDER) * f32(frame.texelSize > 0.0);
  return ShadowPoint(projected.xy * vec2f(0.5, -0.5) + 0.5, projected.z, inside);
}

// From 0 in shadow to 1 in the light.
fn shadowTap(map: texture_depth_2d_array, comparing: sampler_comparison, layer: u32, point: ShadowPoint) -> f32 {
  return textureSampleCompareLevel(map, comparing, point.uv, layer, point.nearness);
}

// The same through a tent three texels wide, from four taps that the sampler weights (Castaño's method).
fn softShadowTap(map: texture_depth_2d_array, comparing: sampler_comparison, layer: u32, point: ShadowPoint) -> f32 {
  let size = vec2f(textureDimensions(map));
  let corner = floor(point.uv * size + 0.5);
  let along = point.uv * size + 0.5 - corner;
  let before = 3.0 - 2.0 * along;
  let after = 1.0 + 2.0 * along;
  let low = (corner - 1.5 + (2.0 - along) / before) / size;
  let high = (corner + 0.5 + along / after) / size;
  return (before.x * before.y * textureSampleCompareLevel(map, comparing, low, layer, point.nearness)
    + after.x * before.y * textureSampleCompareLevel(map, comparing, vec2f(high.x, low.y), layer, point.nearness)
    + before.x * after.y * textureSampleCompareLevel(map, comparing, vec2f(low.x, high.y), layer, point.nearness)
    + after.x * after.y * textureSampleCompareLevel(map, comparing, high, layer, point.nearness)) / 16.0;
}

// What glass leaves of the light. Alpha is the nearness of the first glass, and what lies before that is not tinted.
fn shadowTint(tints: texture_2d_array<f32>, linear: sampler, layer: u32, point: ShadowPoint) -> vec3f {
  let isBehind = any(textureGather(3, tints, linear, point.uv, layer) > vec4f(point.nearness));
  return select(vec3f(1.0), textureSampleLevel(tints, linear, point.uv, layer, 0.0).rgb, isBehind);
}
