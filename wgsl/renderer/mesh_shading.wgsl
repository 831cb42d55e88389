// From a point on any mesh to its colour: finish, light terms, shade, air.

import package::bounce::sample::bounceInAir;
import package::flood::sample::floodSample;
import package::gpu::view::{sightTo, view};
import package::renderer::environment::{BOUNCED_TERM, bounceIndex, bounceLight, has, light, lightWindow, WEATHERED_TERM};
import package::renderer::mesh_light::{floodOnMesh, MESH_LIFT};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::finish::{Finish, finished, glowing, isUnderOpenSky};
import package::renderer::shading::model_boxes::ON_HELD;
import package::renderer::shading::reach::{Reach, reachOfFace, reachOfLevels};
import package::renderer::shading::scene_light::{besideEye, sceneLight};
import package::renderer::shading::surface::{mattSurface, Surface};
import package::renderer::shading::terms::{ambientShare, shade};

// Makes up for the shares by which faces differ, so that a held thing is about as bright as a wall beside it.
const HELD_LAMP_GAIN = 1.3;

struct MeshFinish {
  roughness: f32,
  metal: f32,
  // 1 shines like a lamp of level 15.
  glow: f32,
}

fn meshSurface(position: vec3f, normal: vec3f, albedo: vec3f) -> Surface {
  // A normal of no length counts as pointing up.
  return mattSurface(position, select(vec3f(0.0, 1.0, 0.0), normalize(normal), dot(normal, normal) > 1e-30), albedo);
}

fn meshReach(surface: Surface, receiver: u32) -> Reach {
  var reach: Reach;
  var probe = surface.position + surface.normal * MESH_LIFT;
  if receiver == ON_HELD {
    probe = view.eye;
    reach = reachOfLevels(floodSample(light, lightWindow, view.origin, probe));
    // The flood in one point has no direction, and would leave the thing without edges.
    reach.lamps *= HELD_LAMP_GAIN * ambientShare(surface.normal);
  } else {
    reach = reachOfFace(floodOnMesh(surface.position, surface.normal));
  }
  if has(BOUNCED_TERM) {
    reach.bounced = bounceInAir(bounceIndex, bounceLight, view.origin, probe, surface.normal);
    reach.fill = 0.0;
  }
  return reach;
}

// `isWeathered` is false for what is held or blended.
fn finishedMesh(bare: Surface, finish: MeshFinish, isWeathered: bool) -> Surface {
  var exposed = false;
  if has(WEATHERED_TERM) && isWeathered {
    exposed = isUnderOpenSky(view.origin.xz + vec2i(floor(bare.position.xz)), bare.position.y);
  }
  let snowLine = saturate(bare.normal.y) * f32(finish.glow == 0.0);
  return finished(glowing(bare, finish.glow), Finish(finish.roughness, finish.metal, f32(exposed), saturate(bare.normal.y), snowLine), sightTo(bare.position).direction);
}

// Premultiplied. `receiver` is ON_MODEL or ON_HELD.
fn shadeMesh(surface: Surface, reach: Reach, receiver: u32, isSeeThrough: bool) -> vec4f {
  let color = shade(surface, sceneLight(surface, reach, true, receiver));
  return throughAir(color, select(surface.position, besideEye(surface.position), receiver == ON_HELD), reach.isOpen, isSeeThrough);
}
