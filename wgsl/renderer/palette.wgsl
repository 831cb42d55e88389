// The palette's colours and pictures.

import package::renderer::pictures::{coverThreshold, footprintOf, PictureSample, sharpened};

struct Material {
  color: vec4f,
  // By axis: where each face's picture lies.
  negativeFaces: vec3i,
  glow: f32,
  positiveFaces: vec3i,
  sway: f32,
  roughness: f32,
  metal: f32,
  firstFacet: u32,
  // Red, green and blue for where its map has none, a byte each as square roots, then that map's layer.
  tint: u32,
  // Above 1, glass or water bends what is seen through it.
  ior: f32,
  // 1 if any of it is smooth enough for its mirror image to be traced.
  mirrors: u32,
  // By face: where its normal map, roughness map, glow map and tint mask lie. WHITE_PICTURE stands for no map.
  maps: array<vec4u, 6>,
}

// Up to two triangles of a model, with a column for each vertex.
struct Facet {
  // In fractions of the cell, with u.
  positions: mat4x4f,
  // With v.
  normals: mat4x4f,
  colors: mat4x4f,
  // Glow, roughness and metal.
  finish: vec3f,
  picture: u32,
  maps: vec4u,
  // For a point's `bits`.
  flags: u32,
}

// It has holes, so it is likely a plane, whose normals may point anywhere.
const FACET_IS_THIN = 0x40000000u;
// Its part's uvs stay within the picture, whose far edge must then not bleed in.
const FACET_IS_CLAMPED = 0x20000000u;

// It is drawn as glass.
const FACET_IS_GLASS = 0x10000000u;

// The first picture's place. As a tint mask it lets all the tint through.
const WHITE_PICTURE = 0u;
const UNTINTED = 0xffffffffu;

@group(1) @binding(2) var<storage, read> materials: array<Material>;
@group(1) @binding(3) var pictures: texture_2d_array<f32>;
@group(1) @binding(4) var pictureSampler: sampler;
@group(1) @binding(5) var<storage, read> facets: array<Facet>;
// A layer for each map, which wraps round. Premultiplied.
@group(1) @binding(6) var tints: texture_2d_array<f32>;

// `place` holds half the x and y of the picture's tile, its page and its last mip, a byte each. The tile holds it
// 2×2 times, and the middle is read.
fn samplePicture(uv: vec2f, steps: mat2x2f, place: u32) -> PictureSample {
  let tile = (vec4u(place) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
  let side = f32(1u << tile.w);
  let footprint = footprintOf(steps, side);
  let sharp = sharpened((fract(uv + 0.5) + 0.5) * side, footprint);
  let color = textureSampleLevel(pictures, pictureSampler, (vec2f(2u * tile.xy) + sharp) / vec2f(textureDimensions(pictures)), tile.z, min(footprint.mip, f32(tile.w)));
  return PictureSample(color, coverThreshold(uv * side, footprint));
}

fn pictureOn(id: u32, face: u32) -> u32 {
  return u32(select(materials[id].negativeFaces, materials[id].positiveFaces, (face & 1u) == 1u)[face >> 1u]);
}

fn plainTint(tint: u32) -> vec3f {
  let roots = unpack4x8unorm(tint).rgb;
  return roots * roots;
}

// At the point `origin + local` of the ground.
fn tintAt(tint: u32, origin: vec2i, local: vec2f) -> vec3f {
  let size = vec2i(textureDimensions(tints));
  let mapped = textureSampleLevel(tints, pictureSampler, (vec2f(origin & (size - 1)) + local) / vec2f(size), tint >> 24u, 0.0);
  return mapped.rgb + (1.0 - mapped.a) * plainTint(tint);
}
