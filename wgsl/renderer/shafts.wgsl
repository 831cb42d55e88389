// Light that the air scatters towards the eye: shafts of sunlight, and the glow around lamps. It is marched at half the
// picture's size. Each pixel of a 4×4 tile starts its steps elsewhere, and a blur over just that tile leaves no pattern.

import package::flood::sample::{floodBrightness, floodSample};
import package::gpu::fullscreen::{coverScreen, ScreenPoint};
import package::gpu::view::{sightTo, view};
import package::renderer::environment::{CASCADES, comparing, environment, has, KEY_TERM, levelsIn, light, lightWindow, MOVING_LIGHTS_TERM, shadowDepths, shadowFrames, shadowTints, sky, TINT_TERM, tintSampler};
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::LAMP_LIGHT;
import package::shadows::shadow_map::{shadowPoint, shadowTap, shadowTint};

override GLOWS = true;

struct Air {
  // The share of a beam that a block of air scatters: in the open, and under any cover, where dust hangs.
  openDensity: f32,
  coveredDensity: f32,
  // The same for lamps, in the open.
  glowDensity: f32,
}

@group(1) @binding(0) var<uniform> air: Air;
@group(1) @binding(1) var sceneDepth: texture_depth_2d;
// What the pass before left, with the distance that it is for in alpha.
@group(1) @binding(2) var marched: texture_2d<f32>;

const AIR_STEPS = 12u;
// In blocks. The haze of air.wgsl stands for what lies beyond.
const AIR_REACH = 64.0;
// How much of the light goes on nearly straight, and how nearly.
const FORWARD_SHARE = 0.45;
const FORWARD_BIAS = 0.6;
// The levels of the sky's light between which cover ends.
const COVER_LEVELS = vec2f(11.0, 15.0);
// The flood falls off more slowly than a halo should, so its brightness is squared, and this makes up for that.
const HALO_GAIN = 3.0;
const MOTE_SHARE = 0.25;
// A neighbour counts half if its distance differs by this share.
const DEPTH_TOLERANCE = 0.04;

fn positionSeen(pixel: vec2u) -> vec3f {
  let at = min(pixel, textureDimensions(sceneDepth) - 1u);
  let across = ((vec2f(at) + 0.5) / view.size - 0.5) * vec2f(2.0, -2.0);
  let point = environment.fromClip * vec4f(across, max(textureLoad(sceneDepth, at, 0), 1e-6), 1.0);
  return point.xyz / point.w;
}

fn sunInAir(position: vec3f) -> vec3f {
  let passed = vec4f(distance(position, environment.cascadeCentre)) > environment.cascadeReaches;
  let frame = shadowFrames[min(dot(vec4u(passed), vec4u(1u)), CASCADES - 1u)];
  let point = shadowPoint(frame, view.origin, position, vec3f());
  var visibility = vec3f(shadowTap(shadowDepths, comparing, frame.layer, point));
  if has(TINT_TERM) && frame.isTinted == 1u {
    visibility *= shadowTint(shadowTints, tintSampler, frame.layer, point);
  }
  return mix(vec3f(1.0), visibility, point.inside);
}

fn lampsInAir(position: vec3f) -> vec3f {
  let lamps = floodBrightness(floodSample(light, lightWindow, view.origin, position)).yzw;
  var mote = mattSurface(position, vec3f(), vec3f(1.0));
  mote.catches = vec3f(0.0, 1.0, 0.0);
  var sum = lamps * max(lamps.r, max(lamps.g, lamps.b)) * HALO_GAIN * LAMP_LIGHT;
  if has(MOVING_LIGHTS_TERM) {
    sum += movingLightsTerm(mote, view.origin)[0];
  }
  return sum * MOTE_SHARE;
}

// Its mean over all directions is a quarter, as for a mote.
fn phaseOf(cosine: f32) -> f32 {
  let base = 1.0 + FORWARD_BIAS * (FORWARD_BIAS - 2.0 * cosine);
  return MOTE_SHARE * mix(1.0, (1.0 - FORWARD_BIAS * FORWARD_BIAS) / (base * sqrt(base)), FORWARD_SHARE);
}

@fragment
fn marchAir(point: ScreenPoint) -> @location(0) vec4f {
  let pixel = vec2u(point.pixel.xy);
  let sight = sightTo(positionSeen(2u * pixel));
  let reach = min(sight.away, AIR_REACH);
  let start = (f32((pixel.x * 4u + pixel.y * 9u) % 16u) + 0.5) / 16.0;
  let sunlight = sky.key * phaseOf(dot(sight.direction, sky.keyDirection));
  var sum = vec3f();
  for (var count = 0u; count < AIR_STEPS; count++) {
    // Steps grow with their distance, as what they show shrinks.
    let along = (f32(count) + start) / f32(AIR_STEPS);
    let position = view.eye + sight.direction * reach * along * (0.5 + 0.5 * along);
    let levels = levelsIn(view.origin + vec3i(floor(position)));
    var scattered = vec3f();
    if has(KEY_TERM) && levels.x > 0.0 {
      scattered = sunlight * sunInAir(position) * mix(air.coveredDensity, air.openDensity, saturate((levels.x - COVER_LEVELS.x) / (COVER_LEVELS.y - COVER_LEVELS.x)));
    }
    if GLOWS && levels.x > 0.0 {
      scattered += lampsInAir(position) * air.glowDensity * opennessAt(levels.x);
    }
    sum += scattered * reach * (0.5 + along) / f32(AIR_STEPS);
  }
  return vec4f(sum, reach);
}

// The colour of a marched texel and 1, weighted by how well it stands for something this far away.
fn marchedFor(texel: vec2i, away: f32) -> vec4f {
  let found = textureLoad(marched, clamp(texel, vec2i(), vec2i(textureDimensions(marched)) - 1), 0);
  let off = (found.a - away) / (DEPTH_TOLERANCE * away);
  return vec4f(found.rgb, 1.0) / (1.0 + off * off * off * off);
}

@fragment
fn blurAir(point: ScreenPoint) -> @location(0) vec4f {
  let texel = vec2i(point.pixel.xy);
  let away = textureLoad(marched, texel, 0).a;
  var sum = vec4f();
  for (var tap = 0; tap < 16; tap++) {
    sum += marchedFor(texel + vec2i(tap & 3, tap >> 2u) - 2, away);
  }
  return vec4f(sum.rgb / sum.a, away);
}

@fragment
fn addAir(point: ScreenPoint) -> @location(0) vec4f {
  let away = min(sightTo(positionSeen(vec2u(point.pixel.xy))).away, AIR_REACH);
  // The blur's middle is half a texel before its own.
  let at = 0.5 * point.pixel.xy + 0.25;
  let texel = vec2i(floor(at));
  let low = mix(marchedFor(texel, away), marchedFor(texel + vec2i(1, 0), away), fract(at.x));
  let sum = mix(low, mix(marchedFor(texel + vec2i(0, 1), away), marchedFor(texel + 1, away), fract(at.x)), fract(at.y));
  return vec4f(sum.rgb / max(sum.a, 1e-20), 0.0);
}
