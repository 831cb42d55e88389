// What a line of sight meets that is no block: the sky and bolts. things.wgsl has the rest.

import package::gpu::view::view;
import package::renderer::environment::{environment, FLASH_TERM, FOG_TERM, has, NO_SKY_TERM, sky};
import package::renderer::opaque_scene::{nearnessAt, opaqueSampler, pictureAt};
import package::renderer::screen::onScreen;
import package::renderer::shading::fog::{fogColor, fogShareOfSky};
import package::sky::sky_map::{groundShare, groundUnder, skyMapCoordinates};

// Lightning alone, which is not in the picture yet. Black in a frame without any.
@group(3) @binding(9) var bolts: texture_2d<f32>;
@group(3) @binding(10) var skyMap: texture_2d<f32>;

// What comes from the picture fades over this share of it at its border.
const PICTURE_BORDER = 0.06;
// The sun's disc has its own glint.
const BRIGHTEST_SKY = 6.0;

fn borderShare(screen: vec4f) -> f32 {
  let margins = min(screen.xy, 1.0 - screen.xy) / PICTURE_BORDER;
  return saturate(min(margins.x, margins.y)) * f32(screen.w > 0.0);
}

// Four taps, or the edges of clouds would show its texels.
fn smoothSkyMap(uv: vec2f) -> vec3f {
  let step = 0.5 / vec2f(textureDimensions(skyMap));
  var sum = vec3f();
  for (var tap = 0u; tap < 4u; tap++) {
    sum += textureSampleLevel(skyMap, opaqueSampler, uv + step * (2.0 * vec2f(vec2u(tap & 1u, tap >> 1u)) - 1.0), 0.0).rgb;
  }
  return 0.25 * sum;
}

// The picture has the sky in finer detail than its map, and the stars.
fn skyAlong(direction: vec3f) -> vec3f {
  var mapped = vec3f();
  if !has(NO_SKY_TERM) {
    let above = smoothSkyMap(skyMapCoordinates(direction));
    mapped = mix(above, groundUnder(sky, direction), groundShare(direction));
  }
  if has(FOG_TERM) {
    mapped = mix(mapped, fogColor(), fogShareOfSky(direction));
  }
  let screen = onScreen(direction, 0.0);
  // Unfiltered, so that it takes in no edge of a thing. A transparent picture has no sky.
  let middle = (floor(screen.xy * view.size) + 0.5) / view.size;
  let shown = pictureAt(middle);
  let isSky = nearnessAt(middle) == 0.0 && view.isParallel == 0u;
  return mix(mapped, min(shown.rgb, vec3f(BRIGHTEST_SKY)), saturate(shown.a) * borderShare(screen) * f32(isSky));
}

// A bolt has no depth in the picture, so it is looked for as far off as its strike. It shows if that is within `farthest`.
fn boltsAlong(start: vec3f, direction: vec3f, farthest: f32) -> vec3f {
  let away = distance(start.xz, environment.flashFoot.xz) / max(length(direction.xz), 1e-3);
  if has(FLASH_TERM) && away > farthest {
    return vec3f();
  }
  let screen = select(onScreen(direction, 0.0), onScreen(start + direction * away, 1.0), has(FLASH_TERM));
  return textureSampleLevel(bolts, opaqueSampler, screen.xy, 0.0).rgb * borderShare(screen);
}
