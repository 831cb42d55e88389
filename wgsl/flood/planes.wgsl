// The ping-pong pair. A plane holds R(l), the cells at level l or more; odd levels are in one buffer and even levels
// in the other. Outside the spreading steps `level` is 15, so `reachedOut` has the odd ones.

import caller::PLANE_WORDS;

@group(1) @binding(0) var<uniform> level: u32;
@group(1) @binding(1) var<storage, read_write> reachedIn: array<vec4u, 8u * PLANE_WORDS>;
@group(1) @binding(2) var<storage, read_write> reachedOut: array<vec4u, 8u * PLANE_WORDS>;

fn planeStart(planeLevel: u32) -> u32 {
  return (planeLevel >> 1u) * PLANE_WORDS;
}

// Adds cells to a word's plane, and returns the word's new `sourceLevels`.
fn addSources(word: u32, sourceLevels: u32, sourceLevel: u32, cells: vec4u) -> u32 {
  let index = planeStart(sourceLevel) + word;
  let kept = vec4u(0u - ((sourceLevels >> sourceLevel) & 1u));
  if ((sourceLevel ^ level) & 1u) == 0u {
    reachedOut[index] = (reachedOut[index] & kept) | cells;
  } else {
    reachedIn[index] = (reachedIn[index] & kept) | cells;
  }
  return sourceLevels | (1u << sourceLevel);
}
