// Reads a GroundMap, which stands in for the flood outside its window. src/engines/placement.ts says what `place` holds.

// As in src/world/column-heights.ts.
const BOTTOMLESS = -1000001024;
// In cells: how far the sky's light is followed in under a roof.
const GROUND_REACH = 8;

struct GroundCell {
  isUnderSky: bool,
  isOpen: bool,
}

fn groundCell(ground: texture_2d<u32>, place: mat4x4f, cell: vec3i) -> GroundCell {
  let known = vec4i(place[2]);
  let size = vec2i(place[3].zw);
  let shifted = cell.xz - vec2i(place[3].xy);
  let column = select(shifted, shifted - size, shifted >= size);
  let pair = textureLoad(ground, vec2i(column.x >> 1u, column.y), 0);
  let words = select(pair.xy, pair.zw, (column.x & 1) != 0);
  let depth = i32(words.x) + BOTTOMLESS - i32(place[1].y) - 1 - cell.y;
  let isUnderSky = depth < 0 || any(cell.xz < known.xy) || any(cell.xz >= known.zw);
  return GroundCell(isUnderSky, isUnderSky || (depth < 32 && ((words.y >> u32(depth & 31)) & 1u) != 0u));
}

// The level that comes straight in along x or z. It walks only through open cells, so it is never more than the flood's.
fn groundSkyLevel(ground: texture_2d<u32>, place: mat4x4f, cell: vec3i) -> f32 {
  var level = 0;
  var heading = vec3i(1, 0, 0);
  var turns = 0;
  var steps = 0;
  loop {
    let found = groundCell(ground, place, cell + steps * heading);
    level = max(level, select(0, 15 - steps, found.isUnderSky));
    let isOver = found.isUnderSky || !found.isOpen || steps == GROUND_REACH;
    if isOver {
      turns = select(turns + 1, 4, steps == 0);
      heading = vec3i(-heading.z, 0, heading.x);
      steps = 0;
    }
    steps++;
    continuing {
      break if turns == 4;
    }
  }
  return f32(level);
}
