// Bloom as a lens makes it: the picture is halved several times, and the halves are blended back up.
// There is no threshold, so only what is far brighter than white glows visibly, and nothing pops.

import package::core::color::isFinite;
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

// In texels: the taps' distances at which a point of light spreads round, not square.
const HALVING_REACH = 0.85;
const ENLARGING_REACH = 0.6;
// Keeps one very bright pixel from whiting out the picture.
const BRIGHTEST = 3000.0;

// A bilinear tap and 1, or nothing if it touches a pixel that is NaN or infinite.
fn tap(uv: vec2f) -> vec4f {
  let color = textureSampleLevel(source, linear, uv, 0.0).rgb;
  return select(vec4f(), vec4f(color, 1.0), isFinite(color));
}

// The mean of four taps around a point, `reach` texels out.
fn blurred(uv: vec2f, reach: f32) -> vec3f {
  let step = reach / vec2f(textureDimensions(source));
  let sum = tap(uv + step) + tap(uv - step) + tap(uv + step * vec2f(1.0, -1.0)) + tap(uv + step * vec2f(-1.0, 1.0));
  return sum.rgb / max(sum.a, 1.0);
}

@fragment
fn halve(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(clamp(blurred(point.uv, HALVING_REACH), vec3f(), vec3f(BRIGHTEST)), 1.0);
}

// The blend constant decides how much of the coarser level each one takes.
@fragment
fn enlarge(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(blurred(point.uv, ENLARGING_REACH), 1.0);
}
