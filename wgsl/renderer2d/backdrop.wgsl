// Copies a game's unlit picture into the HDR scene.

import package::core::color::srgbToLinear;
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var linear: sampler;

// For a picture in plain 8 bits, such as a copy of a canvas.
override IS_ENCODED = false;

@fragment
fn copyBackdrop(point: ScreenPoint) -> @location(0) vec4f {
  let color = textureSampleLevel(picture, linear, point.uv, 0.0).rgb;
  return vec4f(select(color, srgbToLinear(color), IS_ENCODED), 1.0);
}
