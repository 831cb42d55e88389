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
}

@group(1) @binding(2) var<storage, read> materials: array<Material>;
@group(1) @binding(3) var pictures: texture_2d_array<f32>;
@group(1) @binding(4) var pictureSampler: sampler;

// `place` holds half the x and y of the picture's tile, its page and its last mip, a byte each. The tile holds it
// 2×2 times, and the middle is read.
fn samplePicture(uv: vec2f, place: u32) -> PictureSample {
  let tile = (vec4u(place) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
  let side = f32(1u << tile.w);
  let footprint = footprintOf(uv, side);
  let sharp = sharpened((fract(uv + 0.5) + 0.5) * side, footprint);
  let color = textureSampleLevel(pictures, pictureSampler, (vec2f(2u * tile.xy) + sharp) / vec2f(textureDimensions(pictures)), tile.z, min(footprint.mip, f32(tile.w)));
  return PictureSample(color, coverThreshold(uv * side, footprint));
}

fn pictureOn(material: Material, face: u32) -> u32 {
  return u32(select(material.negativeFaces, material.positiveFaces, (face & 1u) == 1u)[face >> 1u]);
}
