// The plane of level l holds R(l), the cells at that level or more.

import package::flood::bricks::range;

@group(1) @binding(0) var<uniform> level: u32;
// By level, slot and row. A whole row takes one bounds check.
@group(1) @binding(1) var<storage, read_write> planes: array<array<vec4u, 8>>;

// Also the index of the row's ends.
fn rowAt(planeLevel: u32, slot: u32, z: u32) -> u32 {
  return (planeLevel - 1u) * range.planeRows + slot * 8u + z;
}

fn loadPlane(planeLevel: u32, word: u32) -> vec4u {
  return planes[rowAt(planeLevel, 0u, word >> 3u)][word & 7u];
}

fn storePlane(planeLevel: u32, word: u32, cells: vec4u) {
  planes[rowAt(planeLevel, 0u, word >> 3u)][word & 7u] = cells;
}

// Adds cells to a word's plane, and returns the word's new `sourceLevels`.
fn addSources(word: u32, sourceLevels: u32, sourceLevel: u32, cells: vec4u) -> u32 {
  let plane = &planes[rowAt(sourceLevel, 0u, word >> 3u)][word & 7u];
  *plane = (*plane & vec4u(0u - ((sourceLevels >> sourceLevel) & 1u))) | cells;
  return sourceLevels | (1u << sourceLevel);
}
