// The light terms, and `shade`. Blocks, particles, the meter and the three.js nodes each add up the terms they take.

import package::bounce::sample::BounceSample;
import package::core::falloff::{POINT_LIGHT, pointFacing};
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
// What a mirror shows of a lamplit room, beside a white surface there.
const LAMPLIT_SURROUNDINGS = 0.5;
// What neighbouring surfaces pass on, as a share of the sky's light.
const SKY_BOUNCE = 0.7;
// What a mote catches of a beam.
const MOTE_BEAM_SHARE = 0.25;
// Keeps a place without any light from being a hole in the picture.
const LEAST_LIGHT = 0.0006;

// The shares of the ambient light on walls across x and z, and on ceilings. No two faces that meet are alike, so edges show.
const AMBIENT_ON_WALLS = vec2f(0.55, 0.75);
const AMBIENT_ON_CEILINGS = 0.4;
// A sharp mirror shows the things that the ambient light falls on, which are about this much darker than white.
const AMBIENT_SURROUNDINGS = 0.2;

// Exponent and peak of a glint: small hard ones for the sun, the moon and a lamp, and a wide one for a strike's long channel.
const KEY_GLINT = vec2f(1200.0, 40.0);
const LAMP_GLINT = vec2f(400.0, 120.0);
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

fn glintOf(surface: Surface, beam: Beam, glint: vec2f) -> vec3f {
  let exponent = pow(glint.x, 1.0 - surface.roughness);
  // A wider glint is dimmer, and holds the same light.
  let peak = min(glint.y, 0.5 * (exponent + 1.0)) * f32(dot(surface.normal, beam.direction) > 0.0);
  return beam.color * pow(max(dot(surface.mirrorDirection, beam.direction), 1e-3), exponent) * peak;
}

// `facing` is how squarely the beam meets the surface's front, or if negative its back.
fn beamLight(surface: Surface, beam: Beam, facing: f32, glint: vec2f) -> Light {
  var light = mattLight(beam.color * dot(surface.catches, saturate(vec3f(facing, 1.0, -facing))));
  if surface.mirrorShare > 0.0 {
    light[1] = glintOf(surface, beam, glint);
  }
  return light;
}

fn mirroredSky(surface: Surface, sky: SkyLight) -> vec3f {
  let direction = surface.mirrorDirection;
  let sharp = mix(skyHorizon(sky, direction), select(sky.below, sky.above, direction.y > 0.0), sqrt(abs(direction.y)));
  return mix(sharp, skyAmbient(sky, direction), surface.roughness);
}

// Here and below, `skyShare` is how much of the open sky's light reaches the surface, and `visibility` how much of a beam.
fn skyTerm(surface: Surface, sky: SkyLight, skyShare: f32) -> Light {
  var light = mattLight(skyAmbient(sky, surface.normal) * skyShare);
  if surface.mirrorShare > 0.0 {
    light[1] = mirroredSky(surface, sky) * skyShare;
  }
  return light;
}

// The sun or the moon.
fn keyTerm(surface: Surface, sky: SkyLight, visibility: vec3f) -> Light {
  return beamLight(surface, Beam(sky.keyDirection, sky.key * visibility), dot(surface.normal, sky.keyDirection), KEY_GLINT);
}

// `brightness` is 1 at level 15.
fn lampTerm(brightness: vec3f) -> Light {
  return Light(brightness, LAMPLIT_SURROUNDINGS * brightness) * LAMP_LIGHT;
}

// 1 on a floor.
fn ambientShare(normal: vec3f) -> f32 {
  let level = select(AMBIENT_ON_CEILINGS, 1.0, normal.y > 0.0);
  return dot(normal * normal, vec3f(AMBIENT_ON_WALLS.x, level, AMBIENT_ON_WALLS.y));
}

// Light that is everywhere. `color` is what a white floor shows.
fn ambientTerm(surface: Surface, color: vec3f) -> Light {
  let mirrored = ambientShare(surface.mirrorDirection) * mix(AMBIENT_SURROUNDINGS, 1.0, surface.roughness);
  return Light(color * ambientShare(surface.normal), color * mirrored);
}

// A light at a point, of which `color` gets through.
fn pointTerm(surface: Surface, toLight: vec3f, color: vec3f) -> Light {
  let direction = toLight / max(length(toLight), 1e-3);
  return beamLight(surface, Beam(direction, POINT_LIGHT * color), pointFacing(surface.normal, toLight), LAMP_GLINT);
}

fn flashTerm(surface: Surface, flash: Flash, skyShare: f32, visibility: f32) -> Light {
  let channel = flash.top - flash.foot;
  let height = FLASH_LEAST_HEIGHT + FLASH_HEIGHT_SHARE * distance(surface.position, flash.foot);
  let toLight = flash.foot + channel * saturate(height / (length(channel) + 1e-3)) - surface.position;
  let away = max(length(toLight), 1e-3);
  let beam = Beam(toLight / away, flash.color * visibility * FLASH_PEAK / (1.0 + away / FLASH_HALF_DISTANCE));
  let spread = flash.color * FLASH_SPREAD * skyShare;
  return beamLight(surface, beam, dot(surface.normal, beam.direction), FLASH_GLINT) + Light(spread, spread);
}

// What a BouncedLight found, in the sky's colours.
fn bouncedColor(sample: BounceSample, sky: SkyLight) -> vec3f {
  return sample.sky * sky.above + sample.sun * sky.key + sample.lamps;
}

// Stands in for light that has bounced.
fn fillTerm(surface: Surface, sky: SkyLight, skyShare: f32) -> Light {
  let bounced = skyAmbient(sky, surface.normal) * SKY_BOUNCE * skyShare + LEAST_LIGHT;
  return Light(bounced, bounced * surface.roughness);
}

// The colour that leaves a surface for the eye, premultiplied by its alpha.
fn shade(surface: Surface, light: Light) -> vec4f {
  let lit = mix(vec4f(surface.albedo * light[0], surface.alpha), vec4f(surface.mirrorTint * light[1], 1.0), surface.mirrorShare);
  return lit + vec4f(surface.glow, 0.0);
}
