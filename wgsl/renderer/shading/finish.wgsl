// What blocks and models have alike besides a colour: glow, sheen, and the weather on them.

import package::gpu::view::{sightTo, view};
import package::grid::roofs::roofHeight;
import package::renderer::environment::{environment, metered, roofs, roofWindow};
import package::renderer::shading::surface::{Surface, withSheen};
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
const WET_ROUGHNESS = 0.4;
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

// Adds sheen and weather. `exposed` is 1 under the open sky, and `snowLine` how much snow can settle there.
fn finished(bare: Surface, roughness: f32, metal: f32, exposed: f32, snowLine: f32) -> Surface {
  let wetness = environment.wetness * exposed;
  let snow = environment.snowCover * exposed * snowLine;
  var surface = bare;
  surface.albedo = mix(bare.albedo * (1.0 - WET_DARKENING * wetness), SNOW_ALBEDO, snow);
  let wetted = mix(roughness, min(roughness, WET_ROUGHNESS), wetness * saturate(bare.normal.y));
  if wetted < 1.0 || metal > 0.0 {
    return withSheen(surface, bare.normal, sightTo(bare.position).direction, mix(wetted, 1.0, snow), metal * (1.0 - snow));
  }
  return surface;
}
