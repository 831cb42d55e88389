// Bloom as a lens makes it: the picture is halved several times, and the halves are blended back up.
// There is no threshold, so only what is far brighter than white glows visibly, and nothing pops.

import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

// In texels: the taps' distances at which a point of light spreads round, not square.
const HALVING_REACH = 0.85;
const ENLARGING_REACH = 0.6;
// Keeps one infinite pixel from whiting out the picture.
const BRIGHTEST = 3000.0;

// Four bilinear taps around a point, `reach` texels out.
fn blurred(picture: texture_2d<f32>, uv: vec2f, reach: f32) -> vec3f {
  let step = reach / vec2f(textureDimensions(picture));
  return 0.25 * (textureSampleLevel(picture, linear, uv + step, 0.0).rgb
    + textureSampleLevel(picture, linear, uv - step, 0.0).rgb
    + textureSampleLevel(picture, linear, uv + step * vec2f(1.0, -1.0), 0.0).rgb
    + textureSampleLevel(picture, linear, uv + step * vec2f(-1.0, 1.0), 0.0).rgb);
}

@fragment
fn halve(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(min(blurred(source, point.uv, HALVING_REACH), vec3f(BRIGHTEST)), 1.0);
}

// The blend constant decides how much of the coarser level each one takes.
@fragment
fn enlarge(point: ScreenPoint) -> @location(0) vec4f {
  return vec4f(blurred(source, point.uv, ENLARGING_REACH), 1.0);
}
