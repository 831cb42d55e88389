// Everything around a surface that lights it, wets it or veils it.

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
  // 1 if the world has no block just below the bounds.
  hasNoFloor: f32,
}

// The light's window is the bounds and this many cells all round.
const HALO = 14;

// Keeps a place without any light from being a hole in the picture.
const LEAST_LIGHT = 0.0006;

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

// The share of a flash that the clouds and the air spread all round.
const FLASH_SPREAD = 0.07;

// Water scatters forward, so particles catch far more of a light than a wall would.
fn particleLight(origin: vec3i, position: vec3f) -> vec3f {
  let cell = origin + vec3i(floor(position));
  // Beyond the bounds no wall is drawn to hide a particle, so it shows only if the eye is in the open.
  let known = select(metered.eyeSky, 1.0, all(vec3u(cell - lightWindow.origin - HALO) < vec3u(lightWindow.size - 2 * HALO)));
  let brightness = floodBrightness(vec4f(floodLevels(floodTexel(light, lightWindow, cell)))) * known;
  return (1.5 * sky.above + 0.5 * sky.key + 0.3 * environment.flash) * brightness.x + 1.5 * LAMP_LIGHT * brightness.yzw;
}
