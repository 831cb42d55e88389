// What spread.wgsl does for plain bricks, in the shape for a software adapter: a thread takes a whole brick, row by row,
// and so loads each word once.

import package::flood::bricks::{bricks, endBits, endsOf, masks, range, rowEnds, wordAt};
import package::flood::planes::{level, planes, rowAt};

// False at the levels that no lamp has.
override HAS_SOURCES = true;

struct Row {
  firstWord: u32,
  // Its place in the plane being written.
  index: u32,
  levelBit: u32,
  // The ends of the rows below and above.
  fromBelow: u32,
  fromAbove: u32,
}

fn sweepWord(row: Row, x: u32, here: vec4u, beside: vec4u, ends: ptr<function, vec2u>) -> vec4u {
  let own = &masks[row.firstWord + x];
  let rising = (here << vec4u(1u)) | ((vec4u(row.fromBelow) >> endBits(x)) & vec4u(1u));
  let falling = (here >> vec4u(1u)) | ((vec4u(row.fromAbove) >> endBits(x)) << vec4u(31u));
  var reached = here | ((rising | falling | beside) & vec4u((*own).open));
  if HAS_SOURCES {
    if ((*own).sourceLevels & row.levelBit) != 0u {
      reached |= planes[row.index][x];
    }
  }
  *ends |= endsOf(reached, x);
  return reached;
}

@compute @workgroup_size(8)
fn sweepBrick(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= range.count {
    return;
  }
  let slot = range.firstSlot + thread.x;
  let links = bricks[range.firstRecord + thread.x].neighbours;
  let before = level + 1u;
  var north = planes[rowAt(before, links[4], 7u)];
  var here = planes[rowAt(before, slot, 0u)];
  var z = 0u;
  loop {
    let south = planes[rowAt(before, select(slot, links[5], z == 7u), (z + 1u) & 7u)];
    let west = planes[rowAt(before, links[0], z)][7];
    let east = planes[rowAt(before, links[1], z)][0];
    let row = Row(wordAt(slot, 0u, z), rowAt(level, slot, z), 1u << level, rowEnds[rowAt(before, links[2], z)].y, rowEnds[rowAt(before, links[3], z)].x);
    var ends = vec2u();
    // Unrolled, since an array that is indexed by a variable costs as much as memory.
    planes[row.index] = array(
      sweepWord(row, 0u, here[0], west | here[1] | north[0] | south[0], &ends),
      sweepWord(row, 1u, here[1], here[0] | here[2] | north[1] | south[1], &ends),
      sweepWord(row, 2u, here[2], here[1] | here[3] | north[2] | south[2], &ends),
      sweepWord(row, 3u, here[3], here[2] | here[4] | north[3] | south[3], &ends),
      sweepWord(row, 4u, here[4], here[3] | here[5] | north[4] | south[4], &ends),
      sweepWord(row, 5u, here[5], here[4] | here[6] | north[5] | south[5], &ends),
      sweepWord(row, 6u, here[6], here[5] | here[7] | north[6] | south[6], &ends),
      sweepWord(row, 7u, here[7], here[6] | east | north[7] | south[7], &ends));
    rowEnds[row.index] = ends;
    continuing {
      north = here;
      here = south;
      z++;
      break if z == 8u;
    }
  }
}
