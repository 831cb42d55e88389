// Writes finished bricks to the light texture.

import package::flood::bricks::{barriers, bricks, Column, columnAt, columnTexel, HAS_BARRIERS, masks, range, transposeNibbles, wordAt};
import package::flood::planes::{planeStart, reachedIn, reachedOut};
import package::flood::texel::{FLOOD_CLOSED_SHIFT, FLOOD_SOLID};

@group(3) @binding(0) var light: texture_storage_3d<r32uint, write>;

struct CellFlags {
  solid: u32,
  negative: vec3u,
  positive: vec3u,
}

fn evenPlane(planeLevel: u32, word: u32) -> vec4u {
  return reachedIn[planeStart(planeLevel) + word];
}

fn oddPlanes(planeLevel: u32, word: u32) -> vec4u {
  return reachedOut[planeStart(planeLevel) + word] ^ reachedOut[planeStart(planeLevel + 2u) + word];
}

// The planes are nested, so bit b of a cell's level flips at every multiple of 2^b that the cell reaches.
fn levelPlanes(word: u32) -> array<vec4u, 4> {
  let eights = evenPlane(8u, word);
  let fours = eights ^ evenPlane(4u, word) ^ evenPlane(12u, word);
  let twos = fours ^ evenPlane(2u, word) ^ evenPlane(6u, word) ^ evenPlane(10u, word) ^ evenPlane(14u, word);
  let ones = twos ^ oddPlanes(1u, word) ^ oddPlanes(5u, word) ^ oddPlanes(9u, word) ^ oddPlanes(13u, word);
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

fn storeCell(column: Column, cell: i32, levels: u32, flags: CellFlags) {
  let bit = u32(cell);
  var texel = (levels & 0xffffu) | (((flags.solid >> bit) & 1u) * FLOOD_SOLID);
  if HAS_BARRIERS {
    let pairs = ((flags.negative >> vec3u(bit)) & vec3u(1u)) | (((flags.positive >> vec3u(bit)) & vec3u(1u)) << vec3u(1u));
    texel |= (pairs.x | (pairs.y << 2u) | (pairs.z << 4u)) << FLOOD_CLOSED_SHIFT;
  }
  if cell >= column.first && cell < column.end {
    textureStore(light, columnTexel(column, cell), vec4u(texel));
  }
}

@compute @workgroup_size(64)
fn unpackBrick(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnAt(bricks[range.firstRecord + group.x].origin, lane & 7u, lane >> 3u);
  let word = wordAt(range.firstSlot + group.x, lane & 7u, lane >> 3u);
  var nibbles = transposeNibbles(levelPlanes(word));
  var flags = CellFlags(masks[word].solid, vec3u(), vec3u());
  if HAS_BARRIERS {
    let closed = barriers[word].closed;
    flags.negative = vec3u(closed[0], closed[2], closed[4]);
    flags.positive = vec3u(closed[1], closed[3], closed[5]);
  }
  var cell = 0;
  loop {
    let levels = joinChannels(nibbles[0]);
    storeCell(column, cell, levels.x, flags);
    storeCell(column, cell + 4, levels.y, flags);
    storeCell(column, cell + 8, levels.z, flags);
    storeCell(column, cell + 12, levels.w, flags);
    storeCell(column, cell + 16, levels.x >> 16u, flags);
    storeCell(column, cell + 20, levels.y >> 16u, flags);
    storeCell(column, cell + 24, levels.z >> 16u, flags);
    storeCell(column, cell + 28, levels.w >> 16u, flags);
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
