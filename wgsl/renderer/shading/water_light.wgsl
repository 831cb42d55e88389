// What water does to light: it dims each colour by the length that it goes, the sun's too.

import package::gpu::view::view;
import package::grid::cells::{traceId, traceMedium, TraceMedium};
import package::grid::roofs::roofHeight;
import package::renderer::environment::{blockIds, optics, roofs, roofWindow, traceWindow};
import package::renderer::shading::caustics::{caustics, slantInWater};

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

// The share of the sun's light that any water overhead leaves on a surface. The floor of a dry room under a lake has it too.
fn sunThroughWater(position: vec3f, normal: vec3f) -> vec3f {
  const LIFT = 0.01;
  let own = view.origin + vec3i(floor(position + LIFT * normal));
  var cell = own;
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
  // The sun may shine past an aqueduct, on to the dry ground under it.
  if isRoof && mediumIn(own).water == 0u {
    let entry = view.origin.xz + vec2i(floor(position.xz + slantInWater() * depth));
    if mediumIn(vec3i(entry.x, cell.y, entry.y)).water == 0u {
      return vec3f(1.0);
    }
  }
  return waterTransmittance(unpackWater(top.water), WATER_DESCENT * depth) * caustics(position, depth);
}
