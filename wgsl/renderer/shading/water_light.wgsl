// What water does to light: it dims each colour by the length that it goes, and its ripples gather the sun into caustics.

import package::gpu::view::{pixelWidth, sightTo, view};
import package::grid::cells::{traceId, TraceMedium, traceMedium};
import package::grid::roofs::roofHeight;
import package::renderer::environment::{blockIds, environment, optics, roofs, roofWindow, sky, traceWindow};

// A water's alpha is the share that this many blocks of it hide of its own colour. Other colours go up to this much faster.
const WATER_ALPHA_DEPTH = 6.0;
const WATER_TINTING = 2.2;
// Sunlight that has come down through water counts this share of its depth, since most of what is scattered goes on.
const WATER_DESCENT = 0.5;
// Water that looks deep from above would blind a diver, for whom each block counts as this much.
const DIVERS_SIGHT = 0.6;
// Water scatters forward, so from inside it is this much brighter than a mote.
const WATER_SCATTERING = 2.5;
// How far up the surface is looked for, where something else is above it.
const MOST_SOUNDED_CELLS = 24;

// Caustics are three sets of bright lines, each bent by the waves of the others. A wave has whole numbers of crests in
// this many blocks along x and z, and of swings in a TIME_PERIOD, so it is exact anywhere and at any time.
const CAUSTIC_TILE = 64;
const CAUSTIC_LINES = mat2x3f(71.0, -29.0, -43.0, 9.0, 67.0, -56.0);
const CAUSTIC_WAVES = mat2x3f(-13.0, 47.0, -31.0, 53.0, -19.0, -37.0);
const CAUSTIC_SWELL = mat2x3f(17.0, -7.0, -12.0, 5.0, -19.0, 16.0);
const CAUSTIC_HERTZ = mat3x3f(0.125, -0.09375, 0.15625, 0.40625, -0.34375, 0.28125, -0.1875, 0.21875, 0.15625);
// In radians: how far the waves and the swell move a line.
const CAUSTIC_BENDS = vec2f(1.0, 2.2);
// From 0 for even light towards 1 for lines of no width. They come into focus by the first depth, and blur past the second.
const CAUSTIC_SHARPNESS = 0.62;
const CAUSTIC_DEPTHS = vec2f(1.5, 24.0);

// What is left of each colour after `blocks` of water. `water` is not premultiplied.
fn waterTransmittance(water: vec4f, blocks: f32) -> vec3f {
  let hue = water.rgb / max(max(water.r, water.g), max(water.b, 1e-6));
  return exp2(log2(max(1.0 - water.a, 1e-4)) * blocks / WATER_ALPHA_DEPTH * (1.0 + WATER_TINTING * (1.0 - hue)));
}

// The roots of red, green and blue, and alpha, a byte each.
fn unpackWater(word: u32) -> vec4f {
  let bytes = unpack4x8unorm(word);
  return vec4f(bytes.rgb * bytes.rgb, bytes.a);
}

fn mediumIn(cell: vec3i) -> TraceMedium {
  let isKnown = all((cell >= traceWindow.low) & (cell < traceWindow.high));
  return traceMedium(optics, select(0u, traceId(blockIds, traceWindow, cell), isKnown));
}

// The Poisson kernel: a ridge at each turn of `phases`, whose mean is 1 however sharp it is.
fn ridges(phases: vec3f, sharpness: f32) -> vec3f {
  return (1.0 - sharpness * sharpness) / (1.0 + sharpness * sharpness - 2.0 * sharpness * cos(phases));
}

fn wavePhases(crests: mat2x3f, hertz: vec3f, place: vec2f) -> vec3f {
  return radians(360.0) * fract(crests * place / f32(CAUSTIC_TILE) + fract(hertz * environment.time));
}

// What the sun's light is multiplied by. Its mean is 1.
fn caustics(position: vec3f, depth: f32) -> f32 {
  // One pattern all along a sunbeam, which water has bent to be at least this steep.
  const LEAST_RISE = 0.66;
  let slant = sky.keyDirection.xz / max(sky.keyDirection.y, LEAST_RISE);
  let place = vec2f(view.origin.xz & vec2i(CAUSTIC_TILE - 1)) + position.xz + slant * depth;
  let waves = sin(wavePhases(CAUSTIC_WAVES, CAUSTIC_HERTZ[1], place));
  let swell = sin(wavePhases(CAUSTIC_SWELL, CAUSTIC_HERTZ[2], place));
  let phases = wavePhases(CAUSTIC_LINES, CAUSTIC_HERTZ[0], place) + CAUSTIC_BENDS.x * (waves - waves.yzx) + CAUSTIC_BENDS.y * (swell - swell.zxy);
  // A blur multiplies the kernel's sharpness, so lines that are finer than a pixel fade and do not sparkle.
  const FADE_PER_BLOCK = 9.0;
  let blur = exp2(-FADE_PER_BLOCK * pixelWidth(sightTo(position)) - depth / CAUSTIC_DEPTHS.y);
  return dot(ridges(phases, CAUSTIC_SHARPNESS * saturate(depth / CAUSTIC_DEPTHS.x) * blur), vec3f(1.0 / 3.0));
}

// The share of the sun's light that any water overhead leaves on a surface. The floor of a dry room under a lake has it too.
fn sunThroughWater(position: vec3f, normal: vec3f) -> vec3f {
  const LIFT = 0.01;
  var cell = view.origin + vec3i(floor(position + LIFT * normal));
  let roof = vec3i(cell.x, view.origin.y + i32(roofHeight(roofs, roofWindow, cell.xz, view.origin.y)) - 1, cell.z);
  var top = TraceMedium();
  var next = select(cell, roof, roof.y > cell.y);
  var isRoof = true;
  // The roof first. If that is no water, up from the point's own cell.
  for (var step = 0; step < MOST_SOUNDED_CELLS; step++) {
    let medium = mediumIn(next);
    let isWet = medium.water != 0u;
    if isWet {
      top = medium;
      cell = next;
    }
    if isWet == isRoof {
      break;
    }
    next = cell + vec3i(0, i32(isWet), 0);
    isRoof = false;
  }
  let depth = f32(cell.y - view.origin.y) + top.level - position.y;
  if top.water == 0u || depth <= 0.0 {
    return vec3f(1.0);
  }
  return waterTransmittance(unpackWater(top.water), WATER_DESCENT * depth) * caustics(position, depth);
}
