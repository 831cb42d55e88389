// Turns the cascades' octants into one light and one heading for each cell, walls included.

import package::core::color::luminance;
import package::lights2d::bounce_grid::{bounced, cells, grid, headingOf, indexOf, isInGrid, isOpen, octantAt, shadeOf, sums};
import package::lights2d::cell::WALL_DARK_DEPTH;

// In cells: the farthest that a wall looks for open ones.
const DEEPEST_SOAK = 24;
const TURN = 6.2831853;

// The middle of an octant, as a unit vector.
fn octantHeading(octant: i32) -> vec2f {
  let ahead = vec2f(headingOf(octant >> 1u));
  return 0.92388 * ahead + 0.382683 * abs(ahead.yx) * f32(2 * (octant & 1) - 1);
}

@compute @workgroup_size(8, 8)
fn sumOctants(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  let index = indexOf(cell);
  var light = shadeOf(cells[index].roof);
  var heading = vec2f();
  var total = 1e-4;
  for (var octant = 0; octant < 8; octant++) {
    let share = octantAt(index, octant) / TURN;
    light += share;
    heading += luminance(share) * octantHeading(octant);
    total += abs(luminance(share));
  }
  sums[index] = array(light.r, light.g, light.b, heading.x / total, heading.y / total);
}

struct CellSum {
  light: vec3f,
  heading: vec2f,
  weight: f32,
}

fn withCell(sum: CellSum, cell: vec2i, weight: f32) -> CellSum {
  let stored = sums[indexOf(cell)];
  return CellSum(
    sum.light + weight * vec3f(stored[0], stored[1], stored[2]),
    sum.heading + weight * vec2f(stored[3], stored[4]),
    sum.weight + weight,
  );
}

// Odd and even rows see the scene through different rays, and a small blur evens that out. It stops at walls.
fn blurred(cell: vec2i) -> CellSum {
  var sum = CellSum();
  for (var tap = 0; tap < 9; tap++) {
    let step = vec2i(tap % 3, tap / 3) - 1;
    if isOpen(cell + step) && (isOpen(cell + vec2i(step.x, 0)) || isOpen(cell + vec2i(0, step.y))) {
      sum = withCell(sum, cell + step, f32((2 - abs(step.x)) * (2 - abs(step.y))));
    }
  }
  return sum;
}

// A wall shows the light in front of it, as deep as it shows a lamp's.
fn soakedIn(cell: vec2i) -> CellSum {
  let deepest = min(i32(ceil(WALL_DARK_DEPTH / grid.tilesPerCell)), DEEPEST_SOAK);
  var sum = CellSum();
  var depth = WALL_DARK_DEPTH;
  for (var tap = 0; tap < 9; tap++) {
    let step = vec2i(tap % 3, tap / 3) - 1;
    for (var steps = 1; steps <= deepest; steps++) {
      if isOpen(cell + steps * step) {
        let way = (f32(steps) - 0.5) * length(vec2f(step));
        sum = withCell(sum, cell + steps * step, 1.0 / (way * way));
        depth = min(depth, way * min(grid.tilesPerCell, 1.0));
        break;
      }
    }
  }
  let lit = 1.0 - smoothstep(0.0, WALL_DARK_DEPTH, depth);
  let weight = max(sum.weight, 1e-9);
  return CellSum(mix(shadeOf(cells[indexOf(cell)].roof), sum.light / weight, lit), lit * sum.heading / weight, 1.0);
}

@compute @workgroup_size(8, 8)
fn finishCells(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  var sum = CellSum();
  if isOpen(cell) {
    sum = blurred(cell);
  } else {
    sum = soakedIn(cell);
  }
  let heading = pack2x16snorm(sum.heading / sum.weight) & ~1u;
  textureStore(bounced, cell, vec4u(bitcast<vec3u>(sum.light / sum.weight), heading | u32(!isOpen(cell))));
}
