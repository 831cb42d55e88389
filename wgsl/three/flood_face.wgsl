import package::flood::sample::floodSampleFace;
import package::grid::window::GridWindow;
import package::renderer::shading::reach::reachOfFace;
import package::three::meshes::{ALONG_AXIS, STEP_OFF};

fn fulgurFloodOnFace(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  let inFront = position + STEP_OFF * normal;
  let axis = select(select(2u, 1u, abs(normal.y) > ALONG_AXIS), 0u, abs(normal.x) > ALONG_AXIS);
  let reach = reachOfFace(floodSampleFace(light, GridWindow(origin, size, wrap), vec3i(floor(inFront)), fract(inFront), axis));
  return vec4f(reach.sky, reach.lamps);
}
