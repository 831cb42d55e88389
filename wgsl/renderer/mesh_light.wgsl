// The flood on a surface that lies anywhere. One that lies like a block's face gets just what that face would.

import package::flood::sample::{floodCanStep, floodMix, FloodSample, floodSampleFace, floodTexel};
import package::flood::texel::FLOOD_SOLID;
import package::gpu::view::view;
import package::renderer::environment::{light, lightWindow};

// A step off the surface keeps one that lies on a cell's border on its own side.
const MESH_LIFT = 0.004;
// An axis with less of the normal than this is not worth its samples.
const LEAST_AXIS_SHARE = 0.02;

// For a face that points along `step`: between its own cell and the next, as far as light gets from one to the other.
fn floodFacing(position: vec3f, step: vec3i, axis: u32) -> FloodSample {
  let cell = view.origin + vec3i(floor(position));
  let offset = fract(position);
  let isForward = step[axis] > 0;
  let own = floodTexel(light, lightWindow, cell);
  let goesOn = floodCanStep(own, floodTexel(light, lightWindow, cell + step), 2u * axis + u32(isForward));
  let nextShare = select(select(1.0 - offset[axis], offset[axis], isForward) * f32(goesOn), 1.0, (own & FLOOD_SOLID) != 0u);
  var sum = FloodSample();
  for (var next = 0; next < 1 + i32(nextShare > LEAST_AXIS_SHARE); next++) {
    sum = floodMix(sum, floodSampleFace(light, lightWindow, cell + step * next, offset, axis), select(1.0, nextShare, next == 1));
  }
  return sum;
}

fn floodOnMesh(position: vec3f, normal: vec3f) -> FloodSample {
  let shares = max(normal * normal - LEAST_AXIS_SHARE, vec3f());
  var sum = FloodSample();
  var total = 0.0;
  for (var axis = 0u; axis < 3u; axis++) {
    if shares[axis] > 0.0 {
      let step = vec3i(sign(normal)) * vec3i(vec3u(0u, 1u, 2u) == vec3u(axis));
      total += shares[axis];
      sum = floodMix(sum, floodFacing(position + normal * MESH_LIFT, step, axis), shares[axis] / total);
    }
  }
  return sum;
}
