// One level of the flood, for 32 cells and four channels at once:
//
//   R(l) = R(l + 1) | (neighbours(R(l + 1)) & open) | sources(l)
//
// A cell that costs k to enter becomes a source for level l + 1 - k. Threads write only their own words, and never in
// the plane that the others read.

import package::flood::bricks::{barriers, bricks, cellsEqualTo, endBits, endsOf, HAS_BARRIERS, masks, range, ROW_WORDS, rowEnds, storeRowEnds, wordAt, wordOfThread};
import package::flood::planes::{addSources, level, loadPlane, rowAt, storePlane};

// The cells of a word whose `face` is closed. Plain bricks come before the range, and keep no barriers.
fn closedIn(word: u32, face: u32) -> u32 {
  return barriers[select(0u, word, word >= range.firstSlot * 64u)].closed[face & 1u][face >> 1u];
}

// The light of the word `beside` that crosses `face` into `word`.
fn lightThrough(face: u32, word: u32, beside: u32, light: vec4u) -> vec4u {
  if HAS_BARRIERS {
    return light & vec4u(~(closedIn(word, face) | closedIn(beside, face ^ 1u)));
  }
  return light;
}

fn lightAlongColumn(word: u32, below: u32, above: u32, rising: vec4u, falling: vec4u) -> vec4u {
  if HAS_BARRIERS {
    let floors = closedIn(word, 2u);
    let ceilings = closedIn(word, 3u);
    let shutBelow = floors | (ceilings << 1u) | (closedIn(below, 3u) >> 31u);
    let shutAbove = ceilings | (floors >> 1u) | (closedIn(above, 2u) << 31u);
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
  let costPlanes = barriers[word].costPlanes;
  var sourceLevels = masks[word].sourceLevels;
  for (costs &= ~2u; costs != 0u; costs &= costs - 1u) {
    let cost = firstTrailingBit(costs);
    sourceLevels = addSources(word, sourceLevels, level + 1u - cost, touched & cellsEqualTo(costPlanes, cost));
  }
  masks[word].sourceLevels = sourceLevels;
  return touched & cellsEqualTo(costPlanes, 1u);
}

// Adds the level's sources to the cells that light has spread to, and stores them. Returns what they add to the row's ends.
fn storeReached(word: u32, x: u32, spread: vec4u) -> vec2u {
  var reached = spread;
  if (masks[word].sourceLevels & (1u << level)) != 0u {
    reached |= loadPlane(level, word);
  }
  storePlane(level, word, reached);
  return endsOf(reached, x);
}

@compute @workgroup_size(64)
fn spreadLevel(@builtin(global_invocation_id) thread: vec3u) {
  let own = wordOfThread(thread.x);
  if own.y >= range.count {
    return;
  }
  let slot = range.firstSlot + own.y;
  let links = bricks[range.firstRecord + own.y].neighbours;
  let z = own.z;
  let northRow = select(wordAt(slot, 0u, z - 1u), wordAt(links[4], 0u, 7u), z == 0u);
  let southRow = select(wordAt(slot, 0u, z + 1u), wordAt(links[5], 0u, 0u), z == 7u);
  var x = own.x;
  var fromBelow = loadPlane(level + 1u, wordAt(links[2], x, z)) >> vec4u(31u);
  var fromAbove = loadPlane(level + 1u, wordAt(links[3], x, z));
  if ROW_WORDS > 1u {
    fromBelow = vec4u(rowEnds[rowAt(level + 1u, links[2], z)].y) >> endBits(0u);
    fromAbove = vec4u(rowEnds[rowAt(level + 1u, links[3], z)].x) >> endBits(0u);
  }

  var word = wordAt(slot, x, z);
  var west = select(word - 1u, wordAt(links[0], 7u, z), x == 0u);
  var westLight = loadPlane(level + 1u, west);
  var here = loadPlane(level + 1u, word);
  var ends = vec2u();
  loop {
    let east = select(word + 1u, wordAt(links[1], 0u, z), x == 7u);
    let north = northRow + x;
    let south = southRow + x;
    let eastLight = loadPlane(level + 1u, east);
    let rising = (here << vec4u(1u)) | (fromBelow & vec4u(1u));
    let falling = (here >> vec4u(1u)) | (fromAbove << vec4u(31u));
    let touched = lightAlongColumn(word, wordAt(links[2], x, z), wordAt(links[3], x, z), rising, falling)
      | lightThrough(0u, word, west, westLight)
      | lightThrough(1u, word, east, eastLight)
      | lightThrough(4u, word, north, loadPlane(level + 1u, north))
      | lightThrough(5u, word, south, loadPlane(level + 1u, south));

    var reached = here | (touched & vec4u(masks[word].open));
    if HAS_BARRIERS {
      reached |= enterCostlyCells(word, touched & ~reached);
    }
    ends |= storeReached(word, x, reached);

    continuing {
      west = word;
      word = east;
      westLight = here;
      here = eastLight;
      fromBelow >>= vec4u(1u);
      fromAbove >>= vec4u(1u);
      x++;
      break if x == own.x + ROW_WORDS;
    }
  }
  storeRowEnds(rowAt(level, slot, z), ends);
}
