// Lights any mesh as the blocks are lit. This is `sceneWgsl`.

import package::renderer::mesh_shading::{finishedMesh, MeshFinish, meshReach, meshSurface, shadeMesh};
import package::renderer::shading::model_boxes::ON_MODEL;

struct SceneMaterial {
  // From `view.origin`.
  position: vec3f,
  normal: vec3f,
  // Linear.
  albedo: vec3f,
  roughness: f32,
  metal: f32,
  // 1 shines like a lamp of level 15.
  glow: f32,
}

// Premultiplied: its alpha is below 1 only where it fades at the horizon.
fn shadeInScene(material: SceneMaterial) -> vec4f {
  let surface = meshSurface(material.position, material.normal, material.albedo);
  let finish = MeshFinish(material.roughness, material.metal, material.glow);
  return shadeMesh(finishedMesh(surface, finish, true), meshReach(surface, ON_MODEL), ON_MODEL, false);
}
