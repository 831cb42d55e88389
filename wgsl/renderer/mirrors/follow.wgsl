// Follows a line of sight from surface to surface, through air, water and glass, and shades each as the blocks are shaded.

import package::core::color::luminance;
import package::core::hash::hashPair;
import package::gpu::view::view;
import package::renderer::environment::{FOG_TERM, has, HAZE_TERM, HORIZON_TERM, levelsIn, NO_SKY_TERM, sky};
import package::renderer::media::{BORDER_STEP, lightInWater};
import package::renderer::mirrors::beyond::{boltsAlong, skyAlong};
import package::renderer::mirrors::forms::Gaze;
import package::renderer::mirrors::leg::{land, Landing, nextLeg, PathLeg};
import package::renderer::mirrors::scatter::{mirrored, scattered};
import package::renderer::mirrors::texels::layer;
import package::renderer::mirrors::things::thingAlong;
import package::renderer::modes::{ON_FACES, reachOf};
import package::renderer::shading::air::{hazeColor, hazeShare, presenceAt};
import package::renderer::shading::fog::{fogColor, fogShare};
import package::renderer::shading::model_boxes::ON_BLOCK;
import package::renderer::shading::reach::{opennessAt, OPENS_TO_AIR};
import package::renderer::shading::scene_light::{quickLight, sceneLight};
import package::renderer::shading::surface::{mirrorWeight, Surface, tracedShare};
import package::renderer::shading::terms::shade;
import package::renderer::shading::water_light::{DIVERS_SIGHT, waterTransmittance};
import package::renderer::water_runs::ENDLESS;

// A branch that would add less than the first share of its colour is left to the light terms' guess. Past the second, none of it is.
const LEAST_WEIGHTS = vec2f(0.02, 0.04);
// A surface that mirrors this share is a mirror, in which a path goes on without splitting.
const MIRROR_SHARE = 0.9;
const MOST_BRANCH_SURFACES = 3u;
// Only the first surface can be blurred. A later one is taken as smooth, or if it is rougher than this is left to that guess too.
const SHARP_ROUGHNESS = 0.15;
// With fewer samples than this, the rays that a later one scattered would show as grain.
const GRAINLESS_SAMPLES = 48u;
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
  // It is in water that it came into from the open air.
  hasPlunged: bool,
  // It has been bent since it was last mirrored, so no glint stands for the sun.
  isBent: bool,
  // It has split off the main path, in the mirror image of a surface that shows more than that.
  isBranch: bool,
  // How much of the next surface's mirror image a branch has added already.
  imageAdded: f32,
}

// What the water and the air along a leg add to a path. It returns that, and dims the path.
fn crossMedia(path: ptr<function, Path>, leg: PathLeg, length: f32, isOpen: f32) -> vec3f {
  let gaze = (*path).gaze;
  let wet = min(leg.wetLength, length);
  var added = vec3f();
  var through = vec3f(1.0);
  if wet > 0.0 {
    let isDiving = !(*path).hasPlunged;
    through = waterTransmittance(leg.water, wet * select(1.0, DIVERS_SIGHT, isDiving));
    added = leg.water.rgb * (1.0 - through) * lightInWater(gaze.start, gaze.direction, isDiving);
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
  next.weight = weight;
  next.surfacesLeft--;
  next.imageAdded = 0.0;
  return next;
}

// Takes a path along a leg: through its media, and past what it meets that is no block. Returns what those add, and in alpha
// how far off that is.
fn travel(path: ptr<function, Path>, leg: PathLeg) -> vec4f {
  let gaze = (*path).gaze;
  let end = gaze.start + gaze.direction * leg.met.distance;
  let skyLevel = levelsIn(view.origin + vec3i(floor(end - gaze.direction * BORDER_STEP))).x;
  let thing = thingAlong(gaze.start, gaze.direction, leg.met.distance);
  let isSky = leg.met.id == 0u && thing.trust < 1.0;
  let length = select(leg.met.distance, thing.distance, thing.trust == 1.0);
  var color = (*path).weight * boltsAlong(gaze.start, gaze.direction, select(length, ENDLESS, isSky));
  // The sky has its own haze.
  color += crossMedia(path, leg, select(length, leg.wetLength, isSky), opennessAt(skyLevel));
  color += (*path).weight * thing.trust * thing.color;
  (*path).weight *= 1.0 - thing.trust;

  var presence = f32(leg.met.id != 0u);
  if has(HORIZON_TERM) {
    presence *= presenceAt(end);
  }
  if presence < 1.0 {
    let sun = sky.key * SEEN_SUN.y * pow(max(dot(gaze.direction, sky.keyDirection), 1e-3), SEEN_SUN.x) * f32((*path).isBent);
    let seesSky = select(smoothstep(OPENS_TO_AIR.x, OPENS_TO_AIR.y, skyLevel), 1.0, has(NO_SKY_TERM));
    color += (*path).weight * (1.0 - presence) * mix(fogColor(), skyAlong(gaze.direction) + sun, seesSky);
  }
  (*path).weight *= presence;
  return vec4f(color, select(length, SKY_DISTANCE, isSky));
}

// How much of a surface's mirror image is worth following.
fn followedShare(path: Path, surface: Surface, mayBeRough: bool) -> f32 {
  let isSharp = surface.roughness < SHARP_ROUGHNESS || mayBeRough;
  let weight = luminance(path.weight * surface.mirrorTint) * surface.mirrorShare;
  return tracedShare(surface.roughness) * smoothstep(LEAST_WEIGHTS.x, LEAST_WEIGHTS.y, weight) * f32(isSharp && path.surfacesLeft > 1u);
}

// The colour at a path's start, and in alpha the distance to its first surface, or to its last if it `startsAtSurface`.
//
// The surface at which the main path ends is lit in full, after the loop. Those that it goes through or is mirrored in, and
// all that a branch meets, take `quickLight`: with all the light terms in its loop, a software adapter cannot compile this.
fn follow(first: Path, startsAtSurface: bool, seed: u32) -> vec4f {
  var color = vec3f();
  var distance = 0.0;
  var path = first;
  // The main path, while a branch is followed.
  var waiting = Path();
  var landing: Landing;
  var hasLanded = false;
  var legs = 0u;
  loop {
    let leg = nextLeg(path.gaze);
    let onTheWay = travel(&path, leg);
    color += onTheWay.rgb;
    distance += onTheWay.a * f32(legs == 0u || (startsAtSurface && !path.isBranch));
    if any(path.weight > vec3f()) {
      landing = land(path.gaze, leg, path.hasPlunged);
      let sight = path.gaze.direction;
      let mayBeRough = (startsAtSurface && legs == 0u) || layer.sampleCount >= GRAINLESS_SAMPLES;
      let normal = scattered(normalize(landing.surface.mirrorDirection - sight), landing.surface.roughness * f32(mayBeRough), hashPair(seed, legs));
      let refracted = select(refract(sight, normal, 1.0 / landing.ior), sight, landing.ior == 1.0);
      // Past the critical angle even a rough surface mirrors all.
      landing.surface.mirrorShare = select(landing.surface.mirrorShare, 1.0, all(refracted == vec3f()));
      let clear = (1.0 - landing.surface.alpha) * (1.0 - landing.surface.mirrorShare);
      let passes = clear > 0.0 && path.surfacesLeft > 1u;
      let isMirror = !passes && landing.surface.mirrorShare > MIRROR_SHARE;
      let mayBranch = !path.isBranch && path.imageAdded == 0.0 && legs < first.surfacesLeft;
      let followed = followedShare(path, landing.surface, mayBeRough) * f32(isMirror || mayBranch);
      landing.surface.mirrorKnown = max(followed, path.imageAdded);
      var bounce = onward(path, landing, leg.met.distance, mirrored(sight, normal, landing.outward), path.weight * mirrorWeight(landing.surface));
      bounce.isBent = false;

      let goesOn = passes || (isMirror && followed > 0.0);
      hasLanded = !goesOn && followed == 0.0 && !path.isBranch;
      if goesOn || path.isBranch {
        color += path.weight * shade(landing.surface, quickLight(landing.surface, landing.outward)).rgb;
        path = onward(path, landing, leg.met.distance, refracted, path.weight * clear * f32(passes));
        path.hasPlunged = select(path.hasPlunged, leg.met.isFront, leg.endsAtWater);
        path.isBent |= landing.ior != 1.0;
      } else if !hasLanded {
        // It will land here again, after the branch.
        let short = max(leg.met.distance - BORDER_STEP, 0.0);
        path.gaze = Gaze(path.gaze.start + sight * short, sight, bounce.gaze.width, path.gaze.spread);
        path.imageAdded = followed;
      }
      if followed > 0.0 && !isMirror {
        waiting = path;
        bounce.isBranch = true;
        bounce.surfacesLeft = min(bounce.surfacesLeft, MOST_BRANCH_SURFACES);
      }
      if followed > 0.0 {
        path = bounce;
      }
    }
    if all(path.weight == vec3f()) {
      path = waiting;
      waiting.weight = vec3f();
    }
    legs++;
    continuing {
      break if hasLanded || all(path.weight == vec3f()) || legs > 2u * first.surfacesLeft + MOST_BRANCH_SURFACES;
    }
  }
  if hasLanded {
    let surface = landing.surface;
    let light = sceneLight(surface, reachOf(landing.point, ON_FACES), true, ON_BLOCK);
    // What would be seen through the last surface is guessed as its mirror image is.
    color += path.weight * (shade(surface, light).rgb + (1.0 - surface.alpha) * (1.0 - surface.mirrorShare) * light[1]);
  }
  return vec4f(color, distance);
}
