// The renderer's `lighting` for rain and snow.

import package::bounce::sample::bounceInAir;
import package::renderer::environment::{BOUNCED_TERM, bounceIndex, bounceLight, environment, FLASH_TERM, FOG_TERM, has, isInBounds, levelsIn, metered, MOVING_LIGHTS_TERM, presentFlash, sky};
import package::renderer::shading::fog::{fogColor, fogShare};
import package::renderer::shading::model_boxes::IN_AIR;
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{ambientTerm, bouncedColor, flashTerm, keyTerm, lampTerm, shade, skyTerm};

// Water scatters forward, so particles catch far more of a light than a wall would.
const DROP_ALBEDO = 1.5;
// A matt ball would catch a quarter of a beam.
const DROP_BEAM_SHARE = 1.0 / 3.0;
// A drop takes bounced light from above and from two sides.
const ANY_SIDE = vec3f(0.5, 0.7071, 0.5);

fn particleLight(origin: vec3i, position: vec3f) -> vec3f {
  let cell = origin + vec3i(floor(position));
  var drop = mattSurface(position, vec3f(0.0, 1.0, 0.0), vec3f(DROP_ALBEDO));
  drop.catches = vec3f(0.0, DROP_BEAM_SHARE, 0.0);
  let reach = reachOfLevels(levelsIn(cell));
  var caught = skyTerm(drop, sky, reach.sky) + lampTerm(reach.lamps);
  if has(BOUNCED_TERM) {
    let sample = bounceInAir(bounceIndex, bounceLight, origin, position, ANY_SIDE);
    caught[0] = mix(caught[0], bouncedColor(sample, sky), sample.known);
  }
  caught += keyTerm(drop, sky, vec3f(reach.sky)) + ambientTerm(drop, environment.ambient);
  if has(MOVING_LIGHTS_TERM) {
    caught += movingLightsTerm(drop, origin, IN_AIR);
  }
  if has(FLASH_TERM) {
    caught += flashTerm(drop, presentFlash(), reach.sky, reach.sky);
  }
  var color = shade(drop, caught).rgb;
  if has(FOG_TERM) {
    color = mix(color, fogColor(), fogShare(distance(position, environment.focus), 0.0));
  }
  // Beyond the bounds no wall is drawn to hide a particle, so it shows only if the eye is in the open.
  return color * select(metered.eyeSky, 1.0, isInBounds(cell));
}
