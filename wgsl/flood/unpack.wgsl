// Writes finished bricks to the light texture.

import package::flood::bricks::{barriers, bricks, Column, columnAt, columnTexel, HAS_BARRIERS, masks, range, transposeNibbles, wordAt};
import package::flood::planes::loadPlane;
import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_SOLID};

@group(3) @binding(0) var light: texture_storage_3d<r32uint, write>;

// The cells that reach one of two levels and not the other.
fn between(word: u32, low: u32, high: u32) -> vec4u {
  return loadPlane(low, word) ^ loadPlane(high, word);
}

// The planes are nested, so bit b of a cell's level flips at every multiple of 2^b that the cell reaches.
fn levelPlanes(word: u32) -> array<vec4u, 4> {
  let eights = loadPlane(8u, word);
  let fours = eights ^ between(word, 4u, 12u);
  let twos = fours ^ between(word, 2u, 6u) ^ between(word, 10u, 14u);
  let ones = twos ^ between(word, 1u, 3u) ^ between(word, 5u, 7u) ^ between(word, 9u, 11u) ^ between(word, 13u, 15u);
  return array(ones, twos, fours, eights);
}

// Joins the channels' nibbles: component j gets the 16-bit levels of nibble j, and above them those of nibble j + 4.
fn joinChannels(nibbles: vec4u) -> vec4u {
  let evenBytes = ((nibbles.xz & vec2u(0x0f0f0f0fu)) << vec2u(4u)) | (nibbles.yw & vec2u(0x0f0f0f0fu));
  let oddBytes = (nibbles.xz & vec2u(0xf0f0f0f0u)) | ((nibbles.yw >> vec2u(4u)) & vec2u(0x0f0f0f0fu));
  let high = vec2u(evenBytes.x, oddBytes.x);
  let low = vec2u(evenBytes.y, oddBytes.y);
  return vec4u(
    ((high & vec2u(0x00ff00ffu)) << vec2u(8u)) | (low & vec2u(0x00ff00ffu)),
    (high & vec2u(0xff00ff00u)) | ((low >> vec2u(8u)) & vec2u(0x00ff00ffu)));
}

fn storeCell(column: Column, cell: i32, levels: u32, solid: u32, closed: array<vec3u, 2>) {
  let bit = u32(cell);
  var texel = (levels & 0xffffu) | (((solid >> bit) & 1u) * FLOOD_SOLID);
  if HAS_BARRIERS {
    let pairs = ((closed[0] >> vec3u(bit)) & vec3u(1u)) | (((closed[1] >> vec3u(bit)) & vec3u(1u)) << vec3u(1u));
    texel |= dot(pairs, vec3u(1u, 4u, 16u)) << FLOOD_CLOSED_SHIFT;
  }
  if (cell >= column.first) & (cell < column.end) {
    textureStore(light, columnTexel(column, cell), vec4u(texel));
  }
}

@compute @workgroup_size(64)
fn unpackBrick(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnAt(bricks[range.firstRecord + group.x].origin, lane & 7u, lane >> 3u);
  let word = wordAt(range.firstSlot + group.x, lane & 7u, lane >> 3u);
  var nibbles = transposeNibbles(levelPlanes(word));
  let solid = masks[word].solid;
  let closed = barriers[word].closed;
  var cell = 0;
  loop {
    let levels = joinChannels(nibbles[0]);
    storeCell(column, cell, levels.x, solid, closed);
    storeCell(column, cell + 4, levels.y, solid, closed);
    storeCell(column, cell + 8, levels.z, solid, closed);
    storeCell(column, cell + 12, levels.w, solid, closed);
    storeCell(column, cell + 16, levels.x >> 16u, solid, closed);
    storeCell(column, cell + 20, levels.y >> 16u, solid, closed);
    storeCell(column, cell + 24, levels.z >> 16u, solid, closed);
    storeCell(column, cell + 28, levels.w >> 16u, solid, closed);
    // Rotating is cheaper than indexing with a variable.
    nibbles = array(nibbles[1], nibbles[2], nibbles[3], nibbles[0]);
    continuing {
      cell++;
      break if cell == 4;
    }
  }
}

@compute @workgroup_size(64)
fn fillBrick(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnAt(bricks[range.firstRecord + group.x].origin, lane & 7u, lane >> 3u);
  let texel = vec4u(bricks[range.firstRecord + group.x].texel);
  for (var cell = column.first; cell < column.end; cell++) {
    textureStore(light, columnTexel(column, cell), texel);
  }
}
