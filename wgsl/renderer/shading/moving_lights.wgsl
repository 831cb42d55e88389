// Lights that are not blocks. Each point finds those that reach it, and walks to each through the flood's walls.

import package::flood::sample::{floodCanStep, floodTexel};
import package::renderer::environment::{environment, light, LIGHT_ROWS, lightMasks, lightWindow, movingLights};
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::{Light, pointTerm};

// A step off the surface, into the cell in front of it.
const WALK_LIFT = 0.01;
// In blocks: the least radius that a light has for its shadow's edge, and the edge's width where it starts.
const LEAST_LIGHT_RADIUS = 0.15;
const LEAST_PENUMBRA = 0.02;
// More than the cells along the longest range.
const MOST_STEPS = 128u;
// An inverse square that is softened within a few blocks, as for ray-cast lamps.
const POINT_SOFTENING = 0.09;

fn pointFalloff(toLight: vec3f, range: f32) -> f32 {
  let squared = dot(toLight, toLight);
  let window = saturate(1.0 - squared / (range * range));
  return window * window / (1.0 + POINT_SOFTENING * squared);
}

fn canCross(texel: u32, cell: vec3i, step: vec3i) -> bool {
  return floodCanStep(texel, floodTexel(light, lightWindow, cell + step), u32(dot(abs(step), vec3i(0, 2, 4)) + max(dot(step, vec3i(1)), 0)));
}

// From 0 behind a wall to 1. Where the way passes an edge closely, the light dims by how closely, which softens the
// shadow on its lit side only: nothing leaks.
fn pointVisibility(origin: vec3i, start: vec3f, toLight: vec3f, radius: f32) -> f32 {
  let spans = max(abs(toLight), vec3f(1e-9));
  let steps = select(vec3i(-1), vec3i(1), toLight >= vec3f());
  // As fractions of the way.
  var exits = select(fract(start), 1.0 - fract(start), toLight >= vec3f()) / spans;
  var cell = origin + vec3i(floor(start));
  var visibility = 1.0;
  var nearest = min(exits.x, min(exits.y, exits.z));
  for (var count = 0u; count < MOST_STEPS && nearest < 1.0 && visibility > 0.0; count++) {
    let isX = exits.x == nearest;
    let isY = !isX && exits.y == nearest;
    let crossed = vec3(isX, isY, !isX && !isY);
    let texel = floodTexel(light, lightWindow, cell);
    let span = dot(spans, vec3f(crossed));
    let clearances = (exits - nearest) * span * spans * inverseSqrt(span * span + spans * spans);
    let penumbra = LEAST_PENUMBRA + 2.0 * max(radius, LEAST_LIGHT_RADIUS) * nearest;
    let shares = select(select(vec3f(1.0), saturate(clearances / penumbra), exits < vec3f(1.0)), vec3f(), crossed);
    for (var axis = 0u; axis < 3u; axis++) {
      if shares[axis] < visibility && !canCross(texel, cell, steps * vec3i(vec3u(0u, 1u, 2u) == vec3u(axis))) {
        visibility = shares[axis];
      }
    }
    cell += select(vec3i(), steps, crossed);
    exits += select(vec3f(), 1.0 / spans, crossed);
    nearest = min(exits.x, min(exits.y, exits.z));
  }
  return smoothstep(0.0, 1.0, visibility);
}

// The surface's position is relative to `origin`, which must be the view's.
fn movingLightsTerm(surface: Surface, origin: vec3i) -> Light {
  let start = surface.position + surface.normal * WALK_LIFT;
  let rows = ((vec3u(vec3i(floor(start))) & vec3u(LIGHT_ROWS - 1u)) + vec3u(0u, 1u, 2u) * LIGHT_ROWS) * environment.lightGroups;
  var sum = Light();
  for (var group = 0u; group < environment.lightGroups; group++) {
    var near = lightMasks[rows.x + group] & lightMasks[rows.y + group] & lightMasks[rows.z + group];
    while any(near != vec4u()) {
      let word = firstTrailingBit(dot(vec4u(near != vec4u()), vec4u(1u, 2u, 4u, 8u)));
      let lamp = movingLights[128u * group + 32u * word + firstTrailingBit(near[word])];
      near[word] &= near[word] - 1u;
      let toLight = lamp.position - start;
      let unshadowed = pointTerm(surface, toLight, lamp.color * pointFalloff(toLight, lamp.range));
      if any(unshadowed[0] > vec3f()) {
        sum += unshadowed * pointVisibility(origin, start, toLight, lamp.radius);
      }
    }
  }
  return sum;
}
