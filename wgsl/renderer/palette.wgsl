// The palette's colours and pictures.

struct Material {
  color: vec4f,
  // By axis: where each face's picture lies.
  negativeFaces: vec3i,
  glow: f32,
  positiveFaces: vec3i,
}

@group(1) @binding(2) var<storage, read> materials: array<Material>;
@group(1) @binding(3) var pictures: texture_2d_array<f32>;
@group(1) @binding(4) var pictureSampler: sampler;

// Keeps texels square when magnified, and blends only the pixel on each seam. `place` holds half the x and y of the
// picture's tile, its page and its last mip, a byte each. The tile holds it 2×2 times, and the middle is read.
fn samplePicture(uv: vec2f, place: u32) -> vec4f {
  let tile = (vec4u(place) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
  let side = f32(1u << tile.w);
  let dx = dpdxCoarse(uv) * side;
  let dy = dpdyCoarse(uv) * side;
  let texel = (fract(uv + 0.5) + 0.5) * side;
  let seam = floor(texel + 0.5);
  let sharp = seam + clamp((texel - seam) / clamp(abs(dx) + abs(dy), vec2f(1e-4), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
  let mip = min(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)), f32(tile.w));
  return textureSampleLevel(pictures, pictureSampler, (vec2f(2u * tile.xy) + sharp) / vec2f(textureDimensions(pictures)), tile.z, mip);
}
