// The water along a line of sight, however often that enters and leaves it.

import package::bounce::sample::bounceInAir;
import package::flood::sample::{floodSample, floodTexel};
import package::flood::texel::FLOOD_SOLID;
import package::gpu::view::{sightTo, view};
import package::renderer::environment::{BOUNCED_TERM, bounceIndex, bounceLight, environment, FLASH_TERM, has, KEY_TERM, light, lightWindow, presentFlash, sky, UNDERWATER_TERM, WATER_TERM};
import package::renderer::screen::positionAt;
import package::renderer::shading::air::throughAirOrWater;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::scene_light::quickKeyVisibility;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{bouncedColor, fillTerm, flashTerm, keyTerm, lampTerm, MOTE_BEAM_SHARE, skyTerm};
import package::renderer::shading::water_light::{DIVERS_SIGHT, unpackWater, WATER_SCATTERING, waterTransmittance};
import package::renderer::water_front::{WaterFront, waterFrontAt};
import package::renderer::water_runs::{nextWaterRun, startSeeing};

// Past so many bodies of water, the rest are left out.
const MOST_WATER_RUNS = 8;
// In blocks: a step over a border, and how far into the water a diver's glow takes its light.
const BORDER_STEP = 0.002;
const DIVERS_GLOW_REACH = 1.5;
// And from its surface into the air, where bounced light is known.
const ABOVE_WATER = 0.55;

// What water makes of a colour behind it: `through` times that, and `glow`.
struct Veil {
  through: vec3f,
  glow: vec3f,
}

// The light that water scatters back along a line of sight that enters it at `entry`.
fn lightInWater(entry: vec3f, direction: vec3f, isDiving: bool) -> vec3f {
  let position = entry + direction * select(-BORDER_STEP, DIVERS_GLOW_REACH, isDiving);
  // Where the water is thinner than that, the point may lie in a block.
  let isOpen = (floodTexel(light, lightWindow, view.origin + vec3i(floor(position))) & FLOOD_SOLID) == 0u;
  let reach = reachOfLevels(floodSample(light, lightWindow, view.origin, select(entry, position, isOpen)));
  var white = mattSurface(position, vec3f(0.0, 1.0, 0.0), vec3f(1.0));
  // As the light meter takes it for a swimmer.
  var sunlit = vec3f(reach.sky);
  var caught = skyTerm(white, sky, reach.sky) + lampTerm(reach.lamps);
  if isDiving {
    white.catches = vec3f(0.0, MOTE_BEAM_SHARE, 0.0);
  } else {
    caught += fillTerm(white, sky, reach.sky);
    if has(BOUNCED_TERM) {
      let sample = bounceInAir(bounceIndex, bounceLight, view.origin, position + white.normal * ABOVE_WATER, white.normal);
      caught[0] = mix(caught[0], bouncedColor(sample, sky), sample.known);
    }
    if has(KEY_TERM) {
      sunlit = quickKeyVisibility(position, white.normal) * reach.isOpen;
    }
  }
  caught += keyTerm(white, sky, sunlit);
  if has(FLASH_TERM) {
    caught += flashTerm(white, presentFlash(), reach.sky, reach.sky);
  }
  return (caught[0] + environment.ambient) * select(1.0, WATER_SCATTERING, isDiving);
}

// From water's first border, at `entry`, to a point that is `farthest` past it. `shown` is that water's picture and tint there,
// which the table of optics does not have, or 0 if those are not known.
fn veilBehind(front: WaterFront, entry: vec3f, farthest: f32, shown: vec4f) -> Veil {
  let direction = sightTo(entry).direction;
  let start = startSeeing(entry + direction * BORDER_STEP, direction, max(farthest - BORDER_STEP, 0.0));
  let sight = select(1.0, DIVERS_SIGHT, front.isDiving);
  var veil = Veil(vec3f(1.0), vec3f());
  var walk = start.walk;
  var first = 0u;
  var runs = 0;
  loop {
    let run = nextWaterRun(start.span, walk);
    first = select(first, run.medium.water, runs == 0);
    let water = unpackWater(run.medium.water);
    let length = max(run.stretch.times.y - run.stretch.times.x, 0.0) / start.span.line.timeScale;
    let through = waterTransmittance(select(water, shown, run.medium.water == first && shown.a > 0.0), sight * length);
    veil = Veil(veil.through * through, veil.glow + veil.through * (1.0 - through) * water.rgb * front.light);
    walk = run.walk;
    runs++;
    continuing {
      break if run.stretch.times.y >= start.span.end || runs == MOST_WATER_RUNS;
    }
  }
  return veil;
}

// As `throughAir`, for what is drawn over the water's body, and so is not veiled by that. `pixel` is the fragment's place.
fn throughMedia(color: vec4f, position: vec3f, pixel: vec4f, isOpen: f32) -> vec4f {
  var seen = color;
  var first = position;
  let front = waterFrontAt(pixel.xy);
  if has(WATER_TERM) && front.nearness > pixel.z {
    first = positionAt(pixel.xy / view.size, front.nearness);
    let veil = veilBehind(front, first, distance(first, position), vec4f());
    seen = vec4f(color.rgb * veil.through + veil.glow * color.a, color.a);
  }
  return throughAirOrWater(seen, first, isOpen, true, has(UNDERWATER_TERM));
}
