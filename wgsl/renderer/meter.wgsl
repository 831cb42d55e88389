// Sets the exposure from the light that falls on what the camera sees, found by casting a few rays into the flood.
// Unlike the finished picture, that does not depend on the blocks' colours or on lightning, and is known in time.

import package::core::color::luminance;
import package::flood::sample::{floodSample, floodTexel};
import package::flood::texel::{FLOOD_OPEN_SKY, FLOOD_SOLID, floodLevels};
import package::grid::window::{gridHolds, GridWindow};
import package::renderer::metered::Metered;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{keyTerm, lampTerm, shade, skyTerm};
import package::sky::light::{skyHorizon, SkyLight};

// The camera's rays, as in src/core/camera-rays.ts.
struct MeterAim {
  // Relative to the light's window.
  start: vec3f,
  // How much of the way to the new exposure to go.
  adaptation: f32,
  forward: vec3f,
  isParallel: f32,
  right: vec3f,
  up: vec3f,
}

const METER_STEPS = 384u;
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
@group(0) @binding(1) var<uniform> sky: SkyLight;
@group(0) @binding(2) var<uniform> window: GridWindow;
@group(0) @binding(3) var light: texture_3d<u32>;
@group(0) @binding(4) var<storage, read_write> metered: Metered;

var<workgroup> readings: array<f32, 64>;

fn isUnderground(texel: u32) -> bool {
  return floodLevels(texel).x == 0u;
}

// The texel before a ray meets a solid cell or leaves the window underground. FLOOD_SOLID if it reaches the sky.
fn texelSeen(start: vec3f, direction: vec3f) -> u32 {
  let perCell = 1.0 / max(abs(direction), vec3f(1e-9));
  var exits = select(fract(start), 1.0 - fract(start), direction >= vec3f()) * perCell;
  var cell = window.origin + vec3i(floor(start));
  var before = floodTexel(light, window, cell);
  for (var step = 0u; step < METER_STEPS; step++) {
    let nearest = exits == vec3f(min(exits.x, min(exits.y, exits.z)));
    let crossed = vec3(nearest.x, nearest.y && !nearest.x, !nearest.x && !nearest.y);
    cell += select(vec3i(), select(vec3i(-1), vec3i(1), direction >= vec3f()), crossed);
    exits += select(vec3f(), perCell, crossed);
    let texel = floodTexel(light, window, cell);
    if (texel & FLOOD_SOLID) != 0u || (isUnderground(before) && !gridHolds(window, cell - window.origin)) {
      return before & 0xffffu;
    }
    before = texel;
  }
  return select(FLOOD_SOLID, before & 0xffffu, isUnderground(before));
}

fn lightSeen(start: vec3f, direction: vec3f) -> f32 {
  let texel = texelSeen(start, direction);
  let seesSky = texel == FLOOD_SOLID;
  let reach = reachOfLevels(vec4f(floodLevels(select(texel, FLOOD_OPEN_SKY, seesSky))));
  var ground = mattSurface(start, vec3f(0.0, 1.0, 0.0), vec3f(1.0));
  ground.catches = vec2f(METER_GROUND, METER_WALLS);
  let seen = luminance(shade(ground, skyTerm(ground, sky, reach.sky) + keyTerm(ground, sky, reach.sky) + lampTerm(reach.lamps)).rgb);
  return select(seen, max(seen, HORIZON_WEIGHT * luminance(skyHorizon(sky, direction))), seesSky);
}

fn exposureFor(seen: f32) -> f32 {
  return EXPOSURE_GAIN * pow(seen + EXPOSURE_DARKEST, -EXPOSURE_ADAPTING);
}

@compute @workgroup_size(8, 8)
fn meterLight(@builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let across = (vec2f(thread.xy) - 3.5) / 4.5;
  let offset = aim.right * across.x + aim.up * across.y;
  // Roots are averaged, so that a small bright patch does not decide.
  readings[lane] = sqrt(lightSeen(aim.start + offset * aim.isParallel, normalize(aim.forward + offset * (1.0 - aim.isParallel))));
  workgroupBarrier();
  if lane == 0u {
    var mean = 0.0;
    for (var reading = 0u; reading < 64u; reading++) {
      mean += readings[reading] / 64.0;
    }
    let eyeSky = smoothstep(0.0, OUTDOORS_LEVEL, floodSample(light, window, window.origin, aim.start).x);
    metered = Metered(mix(metered.exposure, exposureFor(mean * mean), aim.adaptation), eyeSky);
  }
}
