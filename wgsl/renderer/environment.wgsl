// Everything around a surface that lights it, wets it or veils it.

import package::flood::sample::floodTexel;
import package::flood::texel::floodLevels;
import package::grid::cells::TraceWindow;
import package::grid::window::GridWindow;
import package::renderer::metered::Metered;
import package::renderer::shading::terms::Flash;
import package::shadows::shadow_map::ShadowFrame;
import package::sky::light::SkyLight;

// Positions are relative to the view's origin.
struct Environment {
  // The inverse of the view's `toClip`.
  fromClip: mat4x4f,
  // The strike's channel, and its light.
  flashTop: vec3f,
  wetness: f32,
  flashFoot: vec3f,
  snowCover: f32,
  flash: vec3f,
  hazePerBlock: f32,
  // Blocks a second along x and z.
  wind: vec2f,
  // Seconds, wrapped at TIME_PERIOD.
  time: f32,
  // 1 over the distance at which blocks have faded out.
  perHorizon: f32,
  // How far from their centre each of the sun's cascades serves.
  cascadeReaches: vec4f,
  // That centre: the eye, or what stands in for an orthographic camera's.
  focus: vec3f,
  // The bits of the terms that this frame has.
  terms: u32,
  // Of the water that the eye is in.
  eyeWater: vec4f,
  // How far along a line of sight the air begins.
  airStart: f32,
  // Moving lights come in groups of 128.
  lightGroups: u32,
  ambient: vec3f,
  fog: vec3f,
  // 1 over the distance at which the fog hides everything.
  perFogDistance: f32,
}

struct MovingLight {
  position: vec3f,
  range: f32,
  color: vec3f,
  radius: f32,
  // Among the models' boxes: those in its range.
  firstBox: u32,
  endBox: u32,
  // 0, or for a held light how many times as far from the eye the hand holds it.
  heldStretch: f32,
}

struct ModelBox {
  centre: vec3f,
  // In a light's list, the radius of the ball that holds it. In a square's, how far from it the dark reaches.
  reach: f32,
  // Two of its axes.
  x: vec3f,
  // In a light's list, its distance from that light.
  nearest: f32,
  y: vec3f,
  opacity: f32,
  half: vec3f,
}

// The ground around the view's origin is cut into this many squares each way, of this many blocks.
const CONTACT_SIDE = 64u;
const CONTACT_SQUARE = 2.0;
// The same for the models that may shade a lamp.
const LAMP_SIDE = 8u;
const LAMP_SQUARE = 16.0;

// All that moves by itself repeats after this many seconds.
const TIME_PERIOD = 4096.0;
// The frame after the cascades is the strike's.
const CASCADES = 4u;
const LIGHT_ROWS = 256u;

// The light's window is the bounds and this many cells all round.
const HALO = 14;

const KEY_TERM = 1u;
// Glass colours the key light.
const TINT_TERM = 2u;
const FLASH_TERM = 4u;
const WEATHERED_TERM = 8u;
const SHEEN_TERM = 16u;
const MOVING_LIGHTS_TERM = 32u;
const UNDERWATER_TERM = 64u;
const HAZE_TERM = 128u;
const HORIZON_TERM = 256u;
// Soft edges on the sun's shadow, a shadow for strikes, and traced mirror images in wet ground.
const FINE_DETAIL_TERM = 512u;
const BOUNCED_TERM = 1024u;
// Models darken the ground under them.
const CONTACT_TERM = 2048u;
// Water may lie before what is seen through.
const WATER_TERM = 0x1000u;
// The sun shines through water.
const CAUSTICS_TERM = 0x2000u;
// What solid things mirror is traced, and what glass does.
const MIRRORS_TERM = 0x4000u;
const GLASS_MIRRORS_TERM = 0x8000u;
// `sky` is then all black.
const NO_SKY_TERM = 0x10000u;
const AMBIENT_TERM = 0x20000u;
const FOG_TERM = 0x40000u;
// In bounced light, small lamps are traced for each pixel.
const SHARP_LAMPS_TERM = 0x80000u;
// More moving lights may reach a point than it casts rays to.
const CROWD_TERM = 0x100000u;
// The frame is a sample of a still, and the sun has a size.
const PENUMBRA_TERM = 0x400000u;
// With this bit, a pipeline has the code of its other terms, and asks the frame which are on.
const ASKS_FRAME = 0x800000u;
const ANY_TERMS = 0xffffffu;

// A pipeline for one set of terms is rid of the others' code. A GPU gains registers, and a software adapter pays even for
// branches that it does not take.
override TERMS = ANY_TERMS;

@group(2) @binding(0) var<uniform> environment: Environment;
@group(2) @binding(1) var<uniform> sky: SkyLight;
@group(2) @binding(2) var<uniform> metered: Metered;
@group(2) @binding(3) var<uniform> lightWindow: GridWindow;
@group(2) @binding(4) var light: texture_3d<u32>;
@group(2) @binding(5) var<uniform> roofWindow: GridWindow;
@group(2) @binding(6) var roofs: texture_2d<i32>;
@group(2) @binding(7) var comparing: sampler_comparison;
@group(2) @binding(8) var<uniform> shadowFrames: array<ShadowFrame, 5>;
@group(2) @binding(9) var shadowDepths: texture_depth_2d_array;
@group(2) @binding(10) var shadowTints: texture_2d_array<f32>;
@group(2) @binding(11) var tintSampler: sampler;
@group(2) @binding(12) var<storage, read> movingLights: array<MovingLight>;
// For each axis, a row for each cell along it, wrapping round: a bit for each light whose box spans that cell.
@group(2) @binding(13) var<storage, read> lightMasks: array<vec4u>;
@group(2) @binding(14) var bounceIndex: texture_2d<u32>;
@group(2) @binding(15) var bounceLight: texture_2d<u32>;
@group(2) @binding(16) var<uniform> traceWindow: TraceWindow;
@group(2) @binding(17) var bricks: texture_3d<u32>;
@group(2) @binding(18) var blockIds: texture_3d<u32>;
@group(2) @binding(19) var optics: texture_2d<u32>;
@group(2) @binding(20) var<storage, read> modelBoxes: array<ModelBox>;
// For each square of contact and then for each of lamps, four to an element: its run of `modelBoxes`.
@group(2) @binding(21) var<uniform> boxRuns: array<vec4u, 1040>;
// As water_front.wgsl reads it. All 0 in a picture without water.
@group(2) @binding(22) var waterFront: texture_2d<u32>;

fn has(terms: u32) -> bool {
  return (TERMS & terms & select(ANY_TERMS, environment.terms, (TERMS & ASKS_FRAME) != 0u)) != 0u;
}

fn presentFlash() -> Flash {
  return Flash(environment.flashTop, environment.flashFoot, environment.flash);
}

// The flood's sky, red, green and blue in a cell, each from 0 to 15.
fn levelsIn(cell: vec3i) -> vec4f {
  return vec4f(floodLevels(floodTexel(light, lightWindow, cell)));
}

// Whether a cell is among those that are drawn.
fn isInBounds(cell: vec3i) -> bool {
  return all(vec3u(cell - lightWindow.origin - HALO) < vec3u(lightWindow.size - 2 * HALO));
}
