// A tile as two words: flags and a colour, and its glow. src/lights2d/tile-cells.ts packs them.

import package::core::color::srgbToLinear;

// One bit for each side on which a solid tile borders an open one, clockwise from the top.
const SIDES = 15u;
const SOLID = 16u;
const FILTER = 32u;
// What a filter of 0 is taken to pass, so that its edge is soft where little of it is crossed.
const LEAST_PASSED = 0.0001;
// In tiles: how deep a wall is fully lit, and where its light has gone.
const WALL_LIT_DEPTH = 0.6;
const WALL_DARK_DEPTH = 1.15;

// What a solid tile reflects, or a filter passes.
fn cellColor(look: u32) -> vec3f {
  return srgbToLinear(unpack4x8unorm(look).yzw);
}

// The base 2 logarithm of what one tile's width of a filter passes.
fn filterDensity(look: u32) -> vec3f {
  return log2(max(cellColor(look), vec3f(LEAST_PASSED)));
}

fn peakOf(color: vec3f) -> f32 {
  return max(color.r, max(color.g, color.b));
}

// Nine bits a channel, with an exponent that they share.
fn unpackGlow(word: u32) -> vec3f {
  return vec3f((vec3u(word) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * exp2(f32(word >> 27u) - 24.0);
}

fn packGlow(glow: vec3f) -> u32 {
  let exponent = clamp(floor(log2(max(peakOf(glow), 1e-9))) + 16.0, 0.0, 31.0);
  let bits = vec3u(clamp(round(glow * exp2(24.0 - exponent)), vec3f(), vec3f(511.0)));
  return bits.r | (bits.g << 9u) | (bits.b << 18u) | (u32(exponent) << 27u);
}
