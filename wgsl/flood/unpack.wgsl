// Writes finished bricks to the light texture.

@group(2) @binding(0) var light: texture_storage_3d<r32uint, write>;

struct CellFlags {
  solid: u32,
  negative: vec3u,
  positive: vec3u,
}

// The planes are nested, so bit b of a cell's level flips at every multiple of 2^b that the cell reaches.
fn levelPlanes(word: u32) -> array<vec4u, 4> {
  let eights = reachedIn[planeStart(8u) + word];
  let fours = eights ^ reachedIn[planeStart(4u) + word] ^ reachedIn[planeStart(12u) + word];
  var twos = fours;
  for (var even = 2u; even < 16u; even += 4u) {
    twos ^= reachedIn[planeStart(even) + word];
  }
  var ones = twos;
  for (var odd = 1u; odd < 16u; odd += 2u) {
    ones ^= reachedOut[planeStart(odd) + word];
  }
  return array(ones, twos, fours, eights);
}

fn storeCell(column: Column, cell: i32, nibbles: vec4u, flags: CellFlags) {
  let bit = u32(cell);
  let levels = ((nibbles >> vec4u(bit & ~3u)) & vec4u(15u)) << vec4u(12u, 8u, 4u, 0u);
  var texel = levels.x | levels.y | levels.z | levels.w | (((flags.solid >> bit) & 1u) * FLOOD_SOLID);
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
  let column = columnOf(group, lane);
  let word = wordOf(group, lane);
  let nibbles = transposeNibbles(levelPlanes(word));
  var flags = CellFlags(masks[word].solid, vec3u(), vec3u());
  if HAS_BARRIERS {
    let closed = barriers[word].closed;
    flags.negative = vec3u(closed[0], closed[2], closed[4]);
    flags.positive = vec3u(closed[1], closed[3], closed[5]);
  }
  for (var cell = column.first & ~3; cell < column.end; cell += 4) {
    storeCell(column, cell, nibbles[0], flags);
    storeCell(column, cell + 1, nibbles[1], flags);
    storeCell(column, cell + 2, nibbles[2], flags);
    storeCell(column, cell + 3, nibbles[3], flags);
  }
}

@compute @workgroup_size(64)
fn fillBrick(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let column = columnOf(group, lane);
  let texel = vec4u(bricks[range.firstRecord + group.x].texel);
  for (var cell = column.first; cell < column.end; cell++) {
    textureStore(light, columnTexel(column, cell), texel);
  }
}
