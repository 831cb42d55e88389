// Small bright places, at which a face aims rays of their own: the hole that a room has its sky through, and a patch of sun.
// A spot is one word, or 0 for none. The largest of several is the brightest.
//
//   bits 0-23    the low 8 bits of the x, y and z of the cell in front of a bright face
//   bits 24-31   how bright that face is, in quarters of a power of two

import package::bounce::field::{Face, field};

// In cells: the balls around those cells that are aimed at.
const SKY_SPOT_RADIUS = 0.9;
const SUN_SPOT_RADIUS = 1.8;

// `cell` is from the window's origin.
fn spotAt(cell: vec3i, brightness: f32) -> u32 {
  const FAINTEST = 107u << 2u;
  let level = min(max(bitcast<u32>(brightness) >> 21u, FAINTEST) - FAINTEST, 255u);
  let place = dot(vec3u((field.origin + cell) & vec3i(255)), vec3u(1u, 1u << 8u, 1u << 16u));
  return select(0u, (level << 24u) | place, level > 0u);
}

// From a face's cell: the middle of the ball and its radius, which is 0 for a spot that is missing or too near to aim at.
fn ballOf(spot: u32, radius: f32, face: Face) -> vec4f {
  let place = vec3i((vec3u(spot) >> vec3u(0u, 8u, 16u)) & vec3u(255u));
  let middle = vec3f(((place - field.origin - face.cell + 128) & vec3i(255)) - 128) + 0.5;
  let isClear = distance(middle, face.plane + 0.5 * (face.u + face.v)) > radius + 0.75;
  return vec4f(middle, select(0.0, radius, spot != 0u && isClear));
}

fn meetsBall(ball: vec4f, start: vec3f, direction: vec3f) -> bool {
  let toMiddle = ball.xyz - start;
  let along = dot(toMiddle, direction);
  return ball.w > 0.0 && along > 0.0 && dot(toMiddle, toMiddle) - along * along < ball.w * ball.w;
}

// A direction towards a ball, spread evenly by `even`, and the solid angle of all such.
fn towardsBall(ball: vec4f, start: vec3f, even: vec2f) -> vec4f {
  let toMiddle = ball.xyz - start;
  let axis = normalize(toMiddle);
  let squaredSine = ball.w * ball.w / dot(toMiddle, toMiddle);
  let cap = squaredSine / (1.0 + sqrt(saturate(1.0 - squaredSine)));
  let drop = even.x * cap;
  let u = normalize(cross(axis, select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(axis.y) > 0.8)));
  let around = radians(360.0) * (even.y - 0.5);
  let direction = (u * cos(around) + cross(axis, u) * sin(around)) * sqrt(drop * (2.0 - drop)) + axis * (1.0 - drop);
  return vec4f(direction, radians(360.0) * cap);
}
