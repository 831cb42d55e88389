// A bit for each kind of map that a palette or a model has. A pipeline is rid of the others' code.

override MAPS = 0u;
const NORMAL_MAPS = 1u;
const ROUGHNESS_MAPS = 2u;
const GLOW_MAPS = 4u;
const TINTS = 8u;
// Some tint covers only part of a face.
const TINT_MASKS = 16u;

// What has no glow of its own glows by its map alone.
fn mappedGlow(glow: f32, texel: f32) -> f32 {
  return texel * select(glow, 1.0, glow == 0.0);
}
