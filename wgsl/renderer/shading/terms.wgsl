// The light terms, and `shade`. Blocks, particles, the meter and the three.js nodes each add up the terms they take.

import package::renderer::shading::surface::Surface;
import package::sky::light::{skyAmbient, skyHorizon, SkyLight};

// What a white matt surface shows, and what a perfect mirror does. A matrix, so that lights add with `+`.
alias Light = mat2x3f;

struct Beam {
  direction: vec3f,
  color: vec3f,
}

// A strike's channel, and the light on a white surface near it.
struct Flash {
  top: vec3f,
  foot: vec3f,
  color: vec3f,
}

// The radiance of a white surface at lamp level 15.
const LAMP_LIGHT = 0.9;
// What neighbouring surfaces pass on, as a share of the sky's light.
const SKY_BOUNCE = 0.7;
// Keeps a place without any light from being a hole in the picture.
const LEAST_LIGHT = 0.0006;

// Exponent and peak of a glint: a small hard one for the sun and the moon, and a wide one for a strike's long channel.
const KEY_GLINT = vec2f(180.0, 24.0);
const FLASH_GLINT = vec2f(14.0, 1.6);

// The share of a flash that the clouds and the air spread all round.
const FLASH_SPREAD = 0.07;
// A channel is a line, so its light falls as one over the distance: to half in the first of these many blocks.
const FLASH_HALF_DISTANCE = 25.0;
const FLASH_PEAK = 2.4;
// Most of a channel is well above what it lights: this many blocks, and this share of the distance to its foot.
const FLASH_LEAST_HEIGHT = 2.0;
const FLASH_HEIGHT_SHARE = 0.7;

fn mattLight(color: vec3f) -> Light {
  return Light(color, vec3f());
}

fn beamLight(surface: Surface, beam: Beam, glint: vec2f) -> Light {
  var light = mattLight(beam.color * dot(surface.catches, vec2f(saturate(dot(surface.normal, beam.direction)), 1.0)));
  if surface.mirrorShare > 0.0 {
    light[1] = beam.color * pow(max(dot(surface.mirrorDirection, beam.direction), 1e-3), glint.x) * glint.y;
  }
  return light;
}

// Here and below, `skyShare` is how much of the open sky's light reaches the surface, and `visibility` how much of a beam.
fn skyTerm(surface: Surface, sky: SkyLight, skyShare: f32) -> Light {
  var light = mattLight(skyAmbient(sky, surface.normal) * skyShare);
  if surface.mirrorShare > 0.0 {
    light[1] = mix(skyHorizon(sky, surface.mirrorDirection), sky.above, sqrt(saturate(surface.mirrorDirection.y))) * skyShare;
  }
  return light;
}

// The sun or the moon.
fn keyTerm(surface: Surface, sky: SkyLight, visibility: f32) -> Light {
  return beamLight(surface, Beam(sky.keyDirection, sky.key * visibility), KEY_GLINT);
}

// `brightness` is 1 at level 15.
fn lampTerm(brightness: vec3f) -> Light {
  return mattLight(LAMP_LIGHT * brightness);
}

fn flashTerm(surface: Surface, flash: Flash, skyShare: f32, visibility: f32) -> Light {
  let channel = flash.top - flash.foot;
  let height = FLASH_LEAST_HEIGHT + FLASH_HEIGHT_SHARE * distance(surface.position, flash.foot);
  let toLight = flash.foot + channel * saturate(height / (length(channel) + 1e-3)) - surface.position;
  let away = max(length(toLight), 1e-3);
  let beam = Beam(toLight / away, flash.color * visibility * FLASH_PEAK / (1.0 + away / FLASH_HALF_DISTANCE));
  let spread = flash.color * FLASH_SPREAD * skyShare;
  return beamLight(surface, beam, FLASH_GLINT) + Light(spread, spread);
}

// Stands in for light that has bounced.
fn bounceTerm(surface: Surface, sky: SkyLight, skyShare: f32) -> Light {
  return mattLight(skyAmbient(sky, surface.normal) * SKY_BOUNCE * skyShare + LEAST_LIGHT);
}

// The colour that leaves a surface for the eye, premultiplied by its alpha.
fn shade(surface: Surface, light: Light) -> vec4f {
  return mix(vec4f(surface.albedo * light[0] + surface.glow, surface.alpha), vec4f(light[1], 1.0), surface.mirrorShare);
}
