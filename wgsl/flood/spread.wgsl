// One level of the flood, for 32 cells and four channels at once:
//
//   R(l) = R(l + 1) | (neighbours(R(l + 1)) & open) | sources(l)
//
// A cell that costs k to enter becomes a source for level l + 1 - k. Threads write only their own word, and never in
// the plane that the others read.

// The light that crosses `face` into `word` from the same cells of a word beside it.
fn lightThrough(face: u32, word: u32, beside: u32) -> vec4u {
  let light = reachedIn[planeStart(level + 1u) + beside];
  if HAS_BARRIERS {
    return light & vec4u(~(barriers[word].closed[face] | barriers[beside].closed[face ^ 1u]));
  }
  return light;
}

fn lightAlongColumn(word: u32, here: vec4u, below: u32, above: u32) -> vec4u {
  let plane = planeStart(level + 1u);
  let rising = (here << vec4u(1u)) | (reachedIn[plane + below] >> vec4u(31u));
  let falling = (here >> vec4u(1u)) | (reachedIn[plane + above] << vec4u(31u));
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
fn spreadLevel(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let word = wordOf(group, lane);
  let links = &bricks[range.firstRecord + group.x].neighbours;
  let x = lane & 7u;
  let z = lane >> 3u;
  // A word on the brick's border finds its neighbour on the far side of the next brick.
  let acrossX = (*links)[x >> 2u] * 64u + (lane ^ 7u);
  let acrossZ = (*links)[4u + (z >> 2u)] * 64u + (lane ^ 56u);

  let here = reachedIn[planeStart(level + 1u) + word];
  let touched = lightAlongColumn(word, here, (*links)[2] * 64u + lane, (*links)[3] * 64u + lane)
    | lightThrough(0u, word, select(word - 1u, acrossX, x == 0u))
    | lightThrough(1u, word, select(word + 1u, acrossX, x == 7u))
    | lightThrough(4u, word, select(word - 8u, acrossZ, z == 0u))
    | lightThrough(5u, word, select(word + 8u, acrossZ, z == 7u));

  var reached = here | (touched & vec4u(masks[word].open));
  if HAS_BARRIERS {
    reached |= enterCostlyCells(word, touched & ~reached);
  }
  let index = planeStart(level) + word;
  if ((masks[word].sourceLevels >> level) & 1u) != 0u {
    reached |= reachedOut[index];
  }
  reachedOut[index] = reached;
}
