// Lights that are not blocks. Each point finds those that reach it, and casts a ray to each.

import package::core::falloff::pointFalloff;
import package::grid::trace::{TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_SOFT, traceLight, TraceOptions, TraceRay, traceWith};
import package::renderer::environment::{blockIds, bricks, environment, LIGHT_ROWS, lightMasks, MovingLight, movingLights, optics, traceWindow};
import package::renderer::shading::model_boxes::{IN_AIR, ON_MODEL, visibilityPastModels};
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::{Light, pointTerm};

// A step off the surface, into the cell in front of it.
const RAY_LIFT = 0.01;
// In blocks: the least radius that a light has for its shadow's edge.
const LEAST_LIGHT_RADIUS = 0.15;

// `receiver` is a constant. What is in the air is too small or too faint to show a soft edge, a dapple or a model's shadow.
fn lightVisibility(origin: vec3i, start: vec3f, light: MovingLight, receiver: u32) -> vec3f {
  let toLight = light.position - start;
  let radius = max(light.radius, LEAST_LIGHT_RADIUS);
  let flags = TRACE_FREE_ENDS | TRACE_FREE_START | select(TRACE_SOFT | TRACE_DAPPLED, 0u, receiver == IN_AIR);
  let ray = TraceRay(origin, start, toLight, 1.0);
  var visibility = traceLight(traceWith(bricks, blockIds, optics, traceWindow, ray, TraceOptions(flags, 0u, radius)));
  if receiver != IN_AIR && any(visibility > vec3f()) {
    visibility *= visibilityPastModels(start, toLight, radius, vec2u(light.firstBox, light.endBox), receiver == ON_MODEL);
  }
  return visibility;
}

// The surface's position is relative to `origin`, which must be the view's.
fn movingLightsTerm(surface: Surface, origin: vec3i, receiver: u32) -> Light {
  let start = surface.position + surface.normal * RAY_LIFT;
  let rows = ((vec3u(vec3i(floor(start))) & vec3u(LIGHT_ROWS - 1u)) + vec3u(0u, 1u, 2u) * LIGHT_ROWS) * environment.lightGroups;
  var sum = Light();
  for (var group = 0u; group < environment.lightGroups; group++) {
    var near = lightMasks[rows.x + group] & lightMasks[rows.y + group] & lightMasks[rows.z + group];
    while any(near != vec4u()) {
      let word = firstTrailingBit(dot(vec4u(near != vec4u()), vec4u(1u, 2u, 4u, 8u)));
      let light = movingLights[128u * group + 32u * word + firstTrailingBit(near[word])];
      near[word] &= near[word] - 1u;
      let toLight = light.position - start;
      let unshadowed = pointTerm(surface, toLight, light.color * pointFalloff(toLight, light.range));
      if any(unshadowed[0] > vec3f()) {
        let visibility = lightVisibility(origin, start, light, receiver);
        sum += Light(unshadowed[0] * visibility, unshadowed[1] * visibility);
      }
    }
  }
  return sum;
}
