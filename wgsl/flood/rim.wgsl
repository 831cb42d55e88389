// Turns the stored light of a finished brick back into planes, so that it flows into the bricks being relit.

import package::flood::bricks::{barriers, bricks, cellsEqualTo, Column, columnAt, columnTexel, endsOf, range, storeRowEnds, transposeNibbles, withClosedFaces, wordAt};
import package::flood::planes::{loadPlane, rowAt, storePlane};
import package::flood::texel::floodLevels;

@group(3) @binding(0) var storedLight: texture_3d<u32>;

fn loadCell(column: Column, cell: i32, closed: ptr<function, array<vec3u, 2>>) -> vec4u {
  let texel = select(0u, textureLoad(storedLight, columnTexel(column, cell), 0).x, cell >= column.first && cell < column.end);
  *closed = withClosedFaces(*closed, texel, u32(cell));
  return floodLevels(texel) << vec4u(u32(cell & ~3));
}

@compute @workgroup_size(64)
fn loadRim(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnAt(bricks[range.firstRecord + group.x].origin, lane & 7u, lane >> 3u);
  let word = wordAt(range.firstSlot + group.x, lane & 7u, lane >> 3u);

  var nibbles = array<vec4u, 4>();
  var closed = array<vec3u, 2>();
  for (var cell = column.first & ~3; cell < column.end; cell += 4) {
    nibbles[0] |= loadCell(column, cell, &closed);
    nibbles[1] |= loadCell(column, cell + 1, &closed);
    nibbles[2] |= loadCell(column, cell + 2, &closed);
    nibbles[3] |= loadCell(column, cell + 3, &closed);
  }
  barriers[word].closed = closed;

  let bits = transposeNibbles(nibbles);
  var reached = vec4u();
  // Two levels a turn take a GPU fewer registers than one.
  for (var odd = 15u; odd > 1u; odd -= 2u) {
    reached |= cellsEqualTo(bits, odd);
    storePlane(odd, word, reached);
    reached |= cellsEqualTo(bits, odd - 1u);
    storePlane(odd - 1u, word, reached);
  }
}

// A thread for each row and each level from 2 to 15.
@compute @workgroup_size(8, 14)
fn gatherRowEnds(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let slot = range.firstSlot + group.x;
  let planeLevel = thread.y + 2u;
  var ends = vec2u();
  for (var x = 0u; x < 8u; x++) {
    ends |= endsOf(loadPlane(planeLevel, wordAt(slot, x, thread.x)), x);
  }
  storeRowEnds(rowAt(planeLevel, slot, thread.x), ends);
}
