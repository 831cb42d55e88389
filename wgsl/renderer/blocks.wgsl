// Draws blocks: material, light terms, shade, air. There is an entry point for each material.

import package::core::hash::hashPair;
import package::gpu::view::view;
import package::renderer::block_look::{Look, lookAt, reachWithLook};
import package::renderer::block_materials::{cutoutMaterial, glassMaterial, opaqueMaterial};
import package::renderer::block_point::{BlockPoint, cellInFrontOf, exactPoint, faceOf, inFrontOf, placeQuad, STANDS_FOR_BOTH_SIDES};
import package::renderer::environment::{levelsIn, metered};
import package::renderer::modes::{floodAt, reachOf};
import package::renderer::opaque_scene::nearnessAt;
import package::renderer::pictures::{coveredSamples, CutFragment};
import package::renderer::quads::QUAD_CUT;
import package::renderer::ray_atlas::{raysReach, recastMarker};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::model_boxes::ON_BLOCK;
import package::renderer::shading::reach::{Reach, reachOfFace};
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::shade;
import package::renderer::water::shadeWater;

// For `showLevels`: the sky's grey at level 15, and the lines between cells, from this far off a cell's middle.
const SKY_GREY = 0.55;
const LINE_START = 0.44;
const LINE_COLOR = vec3f(0.02);

fn shadeBlock(point: BlockPoint, surface: Surface, reach: Reach, isSeeThrough: bool) -> vec4f {
  // The world goes on past a cut, but is not drawn, and so does not shade it.
  let light = sceneLight(surface, reach, (point.bits & QUAD_CUT) == 0u, ON_BLOCK);
  return throughAir(shade(surface, light), surface.position, reach.isOpen, isSeeThrough);
}

fn modeReach(point: BlockPoint, look: Look) -> Reach {
  let reach = reachOf(point);
  return reachWithLook(reach, reach, look);
}

fn atlasReach(point: BlockPoint, look: Look) -> Reach {
  return reachWithLook(raysReach(point), reachOfFace(floodAt(point)), look);
}

fn shadeCutout(point: BlockPoint, look: Look, reach: Reach, isFront: bool) -> CutFragment {
  let clear = 1.0 - look.alpha;
  let cover = 1.0 - clear * select(1.0, clear, (point.bits & STANDS_FOR_BOTH_SIDES) != 0u);
  let turn = hashPair(bitcast<u32>(dot(vec3i(point.low), vec3i(1, 33, 1089))), faceOf(point));
  var cut = CutFragment(vec4f(), coveredSamples(cover, look.threshold, turn));
  if cut.samples == 0u {
    discard;
  } else {
    cut.color = shadeBlock(point, cutoutMaterial(point, look, isFront), reach, false);
  }
  return cut;
}

@fragment
fn opaqueBlock(rough: BlockPoint) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  return shadeBlock(point, opaqueMaterial(point, look), modeReach(point, look), false);
}

@fragment
fn opaqueInRays(rough: BlockPoint) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  return shadeBlock(point, opaqueMaterial(point, look), atlasReach(point, look), false) + vec4f(recastMarker(point), 0.0);
}

@fragment
fn cutoutBlock(point: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let look = lookAt(point);
  return shadeCutout(point, look, modeReach(point, look), isFront).color;
}

@fragment
fn cutoutBlockMasked(point: BlockPoint, @builtin(front_facing) isFront: bool) -> CutFragment {
  let look = lookAt(point);
  return shadeCutout(point, look, modeReach(point, look), isFront);
}

@fragment
fn cutoutInRays(point: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let look = lookAt(point);
  return shadeCutout(point, look, atlasReach(point, look), isFront).color;
}

@fragment
fn cutoutInRaysMasked(point: BlockPoint, @builtin(front_facing) isFront: bool) -> CutFragment {
  let look = lookAt(point);
  return shadeCutout(point, look, atlasReach(point, look), isFront);
}

@fragment
fn glassBlock(point: BlockPoint) -> @location(0) vec4f {
  let look = lookAt(point);
  return shadeBlock(point, glassMaterial(point, look), modeReach(point, look), true);
}

// The depth test lets through only what lies behind the water, so the opaque things are tested here.
@fragment
fn glassBehindWater(point: BlockPoint) -> @location(0) vec4f {
  let look = lookAt(point);
  let reach = modeReach(point, look);
  if point.pixel.z < nearnessAt(point.pixel.xy / view.size) {
    return vec4f();
  }
  return shadeBlock(point, glassMaterial(point, look), reach, true);
}

@fragment
fn waterDepth() -> @location(0) vec4f {
  return vec4f();
}

@fragment
fn waterBlock(point: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeWater(point, lookAt(point), reachOf(point), isFront);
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
