// The light as a picture for an engine's multiply blend, which scales the scene by `rgb + 1 - alpha`.

import package::core::color::dither;
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var<uniform> uvScale: vec2f;
@group(0) @binding(1) var light: texture_2d<f32>;
@group(0) @binding(2) var linear: sampler;
// Both are premultiplied. The sprites' light is linear, and the weather is in sRGB.
@group(0) @binding(3) var spriteLight: texture_2d<f32>;
@group(0) @binding(4) var weather: texture_2d<f32>;

// A multiply blend cannot cover the scene, so weather in this picture takes that to be of this grey.
const SCENE_GREY = 0.5;

@fragment
fn paintLayer(point: ScreenPoint) -> @location(0) vec4f {
  let own = textureSampleLevel(spriteLight, linear, point.uv, 0.0);
  let color = textureSampleLevel(light, linear, point.uv * uvScale, 0.0).rgb * (1.0 - own.a) + own.rgb;
  let falling = textureSampleLevel(weather, linear, point.uv, 0.0);
  let encoded = pow(max(color, vec3f(1e-9)), vec3f(1.0 / 2.2)) + dither(point.pixel.xy);
  let factor = encoded * (1.0 - falling.a) + falling.rgb / SCENE_GREY;
  // Light beyond 1 goes into the alpha, as far as all three channels can give it up.
  let spare = saturate(min(max(factor.r, max(factor.g, factor.b)) - 1.0, min(factor.r, min(factor.g, factor.b))));
  return vec4f(factor - spare, 1.0 - spare);
}

// The weather for a plain blend. A canvas may drop colour that is above its alpha, which added bolts have.
@fragment
fn paintOverlay(point: ScreenPoint) -> @location(0) vec4f {
  let falling = textureSampleLevel(weather, linear, point.uv, 0.0);
  return vec4f(falling.rgb, max(max(falling.r, falling.g), max(falling.b, falling.a)));
}
