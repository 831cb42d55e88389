// Reads the BlockIds, whose texels each hold the ids of 8 cells along x.

fn gridIdInRow(row: vec4u, x: u32) -> u32 {
  let half = select(row.xy, row.zw, (x & 4u) != 0u);
  return (select(half.x, half.y, (x & 2u) != 0u) >> ((x & 1u) * 16u)) & 0xffffu;
}
