// Writes bricks that no light can reach. Their texels hold only their blocks' flags. A thread takes a row of 8 words.

import package::flood::bricks::{bricks, columnAt, columnTexel, range, window};
import package::flood::pack::{blockIds, blockLights, idWindow};
import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_SOLID};
import package::flood::unpack::light;
import package::grid::blocks::{gridIdInRow, gridRow};

@compute @workgroup_size(64)
fn fillUnlit(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= range.count * 8u {
    return;
  }
  let origin = bricks[range.firstRecord + (thread.x >> 3u)].origin;
  let z = thread.x & 7u;
  let size = window.size;
  let rowStart = window.origin + origin + vec3i(0, 0, i32(z));
  let firstX = max(0, -origin.x);
  let endX = min(8, size.x - origin.x);
  let column = columnAt(origin, u32(firstX), z);
  for (var cell = column.first; cell < column.end; cell++) {
    let ids = gridRow(blockIds, idWindow, rowStart + vec3i(0, cell, 0));
    var texel = columnTexel(column, cell);
    var x = firstX;
    loop {
      let flags = blockLights[gridIdInRow(ids, u32(x))].x & (FLOOD_SOLID | (63u << FLOOD_CLOSED_SHIFT));
      textureStore(light, texel, vec4u(flags));
      continuing {
        texel.x = select(texel.x + 1, 0, texel.x + 1 == size.x);
        x++;
        break if x >= endX;
      }
    }
  }
}
