// What spread.wgsl does for plain bricks, in the shape for a software adapter: a thread takes a whole brick, row by row,
// and so loads each word once.

import package::flood::bricks::{bricks, endBits, masks, range, rowEnds, rowEndsAt, storeRowEnds, wordAt};
import package::flood::planes::{level, planeStart, reachedIn};
import package::flood::spread::storeReached;

struct Row {
  firstWord: u32,
  // The ends of the rows below and above.
  fromBelow: u32,
  fromAbove: u32,
}

fn loadWord(slot: u32, x: u32, z: u32) -> vec4u {
  return reachedIn[planeStart(level + 1u) + wordAt(slot, x, z)];
}

// Unrolled here and below, since an array that is indexed by a variable costs as much as memory.
fn loadRow(slot: u32, z: u32) -> array<vec4u, 8> {
  return array(
    loadWord(slot, 0u, z), loadWord(slot, 1u, z), loadWord(slot, 2u, z), loadWord(slot, 3u, z),
    loadWord(slot, 4u, z), loadWord(slot, 5u, z), loadWord(slot, 6u, z), loadWord(slot, 7u, z));
}

fn sweepWord(row: Row, x: u32, here: vec4u, beside: vec4u) -> vec2u {
  let word = row.firstWord + x;
  let rising = (here << vec4u(1u)) | ((vec4u(row.fromBelow) >> endBits(x)) & vec4u(1u));
  let falling = (here >> vec4u(1u)) | ((vec4u(row.fromAbove) >> endBits(x)) << vec4u(31u));
  return storeReached(word, x, here | ((rising | falling | beside) & vec4u(masks[word].open)));
}

@compute @workgroup_size(8)
fn sweepBrick(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= range.count {
    return;
  }
  let slot = range.firstSlot + thread.x;
  let links = bricks[range.firstRecord + thread.x].neighbours;
  var north = loadRow(links[4], 7u);
  var here = loadRow(slot, 0u);
  var z = 0u;
  loop {
    let south = loadRow(select(slot, links[5], z == 7u), (z + 1u) & 7u);
    let west = loadWord(links[0], 7u, z);
    let east = loadWord(links[1], 0u, z);
    let row = Row(wordAt(slot, 0u, z), rowEnds[rowEndsAt(level + 1u, links[2], z)].y, rowEnds[rowEndsAt(level + 1u, links[3], z)].x);
    storeRowEnds(level, slot, z,
      sweepWord(row, 0u, here[0], west | here[1] | north[0] | south[0])
      | sweepWord(row, 1u, here[1], here[0] | here[2] | north[1] | south[1])
      | sweepWord(row, 2u, here[2], here[1] | here[3] | north[2] | south[2])
      | sweepWord(row, 3u, here[3], here[2] | here[4] | north[3] | south[3])
      | sweepWord(row, 4u, here[4], here[3] | here[5] | north[4] | south[4])
      | sweepWord(row, 5u, here[5], here[4] | here[6] | north[5] | south[5])
      | sweepWord(row, 6u, here[6], here[5] | here[7] | north[6] | south[6])
      | sweepWord(row, 7u, here[7], here[6] | east | north[7] | south[7]));
    continuing {
      north = here;
      here = south;
      z++;
      break if z == 8u;
    }
  }
}
