// Draws blocks: material, light terms, shade, air. There is an entry point for each lighting mode.

import package::renderer::block_materials::{opaqueMaterial, translucentMaterial};
import package::renderer::block_point::{BlockPoint, cellInFrontOf, inFrontOf, placeQuad};
import package::renderer::environment::{levelsIn, metered};
import package::renderer::modes::{faceReach, floodAt, vertexReach};
import package::renderer::ray_atlas::{raysReach, recastMarker};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::reach::{Reach, reachOfFace};
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::shade;

override IS_TRANSLUCENT = false;

// For `showLevels`: the sky's grey at level 15, and the lines between cells, from this far off a cell's middle.
const SKY_GREY = 0.55;
const LINE_START = 0.44;
const LINE_COLOR = vec3f(0.02);

fn materialOf(point: BlockPoint) -> Surface {
  if IS_TRANSLUCENT {
    return translucentMaterial(point);
  }
  return opaqueMaterial(point);
}

fn shadeBlock(point: BlockPoint, reach: Reach) -> vec4f {
  let surface = materialOf(point);
  return throughAir(shade(surface, sceneLight(surface, reach)), surface.position, reach.isOpen, IS_TRANSLUCENT);
}

@fragment
fn faceMode(point: BlockPoint) -> @location(0) vec4f {
  return shadeBlock(point, faceReach(point));
}

@fragment
fn vertexMode(point: BlockPoint) -> @location(0) vec4f {
  return shadeBlock(point, vertexReach(point));
}

@fragment
fn floodMode(point: BlockPoint) -> @location(0) vec4f {
  return shadeBlock(point, reachOfFace(floodAt(point)));
}

@fragment
fn raysMode(point: BlockPoint) -> @location(0) vec4f {
  return shadeBlock(point, raysReach(point)) + vec4f(recastMarker(point), 0.0);
}

// The levels as they are stored, cell by cell: lamps in their colours, the sky in grey.
@fragment
fn showLevels(point: BlockPoint) -> @location(0) vec4f {
  let levels = levelsIn(cellInFrontOf(point)) / 15.0;
  let shown = max(levels.yzw, vec3f(SKY_GREY * levels.x));
  let edge = abs(fract(inFrontOf(point)) - 0.5);
  let line = smoothstep(LINE_START, 0.5, max(edge.x, max(edge.y, edge.z)));
  return vec4f(mix(shown * shown, LINE_COLOR, 0.5 * line) / metered.exposure, 1.0) * point.color.a;
}
