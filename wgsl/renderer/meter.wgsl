// Sets the exposure from the light that falls on what the camera sees, found by casting a few rays into the flood.
// Unlike the finished picture, that does not depend on the blocks' colours or on lightning, and is known in time.

import package::bounce::sample::bounceOnFace;
import package::core::color::luminance;
import package::flood::sample::{floodSample, floodTexel};
import package::flood::texel::{FLOOD_OPEN_SKY, FLOOD_SOLID, floodLevels};
import package::grid::window::gridHolds;
import package::renderer::environment::{BOUNCED_TERM, bounceIndex, bounceLight, has, light, lightWindow, sky};
import package::renderer::metered::{Metered, reading};
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{bouncedColor, keyTerm, lampTerm, shade, skyTerm};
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
const METER_STEPS = 384u;
// The threads that share a ray, each of which looks at its own stretch. Its loads would otherwise wait for one another.
override METER_STRANDS = 1u;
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
// What a mote catches of a beam.
const MOTE_BEAM_SHARE = 0.25;

@group(0) @binding(0) var<uniform> aim: MeterAim;

@group(0) @binding(1) var<storage, read_write> readings: array<f32, METER_RAYS>;

// For each of the workgroup's rays: how many strands there are from the first that ended it to the last.
var<workgroup> strandsLeft: array<atomic<u32>, METER_RAYS>;

fn isUnderground(texel: u32) -> bool {
  return floodLevels(texel).x == 0u;
}

struct Seen {
  // The texel before the ray met a solid cell or left the window underground. FLOOD_SOLID if it reached the sky.
  texel: u32,
  away: f32,
  normal: vec3f,
  // Where it ended.
  cell: vec3i,
  // False if it goes on in the next strand.
  hasEnded: bool,
}

fn seenAlong(start: vec3f, direction: vec3f, strand: u32) -> Seen {
  let first = strand * METER_STEPS / METER_STRANDS;
  let end = first + METER_STEPS / METER_STRANDS;
  let perCell = 1.0 / max(abs(direction), vec3f(1e-9));
  var exits = select(fract(start), 1.0 - fract(start), direction >= vec3f()) * perCell;
  let cell = aim.origin + vec3i(floor(start));
  var seen = Seen(floodTexel(light, lightWindow, cell) & 0xffffu, 0.0, vec3f(), cell, true);
  for (var count = 0u; count < end; count++) {
    seen.away = min(exits.x, min(exits.y, exits.z));
    let nearest = exits == vec3f(seen.away);
    let crossed = vec3(nearest.x, nearest.y && !nearest.x, !nearest.x && !nearest.y);
    let step = select(vec3i(), select(vec3i(-1), vec3i(1), direction >= vec3f()), crossed);
    seen.normal = vec3f(-step);
    seen.cell += step;
    exits += select(vec3f(), perCell, crossed);
    if count + 1u < first {
      continue;
    }
    let texel = floodTexel(light, lightWindow, seen.cell);
    let leaves = isUnderground(seen.texel) && !gridHolds(lightWindow, seen.cell - lightWindow.origin);
    if count >= first && ((texel & FLOOD_SOLID) != 0u || leaves) {
      return seen;
    }
    seen.texel = texel & 0xffffu;
  }
  seen.texel = select(FLOOD_SOLID, seen.texel, isUnderground(seen.texel));
  seen.hasEnded = end == METER_STEPS;
  return seen;
}

// On a white surface that faces up, and catches the sun as `catches` says.
fn evenLight(levels: vec4f, catches: vec3f) -> vec3f {
  let reach = reachOfLevels(levels);
  var white = mattSurface(vec3f(), vec3f(0.0, 1.0, 0.0), vec3f(1.0));
  white.catches = catches;
  return shade(white, skyTerm(white, sky, reach.sky) + keyTerm(white, sky, vec3f(reach.sky)) + lampTerm(reach.lamps)).rgb;
}

fn lightSeen(start: vec3f, direction: vec3f, seen: Seen) -> f32 {
  let seesSky = seen.texel == FLOOD_SOLID;
  let even = luminance(evenLight(vec4f(floodLevels(select(seen.texel, FLOOD_OPEN_SKY, seesSky))), vec3f(METER_GROUND, METER_WALLS, 0.0)));
  if seesSky {
    return max(even, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction)));
  }
  let wall = mattSurface(start + direction * seen.away, seen.normal, vec3f(1.0));
  var ambient = even;
  if has(BOUNCED_TERM) {
    let side = u32(dot(abs(seen.normal), vec3f(0.0, 2.0, 4.0)) + saturate(dot(seen.normal, vec3f(1.0))));
    let sample = bounceOnFace(bounceIndex, bounceLight, seen.cell, vec3f(0.5), side);
    let sunlight = sky.key * sample.sky * (METER_GROUND * saturate(sky.keyDirection.y) + METER_WALLS);
    ambient = mix(even, luminance(bouncedColor(sample, sky) + sunlight), sample.known);
  }
  return ambient + luminance(shade(wall, movingLightsTerm(wall, aim.origin)).rgb);
}

fn exposureFor(seen: f32) -> f32 {
  return EXPOSURE_GAIN * pow(seen + EXPOSURE_DARKEST, -EXPOSURE_ADAPTING);
}

@compute @workgroup_size(METER_RAYS)
fn meterRay(@builtin(global_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let ray = thread.x / METER_STRANDS;
  let strand = thread.x % METER_STRANDS;
  let across = (vec2f(vec2u(ray & 7u, ray >> 3u)) - 3.5) / 4.5;
  let offset = aim.right * across.x + aim.up * across.y;
  let start = aim.start + offset * aim.isParallel;
  let direction = normalize(aim.forward + offset * (1.0 - aim.isParallel));
  let seen = seenAlong(start, direction, strand);
  atomicMax(&strandsLeft[lane / METER_STRANDS], select(0u, METER_STRANDS - strand, seen.hasEnded));
  workgroupBarrier();
  if atomicLoad(&strandsLeft[lane / METER_STRANDS]) == METER_STRANDS - strand {
    // Roots are averaged, so that a small bright patch does not decide.
    readings[ray] = sqrt(lightSeen(start, direction, seen));
  }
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
