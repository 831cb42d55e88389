// Draws the instances of a model, into the scene and into shadow maps.

import package::gpu::eye_plane::offEyePlane;
import package::gpu::view::view;
import package::renderer::maps::{GLOW_MAPS, mappedGlow, MAPS, NORMAL_MAPS, ROUGHNESS_MAPS};
import package::renderer::media::throughMedia;
import package::renderer::mesh_shading::{finishedMesh, MeshFinish, meshReach, meshSurface, shadeMesh};
import package::renderer::mirrors::image::{awaitedMirror, mirrorImageAt};
import package::renderer::mirrors::rays::{isHidden, rayFrom};
import package::renderer::opaque_scene::nearnessAt;
import package::renderer::pictures::{coveredSamples, coverThreshold, CutFragment, footprintOf, PictureSample, sharpened, stepsOf};
import package::renderer::shading::air::presenceAt;
import package::renderer::shading::finish::{awaitingMirror, glowingShare};
import package::renderer::shading::model_boxes::{ON_HELD, ON_MODEL};
import package::renderer::shading::reach::Reach;
import package::renderer::shading::relief::{noRelief, Relief, reliefAt, withRelief};
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::shade;

override IS_HELD = false;

struct ModelInstance {
  // To the world, less `origin`.
  transform: mat4x4f,
  origin: vec3i,
  color: vec3f,
  alpha: f32,
}

@group(1) @binding(0) var<storage, read> instances: array<ModelInstance>;
@group(1) @binding(1) var<uniform> finish: MeshFinish;
@group(1) @binding(2) var skin: texture_2d<f32>;
@group(1) @binding(3) var skinSampler: sampler;
@group(1) @binding(4) var normalMap: texture_2d<f32>;
@group(1) @binding(5) var roughnessMap: texture_2d<f32>;
@group(1) @binding(6) var glowMap: texture_2d<f32>;

struct ModelVertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
  // The roots of red, green and blue, and alpha.
  @location(3) color: vec4f,
}

struct ModelPoint {
  @builtin(position) @invariant pixel: vec4f,
  // At the centroid, since a pixel's centre may lie off the triangle and behind a wall.
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(perspective, centroid) color: vec4f,
  // For derivatives, which a centroid would upset along each edge.
  @location(4) smoothPosition: vec3f,
  // 1 if the outside is wound anticlockwise in the picture.
  @location(5) @interpolate(flat) keepsWinding: u32,
  // Of a blended model: 1 in the turn of its outside.
  @location(6) @interpolate(flat) turn: u32,
}

fn placeVertex(vertex: ModelVertex, instance: ModelInstance, turn: u32) -> ModelPoint {
  let placed = vec3f(instance.origin - view.origin) + (instance.transform * vec4f(vertex.position, 1.0)).xyz;
  let axes = mat3x3f(instance.transform[0].xyz, instance.transform[1].xyz, instance.transform[2].xyz);
  // The cofactors turn a normal rightly under any scale, and need no inverse.
  let turned = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * vertex.normal;
  let isMirrored = determinant(axes) < 0.0;
  let outward = select(turned, -turned, isMirrored) / max(length(turned), 1e-30);
  let pixel = offEyePlane(view.toClip * vec4f(placed, 1.0), view.isParallel);
  let color = vec4f(vertex.color.rgb * vertex.color.rgb * instance.color, vertex.color.a * instance.alpha);
  return ModelPoint(pixel, placed, outward, vertex.uv, color, placed, u32(u32(isMirrored) == view.isMirrored), turn);
}

@vertex
fn placeModel(@builtin(instance_index) index: u32, vertex: ModelVertex) -> ModelPoint {
  return placeVertex(vertex, instances[index], 0u);
}

// Each instance has two turns, for its inside and then its outside. That sorts a convex shape, in one call for them all.
@vertex
fn placeBlended(@builtin(instance_index) index: u32, vertex: ModelVertex) -> ModelPoint {
  return placeVertex(vertex, instances[index / 2u], index % 2u);
}

fn sampleSkin(picture: texture_2d<f32>, uv: vec2f) -> PictureSample {
  let side = f32(textureDimensions(picture).x);
  let footprint = footprintOf(stepsOf(uv), side);
  return PictureSample(textureSampleLevel(picture, skinSampler, sharpened(uv * side, footprint) / side, footprint.mip), coverThreshold(uv * side, footprint));
}

fn isOutside(point: ModelPoint, isFront: bool) -> bool {
  return u32(isFront) == point.keepsWinding;
}

struct ModelSurface {
  surface: Surface,
  relief: Relief,
}

// It takes derivatives, so call it before any branch.
fn modelMaterial(point: ModelPoint, texel: vec4f, isFront: bool, isBlended: bool) -> ModelSurface {
  let color = min(texel.rgb / max(texel.a, 1e-3), vec3f(1.0));
  var bare = meshSurface(point.position, select(-point.normal, point.normal, isOutside(point, isFront)), color * point.color.rgb);
  var relief = noRelief(bare.normal);
  var texelFinish = MeshFinish(finish.roughness, finish.metal, finish.glow * glowingShare(color));
  if (MAPS & NORMAL_MAPS) != 0u {
    relief = reliefAt(point.smoothPosition, point.uv, bare.normal, sampleSkin(normalMap, point.uv).color.rgb);
    bare.normal = relief.normal;
  }
  if (MAPS & ROUGHNESS_MAPS) != 0u {
    texelFinish.roughness *= sampleSkin(roughnessMap, point.uv).color.r;
  }
  if (MAPS & GLOW_MAPS) != 0u {
    texelFinish.glow = mappedGlow(finish.glow, sampleSkin(glowMap, point.uv).color.r);
  }
  if IS_HELD || isBlended {
    return ModelSurface(finishedMesh(bare, texelFinish, false), relief);
  }
  return ModelSurface(awaitingMirror(finishedMesh(bare, texelFinish, true), texelFinish.roughness, false), relief);
}

fn receiver() -> u32 {
  return select(ON_MODEL, ON_HELD, IS_HELD);
}

fn modelReach(model: ModelSurface) -> Reach {
  var bare = model.surface;
  bare.normal = model.relief.bare;
  let reach = meshReach(bare, receiver());
  if (MAPS & NORMAL_MAPS) != 0u {
    return withRelief(reach, reach, model.relief);
  }
  return reach;
}

fn shadeModel(point: ModelPoint, texel: vec4f, isFront: bool) -> vec4f {
  let model = modelMaterial(point, texel, isFront, false);
  return shadeMesh(model.surface, modelReach(model), receiver(), false);
}

@fragment
fn opaqueModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeModel(point, sampleSkin(skin, point.uv).color, isFront);
}

fn shadeCutModel(point: ModelPoint, isFront: bool) -> CutFragment {
  let texel = sampleSkin(skin, point.uv);
  let samples = coveredSamples(texel.color.a, texel.threshold, u32(isFront));
  if samples == 0u {
    discard;
  }
  return CutFragment(shadeModel(point, texel.color, isFront), samples);
}

@fragment
fn cutoutModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeCutModel(point, isFront).color;
}

@fragment
fn cutoutModelMasked(point: ModelPoint, @builtin(front_facing) isFront: bool) -> CutFragment {
  return shadeCutModel(point, isFront);
}

fn shadeBlended(point: ModelPoint, isFront: bool, isCovered: bool) -> vec4f {
  let texel = sampleSkin(skin, point.uv).color;
  let alpha = saturate(texel.a * point.color.a);
  if isCovered || alpha == 0.0 || u32(isOutside(point, isFront)) != point.turn {
    discard;
  }
  var model = modelMaterial(point, texel, isFront, true);
  // The share of a beam from behind that comes through.
  model.surface.catches.z = 1.0 - alpha;
  let reach = modelReach(model);
  if IS_HELD {
    return shadeMesh(model.surface, reach, ON_HELD, true) * alpha;
  }
  let color = shade(model.surface, sceneLight(model.surface, reach, true, ON_MODEL));
  return throughMedia(color * alpha, point.position, point.pixel, reach.isOpen);
}

@fragment
fn blendedModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeBlended(point, isFront, false);
}

// The depth test lets through only what lies behind the water, so the opaque things are tested here.
@fragment
fn blendedBehindWater(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeBlended(point, isFront, point.pixel.z < nearnessAt(point.pixel.xy / view.size));
}

@fragment
fn modelRays(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec2u {
  let texel = sampleSkin(skin, point.uv);
  let model = modelMaterial(point, texel.color, isFront, false);
  if isHidden(point.pixel) || model.surface.mirrorKnown == 0.0 || texel.color.a + texel.threshold < 1.0 {
    discard;
  }
  return rayFrom(point.position, model.surface, model.relief.bare, false);
}

// As `markBlock`. Other mirrors take a model from the picture, where a metal one would be black, so it gets its guess now.
@fragment
fn markModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let model = modelMaterial(point, sampleSkin(skin, point.uv).color, isFront, false);
  return vec4f(awaitedMirror(vec4f(), model.surface, model.relief.bare)[0], 0.0);
}

@fragment
fn mirrorOnModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  let model = modelMaterial(point, sampleSkin(skin, point.uv).color, isFront, false);
  let image = mirrorImageAt(point.pixel.xy, point.position, model.relief.bare);
  return vec4f(awaitedMirror(image, model.surface, model.relief.bare)[1], presenceAt(point.position));
}

@fragment
fn cutModelCaster(point: ModelPoint) {
  let texel = sampleSkin(skin, point.uv);
  if texel.color.a + texel.threshold < 1.0 {
    discard;
  }
}
