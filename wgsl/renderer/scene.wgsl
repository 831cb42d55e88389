// Lights any mesh as the blocks are lit. This is `sceneWgsl`, and what models are shaded with.

import package::bounce::sample::bounceInAir;
import package::gpu::view::view;
import package::renderer::environment::{BOUNCED_TERM, bounceIndex, bounceLight, has, WEATHERED_TERM};
import package::renderer::mesh_light::{floodOnMesh, MESH_LIFT};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::finish::{finished, glowing, isUnderOpenSky};
import package::renderer::shading::model_boxes::ON_MODEL;
import package::renderer::shading::reach::reachOfFace;
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::shade;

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
  // A normal of no length counts as pointing up.
  let normal = select(vec3f(0.0, 1.0, 0.0), normalize(material.normal), dot(material.normal, material.normal) > 1e-30);
  var surface = glowing(mattSurface(material.position, normal, material.albedo), material.glow);
  var exposed = false;
  if has(WEATHERED_TERM) {
    exposed = isUnderOpenSky(view.origin.xz + vec2i(floor(material.position.xz)), material.position.y);
  }
  surface = finished(surface, material.roughness, material.metal, f32(exposed), saturate(surface.normal.y) * f32(material.glow == 0.0));
  var reach = reachOfFace(floodOnMesh(surface.position, surface.normal));
  if has(BOUNCED_TERM) {
    reach.bounced = bounceInAir(bounceIndex, bounceLight, view.origin, surface.position + surface.normal * MESH_LIFT, surface.normal);
    reach.fill = 0.0;
  }
  return throughAir(shade(surface, sceneLight(surface, reach, true, ON_MODEL)), surface.position, reach.isOpen, false);
}
