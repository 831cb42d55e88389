// One level of the flood, for 32 cells and four channels at once:
//
//   R(l) = R(l + 1) | (neighbours(R(l + 1)) & open) | sources(l)
//
// A cell that costs k to enter becomes a source for level l + 1 - k. Threads write only their own row, and never in
// the plane that the others read.

import package::flood::bricks::{addToRowEnds, barriers, bricks, cellsEqualTo, HAS_BARRIERS, masks, packRowEnds, range, RowEnds, rowEnds, rowEndsAt, wordAt};
import package::flood::planes::{addSources, level, planeStart, reachedIn, reachedOut};

// False at the levels that no lamp has, in bricks without barriers.
override HAS_SOURCES = true;

// The light of the word `beside` that crosses `face` into `word`.
fn lightThrough(face: u32, word: u32, beside: u32, light: vec4u) -> vec4u {
  if HAS_BARRIERS {
    return light & vec4u(~(barriers[word].closed[face] | barriers[beside].closed[face ^ 1u]));
  }
  return light;
}

fn lightAlongColumn(word: u32, below: u32, above: u32, rising: vec4u, falling: vec4u) -> vec4u {
  if HAS_BARRIERS {
    let floors = barriers[word].closed[2];
    let ceilings = barriers[word].closed[3];
    let shutBelow = floors | (ceilings << 1u) | (barriers[below].closed[3] >> 31u);
    let shutAbove = ceilings | (floors >> 1u) | (barriers[above].closed[2] << 31u);
    return (rising & vec4u(~shutBelow)) | (falling & vec4u(~shutAbove));
  }
  return rising | falling;
}

// Schedules the costly cells that light has touched, and returns those that it enters at this level.
fn enterCostlyCells(word: u32, touched: vec4u) -> vec4u {
  var costs = masks[word].costs & ((2u << level) - 1u);
  if costs == 0u || all(touched == vec4u()) {
    return vec4u();
  }
  let planes = barriers[word].costPlanes;
  var sourceLevels = masks[word].sourceLevels;
  for (costs &= ~2u; costs != 0u; costs &= costs - 1u) {
    let cost = firstTrailingBit(costs);
    sourceLevels = addSources(word, sourceLevels, level + 1u - cost, touched & cellsEqualTo(planes, cost));
  }
  masks[word].sourceLevels = sourceLevels;
  return touched & cellsEqualTo(planes, 1u);
}

@compute @workgroup_size(64)
fn spreadLevel(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= range.count * 8u {
    return;
  }
  let slot = range.firstSlot + (thread.x >> 3u);
  let links = bricks[range.firstRecord + (thread.x >> 3u)].neighbours;
  let z = thread.x & 7u;
  let before = planeStart(level + 1u);
  let after = planeStart(level);
  let levelBit = 1u << level;
  let northRow = select(wordAt(slot, 0u, z - 1u), wordAt(links[4], 0u, 7u), z == 0u);
  let southRow = select(wordAt(slot, 0u, z + 1u), wordAt(links[5], 0u, 0u), z == 7u);
  var fromBelow = vec4u(rowEnds[rowEndsAt(level + 1u, links[2], z)].y) >> vec4u(0u, 8u, 16u, 24u);
  var fromAbove = vec4u(rowEnds[rowEndsAt(level + 1u, links[3], z)].x) >> vec4u(0u, 8u, 16u, 24u);

  var west = wordAt(links[0], 7u, z);
  var word = wordAt(slot, 0u, z);
  var westLight = reachedIn[before + west];
  var here = reachedIn[before + word];
  var ends = RowEnds();
  var x = 0u;
  loop {
    let east = select(word + 8u, wordAt(links[1], 0u, z), x == 7u);
    let north = northRow + x * 8u;
    let south = southRow + x * 8u;
    let eastLight = reachedIn[before + east];
    let rising = (here << vec4u(1u)) | (fromBelow & vec4u(1u));
    let falling = (here >> vec4u(1u)) | (fromAbove << vec4u(31u));
    let touched = lightAlongColumn(word, wordAt(links[2], x, z), wordAt(links[3], x, z), rising, falling)
      | lightThrough(0u, word, west, westLight)
      | lightThrough(1u, word, east, eastLight)
      | lightThrough(4u, word, north, reachedIn[before + north])
      | lightThrough(5u, word, south, reachedIn[before + south]);

    var reached = here | (touched & vec4u(masks[word].open));
    if HAS_BARRIERS {
      reached |= enterCostlyCells(word, touched & ~reached);
    }
    if HAS_SOURCES {
      if (masks[word].sourceLevels & levelBit) != 0u {
        reached |= reachedOut[after + word];
      }
    }
    reachedOut[after + word] = reached;
    ends = addToRowEnds(ends, reached);

    continuing {
      west = word;
      word = east;
      westLight = here;
      here = eastLight;
      fromBelow >>= vec4u(1u);
      fromAbove >>= vec4u(1u);
      x++;
      // Testing at the end spares a software adapter one masked run of the whole body.
      break if x == 8u;
    }
  }
  rowEnds[rowEndsAt(level, slot, z)] = packRowEnds(ends);
}
