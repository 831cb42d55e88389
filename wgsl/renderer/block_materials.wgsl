// From a point on a block to its Surface.

import package::gpu::view::{sightTo, view};
import package::grid::roofs::roofHeight;
import package::renderer::block_point::{BlockPoint, cellInFrontOf, faceOf, inFrontOf};
import package::renderer::environment::{environment, isWetOrSnowy, metered, roofs, roofWindow};
import package::renderer::palette::samplePicture;
import package::renderer::quads::{faceNormal, QUAD_CUT};
import package::renderer::shading::surface::{mattSurface, Surface, withSheen};
import package::renderer::shading::terms::LAMP_LIGHT;

// An emitter's own brightness, relative to the light that it gives.
const GLOW = 1.7;
// The eye forgives a window that outshines the night, but not one that has lost its colour. Past this exposure, glow dims.
const MOST_GLOW_EXPOSURE = 1.9;
// Only an emitter's bright texels glow, so a lantern keeps its dark frame. The glow sets in between these values.
const GLOWING_TEXELS = vec2f(0.2, 0.7);

// Water fills a surface's pores, and leaves a broken film on its top.
const WET_DARKENING = 0.3;
const WET_GLOSS = 0.55;
// In blocks below its column's roof: a little less than one, which takes in the sides of the topmost block.
const EXPOSED_DEPTH = 0.91;

// A little blue, and darker than real snow, which would burn out at noon.
const SNOW_ALBEDO = vec3f(0.78, 0.8, 0.84);
// Snow hangs over a block's sides in this many tongues, which end between these heights. Below them is a dusting.
const SNOW_TONGUES = 8.0;
const SNOW_FRINGE = vec2f(0.55, 0.8);
const SNOW_DUSTING = 0.12;
const GOLDEN_FRACTION = 0.618;

// Four waves, with whole numbers of periods in this many blocks and seconds, so that neither wrap shows.
const RIPPLE_PERIOD = 16;
const RIPPLES_ALONG_X = vec4f(5.0, -4.0, 11.0, 3.0);
const RIPPLES_ALONG_Z = vec4f(3.0, 7.0, -6.0, 17.0);
const RIPPLES_IN_TIME = vec4f(4.0, 5.0, 6.0, 8.0);
// Each tilts the surface along its own direction, the shorter ones less.
const RIPPLE_TILTS = mat4x2f(0.099, 0.055, -0.055, 0.099, 0.055, -0.033, 0.011, 0.055);

fn bareSurface(point: BlockPoint) -> Surface {
  let texel = samplePicture(point.uv, point.picture);
  let position = vec3f(point.meshOrigin - view.origin) + point.local;
  var surface = mattSurface(position, faceNormal(faceOf(point)), texel.rgb * point.color.rgb * point.color.a);
  let glowing = smoothstep(GLOWING_TEXELS.x, GLOWING_TEXELS.y, max(texel.r, max(texel.g, texel.b)));
  surface.glow = surface.albedo * (point.glow * glowing * GLOW * LAMP_LIGHT * min(1.0, MOST_GLOW_EXPOSURE / metered.exposure));
  surface.alpha = texel.a * point.color.a;
  return surface;
}

// 1 where rain and snow fall on a point, else 0.
fn exposureToWeather(point: BlockPoint, surface: Surface) -> f32 {
  let roof = roofHeight(roofs, roofWindow, cellInFrontOf(point).xz, view.origin.y);
  return f32(surface.position.y + EXPOSED_DEPTH > roof && (point.bits & QUAD_CUT) == 0u);
}

// 1 on top faces, and on a ragged fringe at the top of each side.
fn snowLine(point: BlockPoint, normal: vec3f) -> f32 {
  let fringe = mix(SNOW_FRINGE.x, SNOW_FRINGE.y, fract(floor(point.uv.x * SNOW_TONGUES) * GOLDEN_FRACTION));
  return select(select(SNOW_DUSTING, 1.0, fract(inFrontOf(point).y) > fringe), f32(normal.y > 0.0), normal.y != 0.0);
}

fn rippled(surface: Surface) -> vec3f {
  let at = surface.position.xz + vec2f(view.origin.xz & vec2i(RIPPLE_PERIOD - 1));
  let phases = (at.x * RIPPLES_ALONG_X + at.y * RIPPLES_ALONG_Z + environment.rippleTime * RIPPLES_IN_TIME) / RIPPLE_PERIOD;
  let saw = 2.0 * fract(phases) - 1.0;
  let slope = RIPPLE_TILTS * (saw * (1.0 - abs(saw)));
  return normalize(surface.normal + vec3f(slope.x, 0.0, slope.y) * saturate(surface.normal.y));
}

fn opaqueMaterial(point: BlockPoint) -> Surface {
  var surface = bareSurface(point);
  surface.alpha = 1.0;
  if isWetOrSnowy() {
    let exposed = exposureToWeather(point, surface);
    let wetness = environment.wetness * exposed;
    // A lamp melts its snow.
    let snow = environment.snowCover * exposed * f32(point.glow == 0.0) * snowLine(point, surface.normal);
    surface.albedo = mix(surface.albedo * (1.0 - WET_DARKENING * wetness), SNOW_ALBEDO, snow);
    let gloss = wetness * WET_GLOSS * saturate(surface.normal.y) * (1.0 - snow);
    surface = withSheen(surface, surface.normal, sightTo(surface.position).direction, 1.0 - gloss);
  }
  return surface;
}

fn translucentMaterial(point: BlockPoint) -> Surface {
  var surface = bareSurface(point);
  if isWetOrSnowy() {
    surface.albedo *= 1.0 - WET_DARKENING * environment.wetness * exposureToWeather(point, surface);
  }
  return withSheen(surface, rippled(surface), sightTo(surface.position).direction, 0.0);
}
