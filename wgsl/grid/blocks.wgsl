// Reads the BlockIds, whose texels each hold the ids of 8 cells along x. Its window is measured in texels.

import package::grid::window::{gridTexel, GridWindow};

// The texel that holds a world cell, which must lie in the grid.
fn gridRow(blocks: texture_3d<u32>, grid: GridWindow, cell: vec3i) -> vec4u {
  return textureLoad(blocks, gridTexel(grid, vec3i(cell.x >> 3u, cell.yz) - grid.origin), 0);
}

fn gridIdInRow(row: vec4u, x: u32) -> u32 {
  let half = select(row.xy, row.zw, (x & 4u) != 0u);
  return (select(half.x, half.y, (x & 2u) != 0u) >> ((x & 1u) * 16u)) & 0xffffu;
}
