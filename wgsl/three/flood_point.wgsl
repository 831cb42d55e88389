import package::canvas::meshes::floodOnAnyMesh;
import package::grid::window::GridWindow;

fn fulgurFloodAtPoint(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  return floodOnAnyMesh(light, GridWindow(origin, size, wrap), position, normal);
}
