// Draws the sky on its dome.

import package::core::color::encodeForTarget;
import package::core::hash::{hash, hashToUnit};
import package::gpu::fullscreen::{coverScreen, ScreenPoint};
import package::gpu::view::view;
import package::sky::atmosphere::lightReaching;
import package::sky::clouds::marchClouds;
import package::sky::look::{directionAt, domePoints, linear, look, noise, pixelsPerRadian, repeating, scene, sky, skyView, transmittance};
import package::sky::scene::clearSky;
import package::sky::sky_map::{groundShare, groundUnder, skyMapDirection};

// Both are drawn larger than life, or they would be a few pixels.
const SUN_RADIUS = 0.012;
const MOON_RADIUS = 0.021;
// The dome stays at least a hair inside the far plane.
const LEAST_INSET = 2e-6;

// One triangle over the picture. With any inset it lies under everything, since depth here says nothing of distance.
fn placeBackdrop(vertex: u32) -> vec4f {
  let nearness = select(0.0, 1.0, look.inset > 0.0);
  return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 4.0 - 1.0, abs(1.0 - view.nearDepth - nearness), 1.0);
}

@vertex
fn placeDome(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  if view.isParallel == 1u {
    return placeBackdrop(vertex);
  }
  let centre = select(vec3f(look.centre - view.origin) + look.centreFraction - view.eye, vec3f(), look.followsEye == 1u);
  let fromEye = centre + domePoints[vertex] * vec3f(1.0, 1.0, 1.0 - 2.0 * f32(view.isMirrored));
  // As a direction, with the farthest depth there is, the dome cannot cross the far plane whatever its size.
  let clip = view.toClip * vec4f(fromEye, 0.0);
  // The inset also puts the near plane in front of the eye: clipping at w = 0 goes wrong.
  let hair = max(look.inset, LEAST_INSET) * length(fromEye);
  return vec4f(clip.xy, select(clip.w - hair, hair, view.nearDepth == 1.0), clip.w);
}

fn discCoverage(direction: vec3f, centre: vec3f, radius: f32) -> f32 {
  return saturate((radius - distance(direction, centre)) * pixelsPerRadian() + 0.5);
}

// A ball lit from the sun's direction, which gives it its phase.
fn moonSurface(direction: vec3f) -> vec3f {
  let across = (direction - scene.moon) / MOON_RADIUS;
  let normal = across - scene.moon * sqrt(saturate(1.0 - dot(across, across)));
  let seas = smoothstep(0.3, 0.62, textureSampleLevel(noise, repeating, normal * 0.22, 0.0).r);
  return vec3f(0.95, 0.95, 0.9) * (0.55 + 0.45 * seas) * (smoothstep(-0.03, 0.22, dot(normal, scene.sun)) + 0.004);
}

// One star in some cells of a grid that the unit sphere cuts.
fn stars(direction: vec3f) -> vec3f {
  const CELLS = 70.0;
  let turned = mix(look.pole * dot(look.pole, direction), direction, cos(look.starAngle)) + cross(look.pole, direction) * sin(look.starAngle);
  let cell = vec3u(vec3i(floor(turned * CELLS)) + 128);
  let key = hash(cell.x | (cell.y << 8u) | (cell.z << 16u));
  let random = unpack4x8unorm(key);
  let star = normalize(vec3f(cell) - 128.0 + 0.25 + 0.5 * random.xyz);
  let sharpness = min(pixelsPerRadian(), 900.0);
  let offset = distance(turned, star) * sharpness;
  let rank = hashToUnit(hash(key));
  let brightness = select(0.0, 0.004 / (rank * 3.0 + 0.012), rank < 0.22) * min(sharpness * sharpness / 250000.0, 1.5);
  return mix(vec3f(0.7, 0.82, 1.0), vec3f(1.0, 0.85, 0.68), random.w) * brightness * exp(-1.6 * offset * offset);
}

fn beyondTheAir(direction: vec3f) -> vec3f {
  let moon = discCoverage(direction, scene.moon, MOON_RADIUS) * look.moonDisc;
  let sun = min(scene.sunIlluminance * 20.0, vec3f(400.0)) * discCoverage(direction, scene.sun, SUN_RADIUS);
  var far = vec3f();
  if scene.night > 0.0 {
    far = stars(direction) * scene.night * scene.night;
  }
  if moon > 0.0 {
    far = mix(far, moonSurface(direction) * 0.55, moon);
  }
  return far + sun;
}

// `far` is what reaches the air from beyond it. `resolution` is in pixels a radian.
fn skyColor(direction: vec3f, far: vec3f, resolution: f32) -> vec3f {
  let flashOnAir = look.flash * 0.03 * (1.6 + dot(direction, look.flashDirection));
  let air = mix(clearSky(skyView, linear, scene, direction) + far, sky.cloudAmbient, sky.overcast * sky.overcast) + flashOnAir;
  var clouds = vec4f(0.0, 0.0, 0.0, 1.0);
  if direction.y > 0.0 && look.cloudSteps > 0u {
    clouds = marchClouds(direction, resolution);
  }
  return mix(clouds.rgb + air * clouds.a, groundUnder(sky, direction) + flashOnAir, groundShare(direction));
}

@fragment
fn shadeSky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let direction = directionAt(pixel.xy);
  let far = beyondTheAir(direction) * lightReaching(transmittance, linear, scene.altitudeKm, max(direction.y, 0.0)) * smoothstep(0.0, 0.012, direction.y);
  return vec4f(encodeForTarget(skyColor(direction, far, pixelsPerRadian()) * look.exposure, pixel.xy), 1.0);
}

// The sun, the moon and the stars are too small for it.
@fragment
fn shadeSkyMap(point: ScreenPoint) -> @location(0) vec4f {
  let texelsPerRadian = 0.5 / dpdx(point.uv.x);
  return vec4f(skyColor(skyMapDirection(point.uv), vec3f(), texelsPerRadian), 1.0);
}
