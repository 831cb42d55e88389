// Draws blocks: material, light terms, shade, air. There is an entry point for each material.

import package::core::hash::hashPair;
import package::gpu::view::{sightTo, view};
import package::renderer::block_look::{Look, lookAt, reachWithLook};
import package::renderer::block_materials::{glassMaterial, solidMaterial};
import package::renderer::block_point::{BlockPoint, cellInFrontOf, exactPoint, faceOf, idOf, inFrontOf, placeQuad, positionOf, STANDS_FOR_BOTH_SIDES};
import package::renderer::environment::{GLASS_MIRRORS_TERM, has, levelsIn, metered};
import package::renderer::media::throughMedia;
import package::renderer::mirrors::image::mirrorImageAt;
import package::renderer::modes::{floodAt, FROM_AIR, reachOf, WITH_SHARP_LAMPS};
import package::renderer::opaque_scene::nearnessAt;
import package::renderer::palette::materials;
import package::renderer::pictures::{coveredSamples, CutFragment};
import package::renderer::quads::QUAD_CUT;
import package::renderer::ray_atlas::{raysReach, recastMarker};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::model_boxes::ON_BLOCK;
import package::renderer::shading::reach::{Reach, reachOfFace};
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::{Surface, tracedShare};
import package::renderer::shading::terms::{Light, shade};
import package::renderer::water::{isFreeSurface, tiltAt, waterBends, waterBody, waterIor, waterMaterial};
import package::renderer::water_front::isWhollyBehindWater;

// For `showLevels`: the sky's grey at level 15, and the lines between cells, from this far off a cell's middle.
const SKY_GREY = 0.55;
const LINE_START = 0.44;
const LINE_COLOR = vec3f(0.02);

fn lightOn(point: BlockPoint, surface: Surface, reach: Reach) -> Light {
  // The world goes on past a cut, but is not drawn, and so does not shade it.
  return sceneLight(surface, reach, (point.bits & QUAD_CUT) == 0u, ON_BLOCK);
}

fn shadeBlock(point: BlockPoint, surface: Surface, reach: Reach) -> vec4f {
  return throughAir(shade(surface, lightOn(point, surface, reach)), surface.position, reach.isOpen, false);
}

// `image` is as `mirrorImageAt` gives it.
fn shadeWithImage(point: BlockPoint, bare: Surface, reach: Reach, image: vec4f) -> vec4f {
  var surface = bare;
  surface.mirrorKnown = image.a * tracedShare(surface.roughness);
  var light = lightOn(point, surface, reach);
  light[1] += image.rgb * surface.mirrorKnown;
  return shade(surface, light);
}

fn modeReach(point: BlockPoint, look: Look, way: u32) -> Reach {
  let reach = reachOf(point, way);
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
    cut.color = shadeBlock(point, solidMaterial(point, look, true, isFront), reach);
  }
  return cut;
}

@fragment
fn opaqueBlock(rough: BlockPoint) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  return shadeBlock(point, solidMaterial(point, look, false, true), modeReach(point, look, WITH_SHARP_LAMPS));
}

@fragment
fn opaqueInRays(rough: BlockPoint) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  return shadeBlock(point, solidMaterial(point, look, false, true), atlasReach(point, look)) + vec4f(recastMarker(point), 0.0);
}

@fragment
fn cutoutBlock(point: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let look = lookAt(point);
  return shadeCutout(point, look, modeReach(point, look, WITH_SHARP_LAMPS), isFront).color;
}

@fragment
fn cutoutBlockMasked(point: BlockPoint, @builtin(front_facing) isFront: bool) -> CutFragment {
  let look = lookAt(point);
  return shadeCutout(point, look, modeReach(point, look, WITH_SHARP_LAMPS), isFront);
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

fn shadeGlass(point: BlockPoint, look: Look, reach: Reach, image: vec4f) -> vec4f {
  let surface = glassMaterial(point, look, sightTo(positionOf(point)).direction, materials[idOf(point)].ior);
  return throughMedia(shadeWithImage(point, surface, reach, image), surface.position, point.pixel, reach.isOpen);
}

@fragment
fn glassBlock(point: BlockPoint) -> @location(0) vec4f {
  let look = lookAt(point);
  let reach = modeReach(point, look, FROM_AIR);
  var image = vec4f();
  if has(GLASS_MIRRORS_TERM) {
    image = mirrorImageAt(point.pixel.xy, positionOf(point), look.relief.bare);
  }
  return shadeGlass(point, look, reach, image);
}

// The depth test lets through only what lies behind the water, so the opaque things are tested here.
@fragment
fn glassBehindWater(point: BlockPoint) -> @location(0) vec4f {
  let look = lookAt(point);
  let reach = modeReach(point, look, FROM_AIR);
  if point.pixel.z < nearnessAt(point.pixel.xy / view.size) {
    return vec4f();
  }
  return shadeGlass(point, look, reach, vec4f());
}

fn surfaceAt(point: BlockPoint, look: Look, reach: Reach, tilt: vec3f, isFront: bool) -> vec4f {
  let ior = materials[idOf(point)].ior;
  let surface = waterMaterial(point, look, sightTo(positionOf(point)).direction, tilt, waterIor(ior, isFront), isFront);
  let image = mirrorImageAt(point.pixel.xy, surface.position, select(-look.relief.bare, look.relief.bare, isFront));
  if waterBends(ior, isFront) {
    return image;
  }
  return shadeWithImage(point, surface, reach, image);
}

fn tiltOn(point: BlockPoint, look: Look) -> vec3f {
  return tiltAt(positionOf(point), look.relief.bare, sightTo(positionOf(point)));
}

// The nearest border of the water veils all that lies behind it.
@fragment
fn waterBodyBlock(rough: BlockPoint) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  if isWhollyBehindWater(point.pixel.xy, point.pixel.z) {
    return vec4f();
  }
  return waterBody(point, look, tiltOn(point, look));
}

@fragment
fn waterDepth(point: BlockPoint) -> @location(0) vec4f {
  if !isFreeSurface(point) {
    discard;
  }
  return vec4f();
}

@fragment
fn waterBlock(rough: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let point = exactPoint(rough);
  let look = lookAt(point);
  if !isFreeSurface(point) {
    return vec4f();
  }
  let reach = reachOf(point, FROM_AIR);
  return throughMedia(surfaceAt(point, look, reach, tiltOn(point, look), isFront), positionOf(point), point.pixel, reach.isOpen);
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
