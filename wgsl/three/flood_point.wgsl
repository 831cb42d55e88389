import package::flood::sample::floodSample;
import package::grid::window::GridWindow;
import package::renderer::shading::reach::reachOfLevels;
import package::three::meshes::STEP_OFF;

fn fulgurFloodAtPoint(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  let reach = reachOfLevels(floodSample(light, GridWindow(origin, size, wrap), vec3i(), position + STEP_OFF * normal));
  return vec4f(reach.sky, reach.lamps);
}
