// Light that the air scatters towards the eye: shafts of sunlight, and the glow around lamps. It is marched at half the
// picture's size. Each pixel of a 4×4 tile starts its steps elsewhere, and a blur over just that tile leaves no pattern.

import package::flood::sample::{floodBrightness, floodSample};
import package::gpu::fullscreen::{coverScreen, ScreenPoint};
import package::gpu::view::{sightTo, view};
import package::renderer::environment::{environment, FOG_TERM, has, KEY_TERM, levelsIn, light, lightWindow, MOVING_LIGHTS_TERM, sky};
import package::renderer::shading::fog::fogShare;
import package::renderer::shading::model_boxes::IN_AIR;
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::scene_light::quickKeyVisibility;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{LAMP_LIGHT, MOTE_BEAM_SHARE};
import package::renderer::water_front::waterNearness;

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

// Steps lie at the same distances whatever ends the ray, or the shape of what is behind a veil would show in it. They
// grow evenly from the eye, as what they show shrinks: each ends at (distance + AIR_NEAR) times a constant.
const AIR_STEPS = 12u;
const AIR_NEAR = 2.0;
const AIR_TILE = 16.0;
// In blocks. The haze of air.wgsl stands for what lies beyond.
const AIR_REACH = 64.0;
// How much of the light goes on nearly straight, and how nearly.
const FORWARD_SHARE = 0.45;
const FORWARD_BIAS = 0.6;
// The levels of the sky's light between which cover ends.
const COVER_LEVELS = vec2f(11.0, 15.0);
// The flood falls off more slowly than a halo should, so its brightness is squared, and this makes up for that.
const HALO_GAIN = 3.0;
// A neighbour counts half if its distance differs by this share, beyond what the surface's slope explains.
const DEPTH_TOLERANCE = 0.04;

fn positionSeen(pixel: vec2u) -> vec3f {
  let at = min(pixel, textureDimensions(sceneDepth) - 1u);
  let across = ((vec2f(at) + 0.5) / view.size - 0.5) * vec2f(2.0, -2.0);
  // Air ends at water.
  let nearness = max(textureLoad(sceneDepth, at, 0), waterNearness(vec2f(at)));
  let point = environment.fromClip * vec4f(across, max(nearness, 1e-6), 1.0);
  return point.xyz / point.w;
}

// The share of the sun's light that a block of air scatters here.
fn sunlitDensity(position: vec3f, skyLevel: f32) -> vec3f {
  if skyLevel == 0.0 {
    return vec3f();
  }
  let openness = saturate((skyLevel - COVER_LEVELS.x) / (COVER_LEVELS.y - COVER_LEVELS.x));
  return quickKeyVisibility(position, vec3f()) * mix(air.coveredDensity, air.openDensity, openness);
}

fn lampsInAir(position: vec3f) -> vec3f {
  let lamps = floodBrightness(floodSample(light, lightWindow, view.origin, position)).yzw;
  var mote = mattSurface(position, vec3f(), vec3f(1.0));
  mote.catches = vec3f(0.0, 1.0, 0.0);
  var sum = lamps * max(lamps.r, max(lamps.g, lamps.b)) * HALO_GAIN * LAMP_LIGHT;
  if has(MOVING_LIGHTS_TERM) {
    sum += movingLightsTerm(mote, view.origin, IN_AIR)[0];
  }
  return sum * MOTE_BEAM_SHARE;
}

// Its mean over all directions is a quarter, as for a mote.
fn phaseOf(cosine: f32) -> f32 {
  let base = 1.0 + FORWARD_BIAS * (FORWARD_BIAS - 2.0 * cosine);
  return MOTE_BEAM_SHARE * mix(1.0, (1.0 - FORWARD_BIAS * FORWARD_BIAS) / (base * sqrt(base)), FORWARD_SHARE);
}

// From 0 to 15. Numbers that follow each other lie far apart in the tile.
fn bayerIndex(pixel: vec2u) -> u32 {
  let bits = vec2u(pixel.x ^ pixel.y, pixel.y);
  return dot(bits & vec2u(1u), vec2u(8u, 4u)) + dot((bits >> vec2u(1u)) & vec2u(1u), vec2u(2u, 1u));
}

@fragment
fn marchAir(point: ScreenPoint) -> @location(0) vec4f {
  let pixel = vec2u(point.pixel.xy);
  let sight = sightTo(positionSeen(2u * pixel));
  let reach = min(sight.away, AIR_REACH);
  let phase = f32(bayerIndex(pixel));
  let sunlight = sky.key * phaseOf(dot(sight.direction, sky.keyDirection));
  const GROWTH = pow(1.0 + AIR_REACH / AIR_NEAR, 1.0 / f32(AIR_STEPS));
  // The pixels of a tile each look at one slice of a step.
  const SLICE = pow(GROWTH, 1.0 / AIR_TILE) - 1.0;
  var scaled = AIR_NEAR * pow(GROWTH, phase / AIR_TILE);
  var sum = vec3f();
  for (var count = 0u; count < AIR_STEPS && scaled - AIR_NEAR < reach; count++) {
    let start = scaled - AIR_NEAR;
    let thickness = min(scaled * SLICE, reach - start);
    let position = view.eye + sight.direction * (start + 0.5 * thickness);
    let levels = levelsIn(view.origin + vec3i(floor(position)));
    var scattered = vec3f();
    if has(KEY_TERM) {
      scattered = sunlight * sunlitDensity(position, levels.x);
    }
    if GLOWS && levels.x > 0.0 {
      scattered += lampsInAir(position) * air.glowDensity * opennessAt(levels.x);
    }
    if has(FOG_TERM) {
      scattered *= 1.0 - fogShare(start, sight.direction.y);
    }
    sum += scattered * thickness * AIR_TILE;
    scaled *= GROWTH;
  }
  return vec4f(sum, reach);
}

fn marchedAt(texel: vec2i) -> vec4f {
  return textureLoad(marched, clamp(texel, vec2i(), vec2i(textureDimensions(marched)) - 1), 0);
}

// The colour of a marched texel and 1, weighted by how well it stands for something this far away.
fn weighted(found: vec4f, away: f32, slack: f32) -> vec4f {
  let off = (found.a - away) / (DEPTH_TOLERANCE * away + slack);
  return vec4f(found.rgb, 1.0) / (1.0 + off * off * off * off);
}

fn marchedFor(texel: vec2i, away: f32) -> vec4f {
  return weighted(marchedAt(texel), away, 0.0);
}

// How fast the distance changes along an axis, on the side that is no outline.
fn slopeAlong(texel: vec2i, axis: vec2i, away: f32) -> f32 {
  return min(abs(marchedAt(texel + axis).a - away), abs(marchedAt(texel - axis).a - away));
}

// How much the distance may change within a blur, on one surface.
fn slackAt(texel: vec2i, away: f32) -> f32 {
  return 4.0 * (slopeAlong(texel, vec2i(1, 0), away) + slopeAlong(texel, vec2i(0, 1), away));
}

// Each of the tile's slices must count alike. For one that lies past an outline or the picture's border, the same slice
// of the next tile on this side stands in.
fn sliceNear(texel: vec2i, offset: vec2i, away: f32, slack: f32) -> vec4f {
  let across = select(vec2i(4), vec2i(-4), offset > vec2i());
  var best = vec4f();
  var attempt = 0;
  loop {
    let at = texel + offset + across * vec2i(attempt & 1, attempt >> 1u);
    let found = weighted(marchedAt(at), away, slack) * f32(all(vec2u(at) < textureDimensions(marched)));
    best = select(best, found, found.a > best.a);
    attempt++;
    continuing {
      break if best.a >= 0.5 || attempt == 4;
    }
  }
  return best / max(best.a, 0.5);
}

@fragment
fn blurAir(point: ScreenPoint) -> @location(0) vec4f {
  let texel = vec2i(point.pixel.xy);
  let away = marchedAt(texel).a;
  let slack = slackAt(texel, away);
  var sum = vec4f();
  for (var tap = 0; tap < 16; tap++) {
    sum += sliceNear(texel, vec2i(tap & 3, tap >> 2u) - 2, away, slack);
  }
  return vec4f(sum.rgb / sum.a, away);
}

// The same box again, to the other side. Where a beam's edge crosses a tile, one box alone leaves its corners showing.
@fragment
fn smoothAir(point: ScreenPoint) -> @location(0) vec4f {
  let texel = vec2i(point.pixel.xy);
  let away = marchedAt(texel).a;
  let slack = slackAt(texel, away);
  var sum = vec4f();
  for (var tap = 0; tap < 16; tap++) {
    sum += weighted(marchedAt(texel + vec2i(tap & 3, tap >> 2u) - 1), away, slack);
  }
  return vec4f(sum.rgb / sum.a, away);
}

@fragment
fn addAir(point: ScreenPoint) -> @location(0) vec4f {
  let away = min(sightTo(positionSeen(vec2u(point.pixel.xy))).away, AIR_REACH);
  // A texel was marched through the first of its four pixels.
  let at = 0.5 * point.pixel.xy - 0.25;
  let texel = vec2i(floor(at));
  let low = mix(marchedFor(texel, away), marchedFor(texel + vec2i(1, 0), away), fract(at.x));
  let sum = mix(low, mix(marchedFor(texel + vec2i(0, 1), away), marchedFor(texel + 1, away), fract(at.x)), fract(at.y));
  return vec4f(sum.rgb / max(sum.a, 1e-20), 0.0);
}
