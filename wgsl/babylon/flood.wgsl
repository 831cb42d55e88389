import package::canvas::meshes::{floodOnAnyMesh, floodOnBlockMesh};
import package::grid::window::GridWindow;

fn fulgurFloodOnMesh(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f, isBlocks: bool) -> vec4f {
  if isBlocks {
    return floodOnBlockMesh(light, GridWindow(origin, size, wrap), position, normal);
  }
  return floodOnAnyMesh(light, GridWindow(origin, size, wrap), position, normal);
}
