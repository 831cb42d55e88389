// Turns block ids into bit planes, and seeds the sun and the lamps.

import package::flood::bricks::{barriers, bitsFrom, bricks, Column, columnAt, endsOf, HAS_BARRIERS, masks, range, ROW_WORDS, storeRowEnds, window, withClosedFaces, wordAt, WordBarriers, WordMasks, wordOfThread, wrapLayer};
import package::flood::planes::{addSources, loadPlane, rowAt, storePlane};
import package::flood::texel::{FLOOD_SOLID, floodLevels};
import package::grid::blocks::gridIdInRow;
import package::grid::window::{gridTexel, GridWindow};

const TRAIT_OPEN = 0x80000000u;
const TRAIT_SPECIAL = 1u;

@group(2) @binding(0) var<uniform> idWindow: GridWindow;
@group(2) @binding(1) var blockIds: texture_3d<u32>;
@group(2) @binding(2) var sunHeights: texture_2d<i32>;
// By id. x: traits, lamp levels from bit 4, and texel flags. y: the four costs.
@group(2) @binding(3) var<storage, read> blockLights: array<vec2u>;

// The texel of `blockIds` for the lowest layer of a brick's row, and the height at which it wraps.
fn lowestIds(brickOrigin: vec3i, z: u32) -> vec4i {
  let cell = window.origin + brickOrigin + vec3i(0, 0, i32(z));
  return vec4i(gridTexel(idWindow, vec3i(cell.x >> 3u, cell.yz) - idWindow.origin), idWindow.size.y);
}

fn idsAbove(lowest: vec4i, layer: i32) -> vec4u {
  return textureLoad(blockIds, wrapLayer(lowest.xyz, layer, lowest.w), 0);
}

fn traitsOf(ids: vec4u) -> vec4u {
  return vec4u(blockLights[ids.x].x, blockLights[ids.y].x, blockLights[ids.z].x, blockLights[ids.w].x);
}

// The cells of a column that the sun falls on.
fn sunlitCells(column: Column, baseY: i32) -> u32 {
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
  barriers[word].closed = withClosedFaces(barriers[word].closed, block.x, cell);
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
  let own = wordOfThread(thread.x);
  if own.y >= range.count {
    return;
  }
  let slot = range.firstSlot + own.y;
  let origin = bricks[range.firstRecord + own.y].origin;
  let z = own.z;
  let lowest = lowestIds(origin, z);

  // Each layer shifts in from the left. Cells outside the window give rubbish, which is masked below.
  var evenOpen = vec4u();
  var oddOpen = vec4u();
  var specialLayers = 0u;
  var layer = 0;
  loop {
    let ids = idsAbove(lowest, layer);
    var even = vec4u(blockLights[gridIdInRow(ids, own.x)].x);
    var odd = even;
    if ROW_WORDS > 1u {
      even = traitsOf(ids & vec4u(0xffffu));
      odd = traitsOf(ids >> vec4u(16u));
    }
    evenOpen = (evenOpen >> vec4u(1u)) | (even & vec4u(TRAIT_OPEN));
    oddOpen = (oddOpen >> vec4u(1u)) | (odd & vec4u(TRAIT_OPEN));
    let either = even | odd;
    specialLayers = (specialLayers >> 1u) | ((either.x | either.y | either.z | either.w) << 31u);
    continuing {
      layer++;
      // Testing at the end spares a software adapter one masked run of the whole body.
      break if layer == 32;
    }
  }

  var wordsInside = 0u;
  var layersInside = 0u;
  var ends = vec2u();
  var x = own.x;
  loop {
    let column = columnAt(origin, x, z);
    let inside = bitsFrom(column.first) & ~bitsFrom(column.end);
    let open = select(evenOpen, oddOpen, (x & 1u) == 1u)[x >> 1u] & inside;
    let word = wordAt(slot, x, z);
    let sunlit = vec4u(sunlitCells(column, window.origin.y + origin.y) & inside, 0u, 0u, 0u);
    masks[word] = WordMasks(open, 1u << 15u, 0u, ~open);
    storePlane(15u, word, sunlit);
    if HAS_BARRIERS {
      barriers[word] = WordBarriers();
    }
    wordsInside |= u32(inside != 0u) << x;
    layersInside |= inside;
    ends |= endsOf(sunlit, x);
    continuing {
      x++;
      break if x == own.x + ROW_WORDS;
    }
  }

  for (specialLayers &= layersInside; specialLayers != 0u; specialLayers &= specialLayers - 1u) {
    let cell = firstTrailingBit(specialLayers);
    let ids = idsAbove(lowest, i32(cell));
    let pairs = (traitsOf(ids & vec4u(0xffffu)) & vec4u(TRAIT_SPECIAL))
      | ((traitsOf(ids >> vec4u(16u)) & vec4u(TRAIT_SPECIAL)) << vec4u(1u));
    for (var special = dot(pairs, vec4u(1u, 4u, 16u, 64u)) & wordsInside; special != 0u; special &= special - 1u) {
      let x = firstTrailingBit(special);
      let word = wordAt(slot, x, z);
      packSpecialCell(word, cell, blockLights[gridIdInRow(ids, x)]);
      ends |= endsOf(loadPlane(15u, word), x);
    }
  }
  storeRowEnds(rowAt(15u, slot, z), ends);
}
