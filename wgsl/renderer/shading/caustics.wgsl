// The net of light that ripples throw on a bed: the borders between wandering cells (Worley, 1996), bent by waves.

import package::core::hash::hash;
import package::gpu::view::{pixelWidth, sightTo, view};
import package::renderer::environment::{environment, sky};

// The pattern repeats after this many blocks, in which the waves have whole numbers of crests, and the lattice wraps a
// whole number of times. All rates are whole in a TIME_PERIOD too. So it is exact anywhere, and at any time.
const CAUSTIC_TILE = 256;
const CAUSTIC_LATTICE = mat2x2f(1.25, -0.5, 0.5, 1.25);
const CAUSTIC_CELLS = 64u;
// Of a wave that bends along x, one that bends along z, and a swell for each: crests along x and z, rates, and blocks of bend.
const CAUSTIC_CRESTS = mat2x4f(-53.0, 235.0, 67.0, -29.0, 269.0, -77.0, 45.0, -75.0);
const CAUSTIC_HERTZ = vec4f(0.4375, -0.375, 0.15625, 0.1875);
const CAUSTIC_BENDS = vec4f(0.14, 0.14, 0.3, 0.3);
// In cells, and in swings a second. No farther, or the nearest four would not do.
const CAUSTIC_WANDER = 0.3;
const CAUSTIC_WANDER_HERTZ = 0.21875;
// The least and the most width of a line, in squares of cells.
const CAUSTIC_WIDTHS = vec2f(0.12, 0.6);
// The share of the light that is gathered into lines. They have formed at the first depth, and lose half by the second.
const CAUSTIC_CONTRAST = 0.55;
const CAUSTIC_DEPTHS = vec2f(1.0, 16.0);

// The squares of the distances to the nearest middle of a cell, and to the next.
fn nearestMiddles(point: vec2f) -> vec2f {
  let first = floor(point - 0.5);
  let swing = fract(CAUSTIC_WANDER_HERTZ * environment.time);
  var squares = vec2f(4.0);
  for (var corner = 0u; corner < 4u; corner++) {
    let cell = first + vec2f(vec2u(corner & 1u, corner >> 1u));
    let wrapped = bitcast<vec2u>(vec2i(cell)) & vec2u(CAUSTIC_CELLS - 1u);
    let phases = fract(unpack2x16unorm(hash(wrapped.x | (wrapped.y << 16u))) + swing);
    let offset = cell + 0.5 + CAUSTIC_WANDER * (abs(4.0 * phases - 2.0) - 1.0) - point;
    let square = dot(offset, offset);
    squares = vec2f(min(squares.x, square), clamp(square, squares.x, squares.y));
  }
  return squares;
}

// Brightest where cells meet in a corner. Its mean is 1, by a line that fits the numerical integral within 1%.
fn causticNet(point: vec2f, width: f32) -> f32 {
  let squares = nearestMiddles(point);
  let line = width / (width + squares.y - squares.x) * (0.25 + 2.2 * squares.x);
  return line * line * (0.61 + 2.14 * width) / width;
}

// How far a sunbeam goes along x and z for each block that it sinks. Water has bent it to be at least this steep.
fn slantInWater() -> vec2f {
  const LEAST_RISE = 0.66;
  return sky.keyDirection.xz / max(sky.keyDirection.y, LEAST_RISE);
}

// What the sun's light is multiplied by, `depth` blocks under the surface. Its mean is 1.
fn caustics(position: vec3f, depth: f32) -> f32 {
  // One pattern all along a sunbeam.
  let place = vec2f(view.origin.xz & vec2i(CAUSTIC_TILE - 1)) + position.xz + slantInWater() * depth;
  let turns = fract(CAUSTIC_CRESTS * place / f32(CAUSTIC_TILE) + fract(CAUSTIC_HERTZ * environment.time));
  let bends = CAUSTIC_BENDS * sin(radians(360.0) * (turns - 0.5));
  // Lines that are finer than a pixel would sparkle, so they widen, and then fade.
  const WIDTH_PER_PIXEL = 4.0;
  let width = WIDTH_PER_PIXEL * pixelWidth(sightTo(position));
  let shown = saturate(depth / CAUSTIC_DEPTHS.x) * exp2(-depth / CAUSTIC_DEPTHS.y) * saturate(2.0 - width / CAUSTIC_WIDTHS.y);
  let net = causticNet(CAUSTIC_LATTICE * (place + bends.xy + bends.zw), clamp(width, CAUSTIC_WIDTHS.x, CAUSTIC_WIDTHS.y));
  return mix(1.0, net, CAUSTIC_CONTRAST * shown);
}
