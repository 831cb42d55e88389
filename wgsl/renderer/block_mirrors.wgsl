// The blocks' part in mirrors: they draw the rays of each layer, and solid ones then add what those have found.

import package::gpu::view::sightTo;
import package::renderer::block_look::{Look, lookAt};
import package::renderer::block_materials::{glassMaterial, solidMaterial};
import package::renderer::block_point::{BlockPoint, cellInFrontOf, exactPoint, idOf, normalOf, placeQuad, positionOf, seenAt};
import package::renderer::environment::levelsIn;
import package::renderer::mirrors::image::{awaitedMirror, mirrorImageAt};
import package::renderer::mirrors::rays::{isHidden, rayFrom};
import package::renderer::mirrors::texels::pixelOfTexel;
import package::renderer::palette::materials;
import package::renderer::shading::air::{presenceAt, throughAir};
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::surface::tracedShare;
import package::renderer::water::{isFreeSurface, tiltAt, waterBends, waterFrontOf, waterIor, waterMaterial};
import package::renderer::water_front::packWaterFront;

// For cut-outs and models. The others are opaque.
override IS_CUT = false;
// For glass that bends.
override BENDS = false;

fn placed(rough: BlockPoint, pixel: vec2f) -> BlockPoint {
  if IS_CUT {
    return rough;
  }
  var point = rough;
  point.pixel = vec4f(pixel, rough.pixel.zw);
  return exactPoint(point);
}

fn facingNormal(look: Look, isFront: bool) -> vec3f {
  return select(-look.relief.bare, look.relief.bare, isFront);
}

@fragment
fn solidRays(rough: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec2u {
  let point = placed(rough, pixelOfTexel(rough.pixel.xy));
  let look = lookAt(point);
  let surface = solidMaterial(point, look, IS_CUT, isFront);
  if isHidden(rough.pixel) || surface.mirrorKnown == 0.0 || (IS_CUT && look.alpha + look.threshold < 1.0) {
    discard;
  }
  return rayFrom(seenAt(point), surface, facingNormal(look, isFront), false);
}

@fragment
fn glassRays(point: BlockPoint) -> @location(0) vec2u {
  let look = lookAt(point);
  let surface = glassMaterial(point, look, sightTo(positionOf(point)).direction, materials[idOf(point)].ior);
  if isHidden(point.pixel) || (!BENDS && surface.mirrorShare * tracedShare(surface.roughness) == 0.0) {
    discard;
  }
  return rayFrom(seenAt(point), surface, look.relief.bare, BENDS);
}

@fragment
fn waterRays(rough: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec2u {
  let point = placed(rough, pixelOfTexel(rough.pixel.xy));
  let look = lookAt(point);
  if isHidden(rough.pixel) || !isFreeSurface(point) {
    discard;
  }
  let sight = sightTo(positionOf(point));
  let ior = materials[idOf(point)].ior;
  let surface = waterMaterial(point, look, sight.direction, tiltAt(positionOf(point), look.relief.bare, sight), waterIor(ior, isFront), isFront);
  return rayFrom(seenAt(point), surface, facingNormal(look, isFront), waterBends(ior, isFront));
}

@fragment
fn waterFrontBlock(rough: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec2u {
  let point = exactPoint(rough);
  return packWaterFront(waterFrontOf(point, lookAt(point), isFront));
}

// An alpha of 0 marks the samples that await an image. Adding it restores that, so faces that overlap add it only once.
@fragment
fn markBlock() -> @location(0) vec4f {
  return vec4f();
}

@fragment
fn mirrorOnBlock(rough: BlockPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let point = placed(rough, rough.pixel.xy);
  let look = lookAt(point);
  let surface = solidMaterial(point, look, IS_CUT, isFront);
  let normal = facingNormal(look, isFront);
  let added = awaitedMirror(mirrorImageAt(point.pixel.xy, surface.position, normal), surface, normal);
  return vec4f(added[0] + added[1], presenceAt(surface.position));
}

// Glass that bends shows nothing but its traced image.
@fragment
fn lensBlock(point: BlockPoint) -> @location(0) vec4f {
  let image = mirrorImageAt(point.pixel.xy, positionOf(point), normalOf(point));
  return throughAir(image, positionOf(point), opennessAt(levelsIn(cellInFrontOf(point)).x), true);
}
