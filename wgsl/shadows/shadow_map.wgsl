// Reads a ShadowMap.

struct ShadowFrame {
  toClip: mat4x4f,
  origin: vec3i,
  // The width of a texel in the world, where clip w is 1. It is 0 for a map that holds nothing.
  texelSize: f32,
}

// In texels: more than the filter reaches along a diagonal.
const SHADOW_LIFT = 1.7;
// Shadows fade out over this share of the way to the map's border, so that no line marks it.
const SHADOW_BORDER = 1.0 / 24.0;

// Clip space, with w, for a point given relative to `origin`. The point is lifted off its surface, or that would shade itself.
fn shadowPoint(frame: ShadowFrame, origin: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  let local = vec3f(origin - frame.origin) + position;
  let texel = frame.texelSize * max((frame.toClip * vec4f(local, 1.0)).w, 0.0);
  return frame.toClip * vec4f(local + normal * texel * SHADOW_LIFT, 1.0);
}

// From 0 in shadow to 1 in the light. Outside the map is light. `offset` is in texels.
fn shadowTap(map: texture_depth_2d, comparing: sampler_comparison, frame: ShadowFrame, point: vec4f, offset: vec2f) -> f32 {
  let projected = point.xyz / max(point.w, 1e-6);
  let uv = projected.xy * vec2f(0.5, -0.5) + 0.5 + offset / vec2f(textureDimensions(map));
  let inside = saturate((1.0 - max(abs(projected.x), abs(projected.y))) / SHADOW_BORDER) * f32(frame.texelSize > 0.0);
  return mix(1.0, textureSampleCompareLevel(map, comparing, uv, projected.z), inside);
}
