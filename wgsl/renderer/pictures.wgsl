// Reads pixel art, for blocks and models alike.

import package::core::hash::{hashPair, hashToUnit};

override SAMPLE_COUNT = 1u;

struct PictureSample {
  // Premultiplied.
  color: vec4f,
  // From 0 to 1: where between two numbers of samples a cut-out's alpha rounds up.
  threshold: f32,
}

// A pixel in texels.
struct Footprint {
  width: vec2f,
  mip: f32,
}

// How a picture's coordinates change from one pixel to the next, across and down. Take them before any branch.
fn stepsOf(uv: vec2f) -> mat2x2f {
  return mat2x2f(dpdxCoarse(uv), dpdyCoarse(uv));
}

fn footprintOf(steps: mat2x2f, side: f32) -> Footprint {
  let dx = steps[0] * side;
  let dy = steps[1] * side;
  return Footprint(abs(dx) + abs(dy), 0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)));
}

// Keeps texels square when magnified, and blends only the pixel on each seam.
fn sharpened(texel: vec2f, footprint: Footprint) -> vec2f {
  let seam = floor(texel + 0.5);
  return seam + clamp((texel - seam) / clamp(footprint.width, vec2f(1e-4), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
}

// Close by a cut-out's edge lies at a half. Far off, that would make it solid or make it vanish, so there each spot of
// about a pixel takes a random threshold. The spots are fixed on the surface, and do not swim.
fn coverThreshold(texel: vec2f, footprint: Footprint) -> f32 {
  let spot = bitcast<vec2u>(vec2i(floor(texel / exp2(round(footprint.mip)))));
  return mix(0.5, 0.01 + 0.98 * hashToUnit(hashPair(spot.x, spot.y)), smoothstep(0.0, 1.5, footprint.mip));
}

// The samples of a pixel that a cut-out covers. `turn` picks which, so that those of overlapping planes add up.
fn coveredSamples(alpha: f32, threshold: f32, turn: u32) -> u32 {
  let run = ((1u << u32(alpha * f32(SAMPLE_COUNT) + threshold)) - 1u) << (turn % SAMPLE_COUNT);
  return (run | (run >> SAMPLE_COUNT)) & ((1u << SAMPLE_COUNT) - 1u);
}

// Some phones' GPUs get a sample mask wrong. So a hole is discarded, and only a pipeline with several samples writes a mask.
struct CutFragment {
  @location(0) color: vec4f,
  @builtin(sample_mask) samples: u32,
}
