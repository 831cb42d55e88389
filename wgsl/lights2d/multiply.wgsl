// Multiplies what a pass has drawn by the light.

import package::core::color::{dither, TARGET_ENCODING};
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

// The part of the light texture that the picture covers.
@group(0) @binding(0) var<uniform> uvScale: vec2f;
@group(0) @binding(1) var light: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

// The blend doubles this, which lets a target that clamps to 1 be brightened too.
@fragment
fn multiplyLight(point: ScreenPoint) -> @location(0) vec4f {
  let color = textureSampleLevel(light, linear, point.uv * uvScale, 0.0).rgb;
  return vec4f(0.5 * select(color, pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.2)) + dither(point.pixel.xy) * 2.0, TARGET_ENCODING == 1u), 1.0);
}
