// Turns the cascades' octants into one light and one heading for each cell, walls included.

import package::core::color::luminance;
import package::lights2d::bounce_grid::{bounced, cells, grid, headingOf, indexOf, isInGrid, isOpen, joins, octantAt, radianceOf, shadeOf, sums};
import package::lights2d::cell::{peakOf, SOLID, WALL_DARK_DEPTH};

// In cells: the farthest that a wall looks for open ones.
const DEEPEST_SOAK = 24;
// In cells: how far the blur and the first step of a ray carry a glow.
const GLOW_REACH = 2;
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
    if joins(cell, step) {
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

fn brightestGlowAround(cell: vec2i) -> f32 {
  var brightest = 0.0;
  for (var y = -GLOW_REACH; y <= GLOW_REACH; y++) {
    for (var x = -GLOW_REACH; x <= GLOW_REACH; x++) {
      let other = cell + vec2i(x, y);
      if isInGrid(other) && cells[indexOf(other)].glow != 0u {
        brightest = max(brightest, peakOf(radianceOf(cells[indexOf(other)])));
      }
    }
  }
  return brightest;
}

// What glows takes only as much of the gathered light as exceeds the glows around it. So it shows its own among others,
// and a faint one is still no dark hole in a lit room.
fn lightOnGlow(cell: vec2i, light: vec3f, brightest: f32) -> vec3f {
  let gathered = max(light - shadeOf(cells[indexOf(cell)].roof), vec3f());
  return light - gathered * saturate(brightest / max(peakOf(gathered), 1e-9));
}

// 1 where a cell and all its neighbours are open and filled with glow, so that even its dark texels belong to what glows.
// The faint rim of a halo is left out, or it would be a dark ring.
fn amidGlow(cell: vec2i, brightest: f32) -> f32 {
  var least = smoothstep(0.25, 0.5, peakOf(radianceOf(cells[indexOf(cell)])) / max(brightest, 1e-9));
  for (var tap = 0; tap < 9 && least > 0.0; tap++) {
    let other = cells[indexOf(clamp(cell + vec2i(tap % 3, tap / 3) - 1, vec2i(), grid.size - 1))];
    least = min(least, select(0.0, other.cover, other.glow != 0u && (other.look & SOLID) == 0u));
  }
  return least;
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
  let light = sum.light / sum.weight;
  let heading = (pack2x16snorm(sum.heading / sum.weight) & ~1u) | u32(!isOpen(cell));
  let brightest = brightestGlowAround(cell);
  let onGlow = lightOnGlow(cell, light, brightest);
  textureStore(bounced, cell, 0, vec4u(bitcast<vec3u>(mix(light, onGlow, amidGlow(cell, brightest))), heading));
  textureStore(bounced, cell, 1, vec4u(bitcast<vec3u>(onGlow), heading));
}
