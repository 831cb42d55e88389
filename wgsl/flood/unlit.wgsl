// Writes bricks that no light can reach. Their texels hold only their blocks' flags.

import package::flood::bricks::{bricks, columnAt, columnTexel, range, ROW_WORDS, window, wordOfThread};
import package::flood::pack::{blockLights, idsAbove, lowestIds};
import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_SOLID};
import package::flood::unpack::light;
import package::grid::blocks::gridIdInRow;

@compute @workgroup_size(64)
fn fillUnlit(@builtin(global_invocation_id) thread: vec3u) {
  let own = wordOfThread(thread.x);
  if own.y >= range.count {
    return;
  }
  let origin = bricks[range.firstRecord + own.y].origin;
  let z = own.z;
  let size = window.size;
  let lowest = lowestIds(origin, z);
  let firstX = max(i32(own.x), -origin.x);
  let endX = min(i32(own.x + ROW_WORDS), size.x - origin.x);
  let column = columnAt(origin, u32(firstX), z);
  for (var cell = column.first; cell < column.end && firstX < endX; cell++) {
    let ids = idsAbove(lowest, cell);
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
