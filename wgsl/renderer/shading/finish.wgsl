// What blocks and models have alike besides a colour: glow, sheen, and the weather on them.

import package::gpu::view::view;
import package::grid::roofs::roofHeight;
import package::renderer::environment::{environment, FINE_DETAIL_TERM, has, metered, MIRRORS_TERM, roofs, roofWindow};
import package::renderer::shading::surface::{COMMON_IOR, MATT_ROUGHNESS, Surface, tracedShare, withSheen};
import package::renderer::shading::terms::LAMP_LIGHT;

// An emitter's own brightness, relative to the light that it gives.
const GLOW = 2.0;
// The eye forgives a window that outshines the night, but not one that has lost its colour. Past this exposure, glow dims.
const MOST_GLOW_EXPOSURE = 2.4;
// Above 0, so that the glow is a multiple of the albedo, and a GPU holds one colour for both.
const LEAST_REFLECTED = 1.0 / 256.0;
// Only an emitter's bright texels glow, so a lantern keeps its dark frame. The glow sets in between these values.
const GLOWING_TEXELS = vec2f(0.2, 0.7);

// Water fills a surface's pores, and leaves a broken film on its top.
const WET_DARKENING = 0.3;
const WET_ROUGHNESS = 0.24;
// In blocks: what wet ground mirrors is traced up to the first distance, and guessed past the second.
const WET_TRACED_NEAR = 28.0;
const WET_TRACED_FAR = 40.0;
// In blocks below its column's roof: a little less than one, which takes in the sides of the topmost block.
const EXPOSED_DEPTH = 0.91;
// A little blue, and darker than real snow, which would burn out at noon.
const SNOW_ALBEDO = vec3f(0.78, 0.8, 0.84);

// How brightly a texel of an emitter of level 15 glows.
fn glowingShare(texel: vec3f) -> f32 {
  return smoothstep(GLOWING_TEXELS.x, GLOWING_TEXELS.y, max(texel.r, max(texel.g, texel.b)));
}

// `glow` is 1 for an emitter of level 15. What glows reflects that much less, or its own light would burn it out.
fn glowing(bare: Surface, glow: f32) -> Surface {
  let reflected = max(1.0 - glow, LEAST_REFLECTED);
  var surface = bare;
  surface.albedo *= reflected;
  surface.glow = surface.albedo * (glow / reflected * GLOW * LAMP_LIGHT * min(1.0, MOST_GLOW_EXPOSURE / metered.exposure));
  return surface;
}

// Whether rain and snow fall on a point at this height in a column of the world.
fn isUnderOpenSky(column: vec2i, height: f32) -> bool {
  return height + EXPOSED_DEPTH > roofHeight(roofs, roofWindow, column, view.origin.y);
}

struct Finish {
  roughness: f32,
  metal: f32,
  // 1 under the open sky.
  exposed: f32,
  // How much of a film of water can lie there, and how much snow can settle.
  film: f32,
  snowLine: f32,
}

// Adds sheen and weather. `sight` is the direction from the eye.
fn finished(bare: Surface, finish: Finish, sight: vec3f) -> Surface {
  let wetness = environment.wetness * finish.exposed;
  let snow = environment.snowCover * finish.exposed * finish.snowLine;
  var surface = bare;
  surface.albedo = mix(bare.albedo * (1.0 - WET_DARKENING * wetness), SNOW_ALBEDO, snow);
  let wetted = mix(finish.roughness, min(finish.roughness, WET_ROUGHNESS), wetness * finish.film);
  if wetted < 1.0 || finish.metal > 0.0 {
    return withSheen(surface, bare.normal, sight, mix(wetted, 1.0, snow), finish.metal * (1.0 - snow), COMMON_IOR);
  }
  return surface;
}

// Whether this frame traces what wet ground mirrors.
fn tracesWetGround() -> bool {
  return has(FINE_DETAIL_TERM) && environment.wetness > 0.0;
}

// Leaves the mirror image of a solid surface to be traced and added later, if this frame does so. `roughness` is its own, when dry.
fn awaitingMirror(surface: Surface, roughness: f32, isGround: bool) -> Surface {
  var awaiting = surface;
  if has(MIRRORS_TERM) {
    let nearness = 1.0 - smoothstep(WET_TRACED_NEAR, WET_TRACED_FAR, distance(surface.position, environment.focus));
    let asGround = nearness * f32(isGround && tracesWetGround());
    awaiting.mirrorKnown = tracedShare(surface.roughness) * select(asGround, 1.0, roughness < MATT_ROUGHNESS);
  }
  return awaiting;
}
