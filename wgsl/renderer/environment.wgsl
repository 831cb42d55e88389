// Everything around a surface that lights it, wets it or veils it.

import package::flood::sample::floodTexel;
import package::flood::texel::floodLevels;
import package::grid::window::GridWindow;
import package::renderer::metered::Metered;
import package::renderer::shading::terms::Flash;
import package::shadows::shadow_map::ShadowFrame;
import package::sky::light::SkyLight;

struct Environment {
  // The strike's channel, relative to the view's origin, and its light.
  flashTop: vec3f,
  wetness: f32,
  flashFoot: vec3f,
  snowCover: f32,
  flash: vec3f,
  hazePerBlock: f32,
  // Seconds, wrapped at a whole number of ripples.
  rippleTime: f32,
  // 1 over the distance at which blocks have faded out.
  perHorizon: f32,
  // How far along a line of sight the air begins.
  airStart: f32,
}

// The light's window is the bounds and this many cells all round.
const HALO = 14;

// True in pipelines for frames with no flash, wet or snow. A software adapter pays even for branches that it does not take.
override IS_CALM = false;

@group(2) @binding(0) var<uniform> environment: Environment;
@group(2) @binding(1) var<uniform> sky: SkyLight;
@group(2) @binding(2) var<uniform> metered: Metered;
@group(2) @binding(3) var<uniform> lightWindow: GridWindow;
@group(2) @binding(4) var light: texture_3d<u32>;
@group(2) @binding(5) var<uniform> roofWindow: GridWindow;
@group(2) @binding(6) var roofs: texture_2d<i32>;
@group(2) @binding(7) var comparing: sampler_comparison;
@group(2) @binding(8) var<uniform> keyFrame: ShadowFrame;
@group(2) @binding(9) var keyShadows: texture_depth_2d;
@group(2) @binding(10) var<uniform> flashFrame: ShadowFrame;
@group(2) @binding(11) var flashShadows: texture_depth_2d;

fn isFlashing() -> bool {
  return !IS_CALM && any(environment.flash > vec3f());
}

fn isWetOrSnowy() -> bool {
  return !IS_CALM && environment.wetness + environment.snowCover > 0.0;
}

fn presentFlash() -> Flash {
  return Flash(environment.flashTop, environment.flashFoot, environment.flash);
}

// The flood's sky, red, green and blue in a cell, each from 0 to 15.
fn levelsIn(cell: vec3i) -> vec4f {
  return vec4f(floodLevels(floodTexel(light, lightWindow, cell)));
}
