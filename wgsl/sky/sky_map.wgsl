// A small picture of the whole sky, for rays that leave the world. It is stereographic, so it is finest at the horizon.

import package::sky::light::{skyHorizon, SkyLight};

// The horizon stays this far inside the map's border.
const SKY_MAP_RADIUS = 0.49;

// Below the horizon it gives the horizon.
fn skyMapCoordinates(direction: vec3f) -> vec2f {
  let rise = max(direction.y, 0.0);
  return 0.5 + SKY_MAP_RADIUS * direction.xz / (length(vec3f(direction.xz, rise)) + rise + 1e-6);
}

fn skyMapDirection(uv: vec2f) -> vec3f {
  let point = (uv - 0.5) / SKY_MAP_RADIUS;
  return normalize(vec3f(2.0 * point.x, max(1.0 - dot(point, point), 0.0), 2.0 * point.y));
}

// Below the horizon, the haze thins out over the ground.
fn groundShare(direction: vec3f) -> f32 {
  return 1.0 - exp(min(direction.y, 0.0) * 5.0);
}

fn groundUnder(sky: SkyLight, direction: vec3f) -> vec3f {
  return mix(sky.below, skyHorizon(sky, direction), 0.3);
}
