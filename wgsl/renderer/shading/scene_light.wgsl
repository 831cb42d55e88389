// All the light on a solid surface in the renderer's scene, shadows included.

import package::core::color::luminance;
import package::flood::sample::floodSample;
import package::gpu::view::view;
import package::renderer::environment::{AMBIENT_TERM, BOUNCED_TERM, CASCADES, CAUSTICS_TERM, comparing, CONTACT_TERM, environment, FINE_DETAIL_TERM, FLASH_TERM, FOG_TERM, has, KEY_TERM, light, lightWindow, MOVING_LIGHTS_TERM, NO_SKY_TERM, PENUMBRA_TERM, presentFlash, shadowDepths, shadowFrames, shadowTints, sky, TINT_TERM, tintSampler};
import package::renderer::shading::fog::fogColor;
import package::renderer::shading::model_boxes::{contactOcclusion, ON_BLOCK, ON_HELD};
import package::renderer::shading::moving_lights::movingLightsTerm;
import package::renderer::shading::reach::{Reach, reachOfLevels};
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::{ambientTerm, bouncedColor, fillTerm, flashTerm, keyTerm, LAMPLIT_SURROUNDINGS, lampTerm, Light, skyTerm};
import package::renderer::shading::water_light::sunThroughWater;
import package::shadows::penumbra::penumbraTap;
import package::shadows::shadow_map::{shadowPoint, shadowTap, shadowTint, softShadowTap};

// Over this share of its reach, a cascade gives way to the next.
const CASCADE_BLEND = 0.15;
// A leaf or a blade meets the light at any angle, so it is moved towards it by this many more lifts.
const FOLIAGE_LIFT = 1.5;

const LEAST_SUNLIT_SKY = 2e-4;
// In blocks: less than a player's eye keeps from any wall.
const EYE_ROOM = 0.15;
// A guess at how much of a mirror's surroundings is lost in the fog.
const MIRRORED_FOG = 0.5;

// Draws a point in to the eye. The edge of a shadow still sweeps across a held thing, but no wall is met.
fn besideEye(position: vec3f) -> vec3f {
  let offset = position - view.eye;
  return view.eye + offset * EYE_ROOM / max(length(offset), EYE_ROOM);
}

fn liftOf(surface: Surface, toLight: vec3f) -> vec3f {
  let thin = surface.normal * select(-1.0, 1.0, dot(surface.normal, toLight) > 0.0) + FOLIAGE_LIFT * toLight;
  return select(surface.normal, thin, surface.catches.z > 0.0);
}

fn cascadeVisibility(surface: Surface, cascade: u32) -> vec3f {
  let frame = shadowFrames[cascade];
  let point = shadowPoint(frame, view.origin, surface.position, liftOf(surface, sky.keyDirection));
  var visibility: vec3f;
  if has(PENUMBRA_TERM) {
    visibility = vec3f(penumbraTap(shadowDepths, comparing, frame, point, surface.position, surface.normal));
  } else if has(FINE_DETAIL_TERM) {
    visibility = vec3f(softShadowTap(shadowDepths, comparing, frame.layer, point));
  } else {
    visibility = vec3f(shadowTap(shadowDepths, comparing, frame.layer, point));
  }
  if has(TINT_TERM) && frame.isTinted == 1u {
    visibility *= shadowTint(shadowTints, tintSampler, frame.layer, point);
  }
  return mix(vec3f(1.0), visibility, point.inside);
}

// By distance alone, so that turning the camera changes nothing.
fn keyVisibility(surface: Surface) -> vec3f {
  let ends = environment.cascadeReaches;
  let passed = saturate((distance(surface.position, environment.focus) / ends - 1.0) / CASCADE_BLEND + 1.0);
  let place = dot(passed, vec4f(1.0));
  var visibility = vec3f(saturate(place - f32(CASCADES - 1u)));
  for (var cascade = u32(place); f32(cascade) < place + 1.0 && cascade < CASCADES; cascade++) {
    visibility += cascadeVisibility(surface, cascade) * (1.0 - abs(place - f32(cascade)));
  }
  return visibility;
}

// By one tap of one cascade. `lift` is as for `shadowPoint`.
fn quickKeyVisibility(position: vec3f, lift: vec3f) -> vec3f {
  let passed = vec4f(distance(position, environment.focus)) > environment.cascadeReaches;
  let frame = shadowFrames[min(dot(vec4u(passed), vec4u(1u)), CASCADES - 1u)];
  let point = shadowPoint(frame, view.origin, position, lift);
  var visibility = vec3f(shadowTap(shadowDepths, comparing, frame.layer, point));
  if has(TINT_TERM) && frame.isTinted == 1u {
    visibility *= shadowTint(shadowTints, tintSampler, frame.layer, point);
  }
  return mix(vec3f(1.0), visibility, point.inside);
}

fn flashVisibility(surface: Surface, reach: Reach) -> f32 {
  if !has(FINE_DETAIL_TERM) {
    return reach.sky;
  }
  let frame = shadowFrames[CASCADES];
  let point = shadowPoint(frame, view.origin, surface.position, liftOf(surface, vec3f(0.0, 1.0, 0.0)));
  return mix(1.0, shadowTap(shadowDepths, comparing, frame.layer, point), point.inside) * reach.isOpen;
}

fn skyAndLamps(surface: Surface, reach: Reach) -> Light {
  let skyShare = select(reach.sky, 0.0, has(NO_SKY_TERM));
  let fromSky = skyTerm(surface, sky, skyShare);
  let flooded = fromSky + fillTerm(surface, sky, skyShare * reach.fill) + lampTerm(reach.lamps);
  if !has(BOUNCED_TERM) {
    return flooded;
  }
  let color = bouncedColor(reach.bounced, sky);
  let bounced = Light(color, fromSky[1] + color * mix(LAMPLIT_SURROUNDINGS, 1.0, surface.roughness) * (1.0 - skyShare));
  return flooded * (1.0 - reach.bounced.known) + bounced * reach.bounced.known;
}

// All that comes from no one direction.
fn ambientLight(surface: Surface, reach: Reach) -> Light {
  var light = skyAndLamps(surface, reach);
  if has(AMBIENT_TERM) {
    light += ambientTerm(surface, environment.ambient * reach.movingShare);
  }
  if has(FOG_TERM) {
    light[1] = mix(light[1], fogColor(), MIRRORED_FOG * (1.0 - surface.roughness));
  }
  return light;
}

// Where no sky reaches, no sun does, whatever a shadow map misses. Bounced light knows of sky much farther in than the flood.
fn sunlitShare(reach: Reach) -> f32 {
  return max(reach.isOpen, saturate(reach.bounced.sky.g / LEAST_SUNLIT_SKY) * reach.bounced.known);
}

// What the clouds spread of a flash comes in as the sky's own light does, bounces included.
fn flashSpreadOf(reach: Reach) -> f32 {
  return mix(reach.sky, luminance(reach.bounced.sky), reach.bounced.known);
}

// Without `takesShadows`, nothing stands between the surface and the sun. `receiver` is ON_BLOCK, ON_MODEL or ON_HELD.
fn sceneLight(surface: Surface, reach: Reach, takesShadows: bool, receiver: u32) -> Light {
  var shadowed = surface;
  if receiver == ON_HELD {
    shadowed.position = besideEye(surface.position);
  }
  var contact = 1.0;
  if has(CONTACT_TERM) && receiver == ON_BLOCK && reach.movingShare > 0.0 {
    contact = contactOcclusion(surface.position, surface.normal);
  }
  var light = ambientLight(surface, reach) * contact;
  if has(FLASH_TERM) {
    light += flashTerm(surface, presentFlash(), flashSpreadOf(reach), select(1.0, flashVisibility(shadowed, reach), takesShadows));
  }
  // No picture holds the sun or a moving light at its true brightness, so their glints stay.
  light[1] *= 1.0 - surface.mirrorKnown;
  let isSunlit = dot(surface.normal, sky.keyDirection) > 0.0 || surface.catches.z > 0.0;
  if has(KEY_TERM) && sunlitShare(reach) > 0.0 && isSunlit {
    var visibility = select(vec3f(1.0), keyVisibility(shadowed), takesShadows) * sunlitShare(reach);
    if has(CAUSTICS_TERM) && any(visibility > vec3f()) {
      visibility *= sunThroughWater(shadowed.position, surface.normal);
    }
    light += keyTerm(surface, sky, visibility);
  }
  if has(MOVING_LIGHTS_TERM) && reach.movingShare > 0.0 {
    light += movingLightsTerm(surface, view.origin, receiver) * reach.movingShare;
  }
  return light;
}

// The same at a fraction of the cost, for what is only glimpsed: without occlusion, bounced light, caustics or moving lights.
fn quickLight(surface: Surface, outward: vec3f) -> Light {
  const LIFT = 0.01;
  let reach = reachOfLevels(floodSample(light, lightWindow, view.origin, surface.position + outward * LIFT));
  let skyShare = select(reach.sky, 0.0, has(NO_SKY_TERM));
  var sum = skyTerm(surface, sky, skyShare) + fillTerm(surface, sky, skyShare) + lampTerm(reach.lamps) + ambientTerm(surface, environment.ambient);
  if has(FLASH_TERM) {
    sum += flashTerm(surface, presentFlash(), reach.sky, reach.sky);
  }
  sum[1] *= 1.0 - surface.mirrorKnown;
  if has(KEY_TERM) {
    sum += keyTerm(surface, sky, quickKeyVisibility(surface.position, liftOf(surface, sky.keyDirection)) * reach.isOpen);
  }
  return sum;
}
