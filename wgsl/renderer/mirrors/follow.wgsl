// Follows a line of sight from surface to surface, through air, water and glass, and shades each as the blocks are shaded.

import package::core::color::luminance;
import package::core::hash::hashPair;
import package::gpu::view::view;
import package::renderer::environment::{FOG_TERM, has, HAZE_TERM, HORIZON_TERM, levelsIn, NO_SKY_TERM, sky};
import package::renderer::media::{BORDER_STEP, lightInWater};
import package::renderer::mirrors::beyond::{boltsAlong, skyAlong, thingAlong};
import package::renderer::mirrors::forms::Gaze;
import package::renderer::mirrors::leg::{land, Landing, Leg, nextLeg};
import package::renderer::mirrors::scatter::{mirrored, scattered};
import package::renderer::mirrors::texels::layer;
import package::renderer::modes::reachOf;
import package::renderer::shading::air::{hazeColor, hazeShare, presenceAt};
import package::renderer::shading::fog::{fogColor, fogShare};
import package::renderer::shading::model_boxes::ON_BLOCK;
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::{mirrorWeight, tracedShare};
import package::renderer::shading::terms::shade;
import package::renderer::shading::water_light::{DIVERS_SIGHT, waterTransmittance};
import package::renderer::water_runs::ENDLESS;

// A ray that would add less than this share of its colour is left to the light terms' guess.
const LEAST_WEIGHT = 0.03;
// Outside a still, only the first surface can be blurred. A later one that is rougher than this is left to that guess too.
const SHARP_ROUGHNESS = 0.3;
// As in bounds_edge.wgsl: the sky levels between which a side of the bounds opens.
const OPENS_TO_AIR = vec2f(7.0, 11.0);
// The sun as it is seen through water or glass: the exponent and the peak of its disc.
const SEEN_SUN = vec2f(4000.0, 120.0);
// In blocks: the sky is taken to be this far off, for its blur.
const SKY_DISTANCE = 1000.0;

struct Path {
  gaze: Gaze,
  // What its colour is multiplied by. 0 ends it.
  weight: vec3f,
  // Through air, for the fog.
  travelled: f32,
  surfacesLeft: u32,
  // It last came into water from the open air; it was last bent.
  hasPlunged: bool,
  isBent: bool,
}

// What the water and the air along a leg add to a path. It returns that, and dims the path.
fn crossMedia(path: ptr<function, Path>, leg: Leg, length: f32, isOpen: f32) -> vec3f {
  let gaze = (*path).gaze;
  let wet = min(leg.wetLength, length);
  var added = vec3f();
  var through = vec3f(1.0);
  if wet > 0.0 {
    let isDiving = !(*path).hasPlunged;
    through = waterTransmittance(leg.water, wet * select(1.0, DIVERS_SIGHT, isDiving));
    added = leg.water.rgb * (1.0 - through) * lightInWater(gaze.start, gaze.direction, wet, isDiving);
  }
  let dry = length - wet;
  if has(HAZE_TERM) {
    let haze = hazeShare(dry, isOpen);
    added += through * haze * hazeColor(gaze.direction);
    through *= 1.0 - haze;
  }
  if has(FOG_TERM) {
    let clear = 1.0 - vec2f(fogShare((*path).travelled, gaze.direction.y), fogShare((*path).travelled + dry, gaze.direction.y));
    let left = clear.y / max(clear.x, 1e-4);
    added += through * (1.0 - left) * fogColor();
    through *= left;
  }
  added *= (*path).weight;
  (*path).weight *= through;
  (*path).travelled += dry;
  return added;
}

// A path that goes on from a landing.
fn onward(path: Path, landing: Landing, distance: f32, direction: vec3f, weight: vec3f) -> Path {
  let side = select(-BORDER_STEP, BORDER_STEP, dot(direction, landing.outward) > 0.0);
  let start = path.gaze.start + path.gaze.direction * distance + landing.outward * side;
  var next = path;
  next.gaze = Gaze(start, direction, path.gaze.width + path.gaze.spread * distance, path.gaze.spread);
  next.weight = select(vec3f(), weight, path.surfacesLeft > 1u);
  next.surfacesLeft--;
  return next;
}

struct Followed {
  color: vec3f,
  // To the first surface, or past the first if that bends the path.
  distance: f32,
}

// A path splits at water and glass. One branch may wait while the other is followed; any further one is guessed.
fn follow(first: Path, startsAtSurface: bool, seed: u32) -> Followed {
  var followed = Followed(vec3f(), 0.0);
  var path = first;
  var waiting = Path();
  var legs = 0u;
  loop {
    let gaze = path.gaze;
    let leg = nextLeg(gaze);
    let isSky = leg.met.id == 0u;
    let end = gaze.start + gaze.direction * leg.met.distance;
    let skyLevel = levelsIn(view.origin + vec3i(floor(end - gaze.direction * BORDER_STEP))).x;
    let isOpen = opennessAt(skyLevel);
    followed.color += path.weight * boltsAlong(gaze.start, gaze.direction, select(leg.met.distance, ENDLESS, isSky));

    let thing = thingAlong(gaze.start, gaze.direction, leg.met.distance);
    let isThing = thing.trust == 1.0;
    let length = select(leg.met.distance, thing.distance, isThing);
    if legs <= u32(startsAtSurface) {
      followed.distance = select(length, SKY_DISTANCE, isSky && !isThing);
    }
    // The sky has its own haze.
    followed.color += crossMedia(&path, leg, select(length, leg.wetLength, isSky && !isThing), isOpen);
    followed.color += path.weight * thing.trust * thing.color;
    path.weight *= 1.0 - thing.trust;

    var presence = f32(!isSky);
    if has(HORIZON_TERM) {
      presence *= presenceAt(end);
    }
    if presence < 1.0 {
      let sun = sky.key * SEEN_SUN.y * pow(max(dot(gaze.direction, sky.keyDirection), 1e-3), SEEN_SUN.x) * f32(path.isBent);
      let seesSky = select(smoothstep(OPENS_TO_AIR.x, OPENS_TO_AIR.y, skyLevel), 1.0, has(NO_SKY_TERM) || leg.wetLength > 0.0);
      followed.color += path.weight * (1.0 - presence) * mix(fogColor(), skyAlong(gaze.direction) + sun, seesSky);
    }
    path.weight *= presence;

    if any(path.weight > vec3f()) {
      let landing = land(gaze, leg);
      var surface = landing.surface;
      let normal = scattered(normalize(surface.mirrorDirection - gaze.direction), surface.roughness, hashPair(seed, legs));
      let refracted = select(refract(gaze.direction, normal, 1.0 / landing.ior), gaze.direction, landing.ior == 1.0);
      // Past the critical angle even a rough surface mirrors all.
      surface.mirrorShare = select(surface.mirrorShare, 1.0, all(refracted == vec3f()));
      let passed = path.weight * (1.0 - surface.alpha) * (1.0 - surface.mirrorShare);
      let passes = any(passed > vec3f());
      let isSharp = surface.roughness < SHARP_ROUGHNESS || layer.sampleCount > 1u || (startsAtSurface && legs == 0u);
      let isStrong = luminance(path.weight * surface.mirrorTint) * surface.mirrorShare > LEAST_WEIGHT;
      let mirrors = isSharp && isStrong && path.surfacesLeft > 1u && !(passes && any(waiting.weight > vec3f()));
      surface.mirrorKnown = tracedShare(surface.roughness) * f32(mirrors);
      let light = sceneLight(surface, reachOf(landing.point), true, ON_BLOCK);
      followed.color += path.weight * shade(surface, light).rgb + passed * light[1] * f32(path.surfacesLeft == 1u);

      var bounce = onward(path, landing, leg.met.distance, mirrored(gaze.direction, normal, landing.outward), path.weight * mirrorWeight(surface));
      bounce.isBent = false;
      path = onward(path, landing, leg.met.distance, refracted, passed);
      path.hasPlunged = leg.endsAtWater && leg.met.isFront;
      path.isBent |= landing.ior != 1.0;
      if !passes {
        path = bounce;
      } else if mirrors {
        waiting = bounce;
      }
    }
    if all(path.weight == vec3f()) {
      path = waiting;
      waiting.weight = vec3f();
    }
    legs++;
    continuing {
      break if all(path.weight == vec3f()) || legs == 2u * first.surfacesLeft;
    }
  }
  return followed;
}
