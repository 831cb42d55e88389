// What the sky shows, and the light that it gives.

import package::sky::atmosphere::{skyViewUnit, tableCoordinates};

struct SkyScene {
  sun: vec3f,
  altitudeKm: f32,
  sunIlluminance: vec3f,
  cloudCover: f32,
  moon: vec3f,
  cloudDarkness: f32,
  moonIlluminance: vec3f,
  // How far the night has come on, from 0 to 1.
  night: f32,
}

// The faint light of a night without a moon.
const AIRGLOW = vec3f(0.0011, 0.0018, 0.0036);
const CLOUD_BASE_KM = 1.1;

fn clearSky(table: texture_2d_array<f32>, linear: sampler, scene: SkyScene, direction: vec3f) -> vec3f {
  let size = textureDimensions(table);
  return textureSampleLevel(table, linear, tableCoordinates(skyViewUnit(direction, scene.sun), size), 0, 0.0).rgb
    + textureSampleLevel(table, linear, tableCoordinates(skyViewUnit(direction, scene.moon), size), 1, 0.0).rgb
    + AIRGLOW * (1.6 - 0.9 * saturate(direction.y));
}
