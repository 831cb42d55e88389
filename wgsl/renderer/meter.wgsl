// Sets the exposure from the light that falls on what the camera sees, found by casting a few rays.
// Unlike the finished picture, that does not depend on the blocks' colours or on lightning, and is known in time.

import package::bounce::sample::bounceOnFace;
import package::core::color::luminance;
import package::flood::sample::floodSample;
import package::grid::trace::{TRACE_FREE_ENDS, TRACE_FREE_START, TraceHit, TraceOptions, TraceRay, traceWith};
import package::renderer::environment::{blockIds, BOUNCED_TERM, bounceIndex, bounceLight, bricks, environment, has, levelsIn, light, lightWindow, MOVING_LIGHTS_TERM, NO_SKY_TERM, optics, sky, traceWindow};
import package::renderer::metered::{Metered, reading};
import package::renderer::quads::faceNormal;
import package::renderer::shading::model_boxes::IN_AIR;
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{bouncedColor, keyTerm, lampTerm, MOTE_BEAM_SHARE, shade, skyTerm};
import package::sky::light::skyHorizon;

// The camera's rays, as in src/core/camera-rays.ts.
struct MeterAim {
  // The view's.
  origin: vec3i,
  start: vec3f,
  // How much of the way to the new exposure to go.
  adaptation: f32,
  forward: vec3f,
  isParallel: f32,
  right: vec3f,
  up: vec3f,
}

const METER_RAYS = 64u;
// In cells: from a hit, back into the cell that it is seen from.
const METER_STEP_BACK = 0.01;
// Of what is seen, this much is sunlit ground, and this much is walls that face the sun however low it is.
const METER_GROUND = 0.6;
const METER_WALLS = 0.15;
// A bright horizon counts for more than its radiance, or a sunset would burn out.
const HORIZON_WEIGHT = 1.5;
// Exposure is GAIN × (light + DARKEST)^-ADAPTING. With a power below 1, night is brightened only part of the way.
const EXPOSURE_GAIN = 1.12;
const EXPOSURE_DARKEST = 0.035;
const EXPOSURE_ADAPTING = 0.56;
// From this level of the sky's light on, the eye is outdoors.
const OUTDOORS_LEVEL = 8.0;

@group(0) @binding(0) var<uniform> aim: MeterAim;

@group(0) @binding(1) var<storage, read_write> readings: array<f32, METER_RAYS>;

struct Seen {
  isSky: bool,
  // Of the cell in which the ray ended.
  levels: vec4f,
  position: vec3f,
  hit: TraceHit,
}

// A ray that leaves the light's window underground sees no sky.
fn seenAlong(start: vec3f, direction: vec3f) -> Seen {
  const ENDLESS = 1e9;
  var window = traceWindow;
  window.low = lightWindow.origin;
  window.high = lightWindow.origin + lightWindow.size;
  let ray = TraceRay(aim.origin, start, direction, ENDLESS);
  let hit = traceWith(bricks, blockIds, optics, window, ray, TraceOptions(TRACE_FREE_ENDS | TRACE_FREE_START, 0u, 0.0));
  let position = start + direction * hit.distance;
  let cell = aim.origin + vec3i(floor(position - direction * METER_STEP_BACK));
  let levels = levelsIn(cell);
  return Seen(!hit.isHit && levels.x > 0.0 && !has(NO_SKY_TERM), levels, position, hit);
}

// On a white surface that faces up, and catches the sun as `catches` says.
fn evenLight(levels: vec4f, catches: vec3f) -> vec3f {
  let reach = reachOfLevels(levels);
  var white = mattSurface(vec3f(), vec3f(0.0, 1.0, 0.0), vec3f(1.0));
  white.catches = catches;
  let fromSky = skyTerm(white, sky, reach.sky) + keyTerm(white, sky, vec3f(reach.sky));
  return shade(white, fromSky + lampTerm(reach.lamps)).rgb + environment.ambient;
}

fn lightSeen(direction: vec3f, seen: Seen) -> f32 {
  const OPEN_SKY = vec4f(15.0, 0.0, 0.0, 0.0);
  let even = luminance(evenLight(select(seen.levels, OPEN_SKY, seen.isSky), vec3f(METER_GROUND, METER_WALLS, 0.0)));
  if seen.isSky {
    return max(even, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction)));
  }
  if !seen.hit.isHit {
    return even;
  }
  let wall = mattSurface(seen.position, faceNormal(seen.hit.face), vec3f(1.0));
  var ambient = even;
  if has(BOUNCED_TERM) {
    let sample = bounceOnFace(bounceIndex, bounceLight, seen.hit.cell, vec3f(0.5), seen.hit.face);
    let sunlight = sky.key * sample.sky * (METER_GROUND * saturate(sky.keyDirection.y) + METER_WALLS);
    ambient = mix(even, luminance(bouncedColor(sample, sky) + sunlight + environment.ambient), sample.known);
  }
  if !has(MOVING_LIGHTS_TERM) {
    return ambient;
  }
  return ambient + luminance(shade(wall, movingLightsTerm(wall, aim.origin, IN_AIR)).rgb);
}

fn exposureFor(seen: f32) -> f32 {
  return EXPOSURE_GAIN * pow(seen + EXPOSURE_DARKEST, -EXPOSURE_ADAPTING);
}

@compute @workgroup_size(METER_RAYS)
fn meterRay(@builtin(local_invocation_index) ray: u32) {
  let across = (vec2f(vec2u(ray & 7u, ray >> 3u)) - 3.5) / 4.5;
  let offset = aim.right * across.x + aim.up * across.y;
  let start = aim.start + offset * aim.isParallel;
  let direction = normalize(aim.forward + offset * (1.0 - aim.isParallel));
  // Roots are averaged, so that a small bright patch does not decide.
  readings[ray] = sqrt(lightSeen(direction, seenAlong(start, direction)));
}

@compute @workgroup_size(1)
fn setExposure() {
  var mean = 0.0;
  for (var ray = 0u; ray < METER_RAYS; ray++) {
    mean += readings[ray] / f32(METER_RAYS);
  }
  let levels = floodSample(light, lightWindow, aim.origin, aim.start);
  reading = Metered(
    mix(reading.exposure, exposureFor(mean * mean), aim.adaptation),
    smoothstep(0.0, OUTDOORS_LEVEL, levels.x),
    evenLight(levels, vec3f(0.0, MOTE_BEAM_SHARE, 0.0)));
}
