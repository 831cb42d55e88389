// The light as a picture for an engine's multiply blend, which scales the scene by `rgb + 1 - alpha`.

import package::core::color::dither;
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var<uniform> uvScale: vec2f;
@group(0) @binding(1) var light: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;

@fragment
fn paintLayer(point: ScreenPoint) -> @location(0) vec4f {
  let color = textureSampleLevel(light, linear, point.uv * uvScale, 0.0).rgb;
  let factor = pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.2)) + dither(point.pixel.xy);
  // Light beyond 1 goes into the alpha, as far as all three channels can give it up.
  let spare = saturate(min(max(factor.r, max(factor.g, factor.b)) - 1.0, min(factor.r, min(factor.g, factor.b))));
  return vec4f(factor - spare, 1.0 - spare);
}
