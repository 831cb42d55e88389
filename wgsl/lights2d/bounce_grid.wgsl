// The cells over which 2D light bounces, and what its kernels keep for them.

import package::lights2d::cell::{SOLID, unpackGlow};
import package::lights2d::scene::Area2D;

struct BounceGrid {
  size: vec2i,
  // The map's own number for cell (0, 0), less a multiple of the top level's spacing.
  first: vec2i,
  // In cells: sources fade out towards the border of this box, so that none pops in.
  fadeLow: vec2f,
  fadeHigh: vec2f,
  fadeWidth: f32,
  tilesPerCell: f32,
  topLevel: u32,
  // As in `Surface2D`.
  glowEncoding: u32,
  // Where the grid's corner lies in the picture of glowing sprites, and the step of one cell along x there.
  glowCorner: vec2f,
  glowStep: vec2f,
  // A cell takes the square of this many samples of that picture.
  glowSamples: i32,
}

struct CascadeLevel {
  level: u32,
  // For each quadrant: where the rays of the level below, of this one and of the one above start.
  raysBelow: vec4i,
  rays: vec4i,
  raysAbove: vec4i,
  cones: vec4i,
  conesAbove: vec4i,
}

struct BounceCell {
  // As for a tile. In an open cell that is no filter, the colour is that of what covers it.
  look: u32,
  // Multiplied by `cover`.
  glow: u32,
  // One more than the index of the area that roofs it, or 0.
  roof: u32,
  // The share of the rays along a row or a column that an open cell stops: it has a glow, or a part of a small shape.
  cover: f32,
}

@group(0) @binding(0) var<uniform> grid: BounceGrid;
@group(0) @binding(1) var<uniform> cascade: CascadeLevel;
@group(0) @binding(2) var<storage, read_write> cells: array<BounceCell>;
@group(0) @binding(3) var<storage, read> roofs: array<Area2D>;
// The angle of cone i of level n, at 2ⁿ + i.
@group(0) @binding(4) var<storage, read> angles: array<f32>;
// Six half floats each.
@group(0) @binding(5) var<storage, read_write> rays: array<array<u32, 3>>;
// Radiance times angle.
@group(0) @binding(6) var<storage, read_write> cones: array<array<f32, 3>>;
// Radiance times angle, for eight directions a cell: two for each quadrant.
@group(0) @binding(7) var<storage, read_write> octants: array<array<f32, 3>>;
// For each open cell and quadrant, the radiance of the wall or the cover that one step leads into.
@group(0) @binding(8) var<storage, read_write> faces: array<array<f32, 3>>;
// Light, and where it comes from, for each cell. Before the first pass, what `measureSprites` found.
@group(0) @binding(9) var<storage, read_write> sums: array<array<f32, 5>>;
@group(0) @binding(10) var lampLight: texture_2d<f32>;
@group(0) @binding(11) var glow: texture_2d<f32>;
// See surface.wgsl.
@group(0) @binding(12) var bounced: texture_storage_2d_array<rgba32uint, write>;

fn toVector(stored: array<f32, 3>) -> vec3f {
  return vec3f(stored[0], stored[1], stored[2]);
}

fn toStored(value: vec3f) -> array<f32, 3> {
  return array(value.r, value.g, value.b);
}

fn isInGrid(cell: vec2i) -> bool {
  return all(vec2u(cell) < vec2u(grid.size));
}

fn indexOf(cell: vec2i) -> i32 {
  return cell.x + grid.size.x * cell.y;
}

fn isOpen(cell: vec2i) -> bool {
  return isInGrid(cell) && (cells[indexOf(cell)].look & SOLID) == 0u;
}

// Whether a step to one of the eight neighbours ends in the open, and does not squeeze between two walls.
fn joins(cell: vec2i, step: vec2i) -> bool {
  return isOpen(cell + step) && (isOpen(cell + vec2i(step.x, 0)) || isOpen(cell + vec2i(0, step.y)));
}

fn coverOf(cell: BounceCell) -> f32 {
  return select(cell.cover, 1.0, (cell.look & SOLID) != 0u);
}

// The glow of what is in a cell, however little of it that covers.
fn radianceOf(cell: BounceCell) -> vec3f {
  return unpackGlow(cell.glow) / max(coverOf(cell), 1e-6);
}

// Quadrants look along +x, -x, +y and -y.
fn headingOf(quadrant: i32) -> vec2i {
  return select(vec2i(1, 0), vec2i(0, 1), quadrant >= 2) * (1 - 2 * (quadrant & 1));
}

fn fadeAt(cell: vec2i) -> f32 {
  let room = min(vec2f(cell) + 0.5 - grid.fadeLow, grid.fadeHigh - vec2f(cell) - 0.5);
  return smoothstep(0.0, 1.0, min(room.x, room.y) / grid.fadeWidth);
}

fn shadeOf(roof: u32) -> vec3f {
  return select(vec3f(), roofs[max(roof, 1u) - 1u].shade, roof != 0u);
}

fn octantAt(index: i32, octant: i32) -> vec3f {
  return toVector(octants[8 * index + octant]);
}
