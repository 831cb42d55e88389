import package::canvas::meshes::floodOnBlockMesh;
import package::grid::window::GridWindow;

fn fulgurFloodOnFace(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  return floodOnBlockMesh(light, GridWindow(origin, size, wrap), position, normal);
}
