// The fog behind everything: before the sky, or in its place.

import package::gpu::fullscreen::{coverScreen, ScreenPoint};
import package::gpu::view::sightTo;
import package::renderer::environment::environment;
import package::renderer::shading::fog::{fogColor, fogShareOfSky};

// Any nearness gives a pixel's direction, and one that is far off gives it exactly.
const FAR_OFF = 1e-3;

@fragment
fn shadeBackdrop(point: ScreenPoint) -> @location(0) vec4f {
  let seen = environment.fromClip * vec4f((point.uv - 0.5) * vec2f(2.0, -2.0), FAR_OFF, 1.0);
  return vec4f(fogColor(), 1.0) * fogShareOfSky(sightTo(seen.xyz / seen.w).direction);
}
