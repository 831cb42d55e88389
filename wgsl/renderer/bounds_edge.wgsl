// Closes the sides of the bounds where the world goes on beyond them and no sky can be seen: the far end of a tunnel,
// or the wall of a room that is larger than the bounds.

import package::flood::sample::floodTexel;
import package::flood::texel::{FLOOD_SOLID, floodLevels};
import package::gpu::eye_plane::offEyePlane;
import package::gpu::view::{view, zigzagCorner};
import package::renderer::environment::{environment, HALO, levelsIn, light, lightWindow, metered, sky};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::reach::{OPENS_TO_AIR, reachOfLevels};
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{ambientTerm, shade, skyTerm};

// What is not drawn is taken for dark rock.
const UNSEEN_ALBEDO = 0.12;
// The sky levels between which a hill just outside the bounds gives way to the sky: only where that lights it fully.
const OPENS_TO_ROCK = vec2f(13.0, 15.0);

// 1 if the world has no block just below the bounds.
@group(1) @binding(0) var<uniform> hasNoFloor: f32;

struct EdgePoint {
  @builtin(position) pixel: vec4f,
  // From the view's origin.
  @location(0) position: vec3f,
  @location(1) @interpolate(flat) outward: vec3i,
}

// Six quads that face inward.
@vertex
fn placeEdge(@builtin(vertex_index) vertex: u32) -> EdgePoint {
  let face = vertex >> 2u;
  let axis = vec3i(vec3u(0u, 1u, 2u) == vec3u(face >> 1u));
  let isFar = i32(face & 1u);
  let corner = vec2i(zigzagCorner(vertex, isFar == 1));
  let along = axis * isFar + axis.zxy * corner.x + axis.yzx * corner.y;
  let position = vec3f(lightWindow.origin + HALO + along * (lightWindow.size - 2 * HALO) - view.origin);
  return EdgePoint(offEyePlane(view.toClip * vec4f(position, 1.0), view.isParallel), position, axis * (2 * isFar - 1));
}

fn clampToBounds(cell: vec3i) -> vec3i {
  return clamp(cell, lightWindow.origin + HALO, lightWindow.origin + lightWindow.size - HALO - 1);
}

fn isSolid(cell: vec3i) -> bool {
  return (floodTexel(light, lightWindow, cell) & FLOOD_SOLID) != 0u;
}

// The cell through which the side is seen. Where a pixel's centre is behind a block, its samples that show lie in the
// nearest open cell along the side.
fn cellSeenAt(point: EdgePoint) -> vec3i {
  let position = point.position - 0.5 * vec3f(point.outward);
  let cell = clampToBounds(view.origin + vec3i(floor(position)));
  if !isSolid(cell) {
    return cell;
  }
  let fromMiddle = fract(position) - 0.5;
  var seen = cell;
  var nearness = 0.0;
  for (var axis = 0; axis < 3; axis++) {
    let isAxis = vec3i(0, 1, 2) == vec3i(axis);
    let toward = dot(fromMiddle, vec3f(isAxis));
    let beside = clampToBounds(cell + vec3i(isAxis) * i32(sign(toward)));
    if abs(toward) > nearness && !isSolid(beside) {
      seen = beside;
      nearness = abs(toward);
    }
  }
  return seen;
}

@fragment
fn shadeEdge(point: EdgePoint) -> @location(0) vec4f {
  let inside = cellSeenAt(point);
  let beyond = floodTexel(light, lightWindow, inside + point.outward);
  let levels = levelsIn(inside);
  let seesSky = select(
    smoothstep(OPENS_TO_AIR.x, OPENS_TO_AIR.y, f32(floodLevels(beyond).x)),
    smoothstep(OPENS_TO_ROCK.x, OPENS_TO_ROCK.y, levels.x),
    (beyond & FLOOD_SOLID) != 0u);
  // Where the world has no blocks below the bounds, the shade under a floating model hides nothing from the open.
  let hangsFree = f32(point.outward.y < 0) * hasNoFloor * metered.eyeSky;
  let cover = 1.0 - max(seesSky, hangsFree);
  let rock = mattSurface(point.position, vec3f(0.0, 1.0, 0.0), vec3f(UNSEEN_ALBEDO));
  let reach = reachOfLevels(levels);
  let falling = skyTerm(rock, sky, reach.sky) + ambientTerm(rock, environment.ambient);
  return throughAir(shade(rock, falling) * cover, point.position, reach.isOpen, false);
}
