// src/engines/mesh-glsl.ts has the same in GLSL. three takes the first declaration for the function to call.

import package::engines::ground::groundCell;
import package::engines::meshes::{floodWindowOf, STEP_OFF, SUNLIT_SKY};
import package::flood::sample::{floodGlows, floodTexel};
import package::grid::cells::{traceId, traceOptics, TraceWindow};
import package::grid::trace::{TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_SOFT, traceLight, TraceOptions, TraceRay, traceWith};

// The share of an engine's light that the blocks let through to a point. `toLight` is the way to the light in the scene's
// units, with its range in w. For a sun it is a direction, with a w of 0, and a w below 0 is for a light that is off. `sky` is the flood's.
fn fulgurShadowOnMesh(light: texture_3d<u32>, ground: texture_2d<u32>, bricks: texture_3d<u32>, ids: texture_3d<u32>, optics: texture_2d<u32>, place: mat4x4f, flood: mat4x4f, blocks: mat4x4f, position: vec3f, normal: vec3f, toLight: vec4f, sky: f32) -> vec3f {
  let isSun = toLight.w == 0.0;
  if !isSun && length(toLight.xyz) > toLight.w {
    return vec3f();
  }
  let base = vec3i(blocks[2].xyz);
  let size = vec3i(blocks[3].xyz);
  let window = TraceWindow(vec3i(blocks[0].xyz), vec3i(blocks[1].xyz), base >> vec3u(2u), size >> vec3u(2u), base >> vec3u(3u, 0u, 0u), size >> vec3u(3u, 0u, 0u));
  let start = position + STEP_OFF * normal;
  let cell = vec3i(floor(start));
  if isSun && !windowHolds(window, cell) {
    return vec3f(f32(groundCell(ground, place, cell).isUnderSky));
  }

  var ray = TraceRay(vec3i(), start, normalize(toLight.xyz), SUN_DISTANCE);
  var options = TraceOptions(TRACE_SOFT | TRACE_DAPPLED | TRACE_FREE_ENDS, 0u, SUN_RADIUS);
  if !isSun {
    ray.direction = toLight.xyz * place[0].w - STEP_OFF * normal;
    ray.farthest = 1.0;
    options.radius = LIGHT_RADIUS;
    // A light inside a lamp's block shines out of it.
    let last = vec3i(floor(start + ray.direction));
    if windowHolds(window, last) && floodGlows(floodTexel(light, floodWindowOf(flood), last)) {
      options.passes = traceId(ids, window, last);
    }
  }
  let hit = traceWith(bricks, ids, optics, window, ray, options);
  var share = traceLight(hit);
  if isSun && !hit.isHit {
    // It may have left the window under the ground.
    share *= f32(groundCell(ground, place, vec3i(floor(start + ray.direction * hit.distance))).isUnderSky);
    // A ray is tinted once by water of any depth.
    if sky < SUNLIT_SKY && traceOptics(optics, traceId(ids, window, cell)).tintsCell {
      share *= smoothstep(0.0, SUNLIT_SKY, sky);
    }
  }
  return share;
}

// In blocks. The sun is a light that is farther off than any window is wide, and about twice as large as the true one.
const SUN_DISTANCE = 4096.0;
const SUN_RADIUS = 40.0;
const LIGHT_RADIUS = 0.15;

fn windowHolds(window: TraceWindow, cell: vec3i) -> bool {
  return all(cell >= window.low) && all(cell < window.high);
}
