// Turns block ids into bit planes, and seeds the sun and the lamps. A thread takes a row of 8 words.

import package::flood::bricks::{addToRowEnds, barriers, bitsFrom, bricks, Column, columnAt, HAS_BARRIERS, masks, packRowEnds, range, RowEnds, rowEnds, rowEndsAt, window, wordAt, WordMasks};
import package::flood::planes::{addSources, planeStart, reachedOut};
import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_SOLID, floodLevels};
import package::grid::blocks::{gridIdInRow, gridRow};
import package::grid::window::GridWindow;

const TRAIT_OPEN = 0x80000000u;
const TRAIT_SPECIAL = 1u;

@group(2) @binding(0) var<uniform> idWindow: GridWindow;
@group(2) @binding(1) var blockIds: texture_3d<u32>;
@group(2) @binding(2) var sunHeights: texture_2d<i32>;
// By id. x: traits, lamp levels from bit 4, and texel flags. y: the four costs.
@group(2) @binding(3) var<storage, read> blockLights: array<vec2u>;

fn traitsOf(ids: vec4u) -> vec4u {
  return vec4u(blockLights[ids.x].x, blockLights[ids.y].x, blockLights[ids.z].x, blockLights[ids.w].x);
}

// The cells of a column that the sun falls on.
fn sunlitCells(column: Column) -> u32 {
  let baseY = window.origin.y + column.base.y;
  // Clamped before subtracting, so that a bottomless column cannot overflow.
  return bitsFrom(clamp(textureLoad(sunHeights, column.texel.xy, 0).x, baseY, baseY + 32) - baseY);
}

// Adds a lamp, or a cell with barriers, to its word.
fn packSpecialCell(word: u32, cell: u32, block: vec2u) {
  var emission = floodLevels((block.x >> 4u) & 0xfffu);
  var sourceLevels = masks[word].sourceLevels;
  while any(emission != vec4u()) {
    let brightest = max(emission.y, max(emission.z, emission.w));
    let channels = emission == vec4u(brightest);
    sourceLevels = addSources(word, sourceLevels, brightest, vec4u(channels) << vec4u(cell));
    emission = select(emission, vec4u(), channels);
  }
  masks[word].sourceLevels = sourceLevels;
  if !HAS_BARRIERS {
    return;
  }
  for (var faces = (block.x >> FLOOD_CLOSED_SHIFT) & 63u; faces != 0u; faces &= faces - 1u) {
    barriers[word].closed[firstTrailingBit(faces)] |= 1u << cell;
  }
  if (block.x & (TRAIT_OPEN | FLOOD_SOLID)) == 0u {
    let costs = floodLevels(block.y);
    for (var bit = 0u; bit < 4u; bit++) {
      barriers[word].costPlanes[bit] |= ((costs >> vec4u(bit)) & vec4u(1u)) << vec4u(cell);
    }
    masks[word].costs |= (1u << costs.x) | (1u << costs.y) | (1u << costs.z) | (1u << costs.w);
    masks[word].solid &= ~(1u << cell);
  }
}

@compute @workgroup_size(64)
fn packBrick(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= range.count * 8u {
    return;
  }
  let slot = range.firstSlot + (thread.x >> 3u);
  let origin = bricks[range.firstRecord + (thread.x >> 3u)].origin;
  let z = thread.x & 7u;
  let rowStart = window.origin + origin + vec3i(0, 0, i32(z));

  // Each layer shifts in from the left. Cells outside the window give rubbish, which is masked below.
  var evenOpen = vec4u();
  var oddOpen = vec4u();
  var specialLayers = 0u;
  for (var cell = 0; cell < 32; cell++) {
    let ids = gridRow(blockIds, idWindow, rowStart + vec3i(0, cell, 0));
    let even = traitsOf(ids & vec4u(0xffffu));
    let odd = traitsOf(ids >> vec4u(16u));
    evenOpen = (evenOpen >> vec4u(1u)) | (even & vec4u(TRAIT_OPEN));
    oddOpen = (oddOpen >> vec4u(1u)) | (odd & vec4u(TRAIT_OPEN));
    let either = even | odd;
    specialLayers = (specialLayers >> 1u) | ((either.x | either.y | either.z | either.w) << 31u);
  }

  var wordsInside = 0u;
  var layersInside = 0u;
  for (var x = 0u; x < 8u; x++) {
    let column = columnAt(origin, x, z);
    let inside = bitsFrom(column.first) & ~bitsFrom(column.end);
    let open = select(evenOpen, oddOpen, (x & 1u) == 1u)[x >> 1u] & inside;
    let word = wordAt(slot, x, z);
    masks[word] = WordMasks(open, 1u << 15u, 0u, ~open);
    reachedOut[planeStart(15u) + word] = vec4u(sunlitCells(column) & inside, 0u, 0u, 0u);
    barriers[word].closed = array<u32, 6>();
    if HAS_BARRIERS {
      barriers[word].costPlanes = array<vec4u, 4>();
    }
    wordsInside |= u32(inside != 0u) << x;
    layersInside |= inside;
  }

  for (specialLayers &= layersInside; specialLayers != 0u; specialLayers &= specialLayers - 1u) {
    let cell = firstTrailingBit(specialLayers);
    let ids = gridRow(blockIds, idWindow, rowStart + vec3i(0, i32(cell), 0));
    let pairs = (traitsOf(ids & vec4u(0xffffu)) & vec4u(TRAIT_SPECIAL))
      | ((traitsOf(ids >> vec4u(16u)) & vec4u(TRAIT_SPECIAL)) << vec4u(1u));
    for (var special = dot(pairs, vec4u(1u, 4u, 16u, 64u)) & wordsInside; special != 0u; special &= special - 1u) {
      let x = firstTrailingBit(special);
      packSpecialCell(wordAt(slot, x, z), cell, blockLights[gridIdInRow(ids, x)]);
    }
  }

  var ends = RowEnds();
  for (var x = 0u; x < 8u; x++) {
    ends = addToRowEnds(ends, reachedOut[planeStart(15u) + wordAt(slot, x, z)]);
  }
  rowEnds[rowEndsAt(15u, slot, z)] = packRowEnds(ends);
}
