// What a rough surface does to a ray: in a still it scatters it, and otherwise it blurs what the ray finds.

import package::core::hash::{hashPair, hashToUnit};
import package::gpu::view::{pixelWidth, Sight, view};
import package::renderer::mirrors::texels::layer;
import package::renderer::screen::onScreen;

// A roughness of 1 tilts normals by this much, as a standard deviation along each axis. It matches the median of GGX.
const ROUGH_SLOPE = 0.85;

// Of Roberts's sequence, which covers a square evenly.
const R2_STEPS = vec2f(0.7548777, 0.5698403);

fn tilted(direction: vec3f, slopes: vec2f) -> vec3f {
  let across = normalize(cross(direction, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(direction.y) > 0.9)));
  return normalize(direction + slopes.x * across + slopes.y * cross(direction, across));
}

// In a still, a normal that a rough surface may have.
fn scattered(normal: vec3f, roughness: f32, seed: u32) -> vec3f {
  if layer.sampleCount == 1u {
    return normal;
  }
  let shift = vec2f(hashToUnit(hashPair(seed, 0u)), hashToUnit(hashPair(seed, 1u)));
  let even = fract(shift + f32(layer.sampleIndex) * R2_STEPS);
  let slope = ROUGH_SLOPE * roughness * roughness * sqrt(-2.0 * log(max(even.x, 1e-4)));
  let turn = radians(360.0) * even.y;
  return tilted(normal, slope * vec2f(cos(turn), sin(turn)));
}

// Turns a ray by up to half the angle `spread` between texels, by a pattern that is fixed on the screen, if a blur will hide that.
// Otherwise a whole row of rays would cross a lamp's edge at once, and the lamp would pulse as the eye moves.
fn dithered(direction: vec3f, texel: vec2u, spread: f32, roughness: f32) -> vec3f {
  let shift = fract(vec2f(dot(vec2f(texel), R2_STEPS), dot(vec2f(texel.yx), R2_STEPS))) - 0.5;
  return tilted(direction, shift * min(spread, ROUGH_SLOPE * roughness * roughness));
}

// Mirrored about `normal`, but never into the surface whose own normal is `outward`.
fn mirrored(direction: vec3f, normal: vec3f, outward: vec3f) -> vec3f {
  let bounced = reflect(direction, normal);
  return bounced - 2.0 * outward * min(dot(bounced, outward), 0.0);
}

// What is seen through a rough surface is spread by about this share of what it mirrors.
const BENT_SPREAD = 0.35;

// How a rough mirror spreads what is `distance` from it, in texels across and down. It draws things out towards its normal.
fn blurOf(position: vec3f, sight: Sight, normal: vec3f, roughness: f32, bends: bool, distance: f32) -> vec2f {
  let spread = 2.0 * ROUGH_SLOPE * roughness * roughness * distance / pixelWidth(Sight(sight.direction, sight.away + distance));
  let leaning = (onScreen(position + normal * pixelWidth(sight), 1.0).xy - onScreen(position, 1.0).xy) * view.size;
  let along = leaning * leaning / max(dot(leaning, leaning), 1e-9);
  let facing = select(dot(sight.direction, normal), 1.0, bends);
  // A still's samples leave less and less for the blur to do.
  let left = layer.size.y / view.size.y / sqrt(f32(layer.sampleCount));
  return spread * left * select(1.0, BENT_SPREAD, bends) * sqrt(mix(vec2f(facing * facing), vec2f(1.0), along));
}
