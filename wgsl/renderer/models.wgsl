// Draws the instances of a model, into the scene and into shadow maps.

import package::gpu::eye_plane::offEyePlane;
import package::gpu::view::view;
import package::renderer::pictures::{coveredSamples, coverThreshold, CutFragment, footprintOf, PictureSample, sharpened};
import package::renderer::scene::{SceneMaterial, shadeInScene};
import package::renderer::shading::finish::glowingShare;

struct ModelInstance {
  // To the world, less `origin`.
  transform: mat4x4f,
  origin: vec3i,
  color: vec3f,
}

struct ModelFinish {
  roughness: f32,
  metal: f32,
  glow: f32,
}

@group(1) @binding(0) var<storage, read> instances: array<ModelInstance>;
@group(1) @binding(1) var<uniform> finish: ModelFinish;
@group(1) @binding(2) var skin: texture_2d<f32>;
@group(1) @binding(3) var skinSampler: sampler;

struct ModelPoint {
  @builtin(position) pixel: vec4f,
  // At the centroid, since a pixel's centre may lie off the triangle and behind a wall.
  @location(0) @interpolate(perspective, centroid) position: vec3f,
  @location(1) @interpolate(perspective, centroid) normal: vec3f,
  @location(2) uv: vec2f,
  @location(3) @interpolate(flat) color: vec3f,
  // 1 if the outside is wound anticlockwise in the picture.
  @location(4) @interpolate(flat) keepsWinding: u32,
}

@vertex
fn placeModel(@builtin(instance_index) index: u32, @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> ModelPoint {
  let instance = instances[index];
  let placed = vec3f(instance.origin - view.origin) + (instance.transform * vec4f(position, 1.0)).xyz;
  let axes = mat3x3f(instance.transform[0].xyz, instance.transform[1].xyz, instance.transform[2].xyz);
  // The cofactors turn a normal rightly under any scale, and need no inverse.
  let turned = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal;
  let isMirrored = determinant(axes) < 0.0;
  let outward = select(turned, -turned, isMirrored) / max(length(turned), 1e-30);
  let pixel = offEyePlane(view.toClip * vec4f(placed, 1.0), view.isParallel);
  return ModelPoint(pixel, placed, outward, uv, instance.color, u32(u32(isMirrored) == view.isMirrored));
}

fn sampleSkin(uv: vec2f) -> PictureSample {
  let side = f32(textureDimensions(skin).x);
  let footprint = footprintOf(uv, side);
  return PictureSample(textureSampleLevel(skin, skinSampler, sharpened(uv * side, footprint) / side, footprint.mip), coverThreshold(uv * side, footprint));
}

fn shadeModel(point: ModelPoint, texel: vec4f, isFront: bool) -> vec4f {
  let color = min(texel.rgb / max(texel.a, 1e-3), vec3f(1.0));
  let normal = select(-point.normal, point.normal, u32(isFront) == point.keepsWinding);
  return shadeInScene(SceneMaterial(point.position, normal, color * point.color, finish.roughness, finish.metal, finish.glow * glowingShare(color)));
}

@fragment
fn opaqueModel(point: ModelPoint, @builtin(front_facing) isFront: bool) -> @location(0) vec4f {
  return shadeModel(point, sampleSkin(point.uv).color, isFront);
}

fn shadeCutModel(point: ModelPoint, isFront: bool) -> CutFragment {
  let texel = sampleSkin(point.uv);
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

@fragment
fn cutModelCaster(point: ModelPoint) {
  let texel = sampleSkin(point.uv);
  if texel.color.a + texel.threshold < 1.0 {
    discard;
  }
}
