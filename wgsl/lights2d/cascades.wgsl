// Holographic radiance cascades (Freeman, Sannikov and Margel, 2025), over a grid of cells.
//
// Each of four quadrants looks along one axis, u, with v across it. Level n has a plane of probes every 2ⁿ cells along u.
// A probe has 2ⁿ + 1 rays to the next plane, and the 2ⁿ cones between them. Long rays are joined from short ones, and
// cones are then merged from the top level down. Planes are fixed in the map, so panning the view changes nothing.

import package::core::color::{luminance, srgbToLinear};
import package::lights2d::cell::{cellColor, FILTER, filterDensity, packGlow, SOLID, unpackGlow, WALL_DARK_DEPTH};
import package::lights2d::scene::Area2D;

struct BounceGrid {
  size: vec2i,
  // The map's own number for cell (0, 0), less a multiple of the top level's spacing.
  first: vec2i,
  // In cells: sources fade out towards the border of this box, so that none pops in.
  fadeLow: vec2f,
  fadeHigh: vec2f,
  fadeWidth: f32,
  tilesPerCell: f32,
  topLevel: u32,
  // As in `Surface2D`.
  glowEncoding: u32,
  // Where the grid's corner lies in the picture of glowing sprites, and the step of one cell along x there.
  glowCorner: vec2f,
  glowStep: vec2f,
}

struct CascadeLevel {
  level: u32,
  // For each quadrant: where the rays of the level below, of this one and of the one above start.
  raysBelow: vec4i,
  rays: vec4i,
  raysAbove: vec4i,
  cones: vec4i,
  conesAbove: vec4i,
}

struct BounceCell {
  // As for a tile.
  look: u32,
  glow: u32,
  // One more than the index of the area that roofs it, or 0.
  roof: u32,
  // How much of an open cell its glow covers.
  cover: f32,
}

struct Ray2D {
  radiance: vec3f,
  passed: vec3f,
}

// Levels up to this are traced through the cells. Joining bends a ray, which shows while it is short.
const LAST_TRACED_LEVEL = 2u;
// Half the integral of the cosine over an octant, by its angle: for one next to a face's normal, and one next to the face.
const STEEP_SHARE = 0.450158;
const SHALLOW_SHARE = 0.186462;
// In cells: the farthest that a wall looks for open ones.
const DEEPEST_SOAK = 24;
// How much of half a cone follows the ray on its inner side, at level 0 and above it. The paper takes the outer one only,
// which makes every source look a cell narrower and gives a small one spokes. These shares were fitted to halve both.
const OCTANT_INNER_SHARE = 0.5;
const CONE_INNER_SHARE = 0.17;
const TURN = 6.2831853;
// A cell takes the square of this many samples of glowing sprites.
const GLOW_SAMPLES = 4;
// A sprite counts as covering what is behind it where its glow is at least this.
const COVERING_GLOW = 0.03;

@group(0) @binding(0) var<uniform> grid: BounceGrid;
@group(0) @binding(1) var<uniform> cascade: CascadeLevel;
@group(0) @binding(2) var<storage, read_write> cells: array<BounceCell>;
@group(0) @binding(3) var<storage, read> roofs: array<Area2D>;
// The angle of cone i of level n, at 2ⁿ + i.
@group(0) @binding(4) var<storage, read> angles: array<f32>;
// Six half floats each.
@group(0) @binding(5) var<storage, read_write> rays: array<array<u32, 3>>;
// Radiance times angle.
@group(0) @binding(6) var<storage, read_write> cones: array<array<f32, 3>>;
// The same for eight directions a cell: two for each quadrant.
@group(0) @binding(7) var<storage, read_write> octants: array<array<f32, 3>>;
// For each open cell and quadrant, the radiance of the wall that one step leads into.
@group(0) @binding(8) var<storage, read_write> faces: array<array<f32, 3>>;
// Light, and where it comes from, for each cell.
@group(0) @binding(9) var<storage, read_write> sums: array<array<f32, 5>>;
@group(0) @binding(10) var lampLight: texture_2d<f32>;
@group(0) @binding(11) var glow: texture_2d<f32>;
@group(0) @binding(12) var bounced: texture_storage_2d<rgba32uint, write>;

fn toVector(stored: array<f32, 3>) -> vec3f {
  return vec3f(stored[0], stored[1], stored[2]);
}

fn toStored(value: vec3f) -> array<f32, 3> {
  return array(value.r, value.g, value.b);
}

fn isInGrid(cell: vec2i) -> bool {
  return all(vec2u(cell) < vec2u(grid.size));
}

fn indexOf(cell: vec2i) -> i32 {
  return cell.x + grid.size.x * cell.y;
}

fn isOpen(cell: vec2i) -> bool {
  return isInGrid(cell) && (cells[indexOf(cell)].look & SOLID) == 0u;
}

// Quadrants look along +x, -x, +y and -y.
fn headingOf(quadrant: i32) -> vec2i {
  return select(vec2i(1, 0), vec2i(0, 1), quadrant >= 2) * (1 - 2 * (quadrant & 1));
}

fn extentOf(quadrant: i32) -> vec2i {
  return select(grid.size, grid.size.yx, quadrant >= 2);
}

fn cellOf(quadrant: i32, probe: vec2i) -> vec2i {
  let u = select(probe.x, extentOf(quadrant).x - 1 - probe.x, (quadrant & 1) == 1);
  return select(vec2i(u, probe.y), vec2i(probe.y, u), quadrant >= 2);
}

// Planes lie where u plus this is a multiple of their spacing.
fn phaseOf(quadrant: i32) -> i32 {
  let first = select(grid.first.x, grid.first.y, quadrant >= 2);
  return select(first, 1 - first - extentOf(quadrant).x, (quadrant & 1) == 1);
}

// A thread's probe, and which of the `count` things of that probe it has.
fn probeOf(thread: vec3u, count: i32) -> vec3i {
  let spacing = 1 << cascade.level;
  let plane = i32(thread.y) / count;
  return vec3i(plane * spacing + (-phaseOf(i32(thread.z)) & (spacing - 1)), i32(thread.x), i32(thread.y) - plane * count);
}

fn fadeAt(cell: vec2i) -> f32 {
  let room = min(vec2f(cell) + 0.5 - grid.fadeLow, grid.fadeHigh - vec2f(cell) - 0.5);
  return smoothstep(0.0, 1.0, min(room.x, room.y) / grid.fadeWidth);
}

fn shadeOf(roof: u32) -> vec3f {
  return select(vec3f(), roofs[max(roof, 1u) - 1u].shade, roof != 0u);
}

// A solid cell glows too, since a sprite may be drawn over its own occluder.
@compute @workgroup_size(8, 8)
fn addGlowingSprites(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  var sum = vec4f();
  for (var tap = 0; tap < GLOW_SAMPLES * GLOW_SAMPLES; tap++) {
    let at = vec2f(cell) + (vec2f(vec2i(tap % GLOW_SAMPLES, tap / GLOW_SAMPLES)) + 0.5) / f32(GLOW_SAMPLES);
    let texel = vec2i(floor(grid.glowCorner + at.x * grid.glowStep + at.y * vec2f(-grid.glowStep.y, grid.glowStep.x)));
    if all(vec2u(texel) < textureDimensions(glow)) {
      let stored = max(textureLoad(glow, texel, 0).rgb, vec3f());
      let color = select(stored, srgbToLinear(stored), grid.glowEncoding == 2u);
      sum += vec4f(color, saturate(max(color.r, max(color.g, color.b)) / COVERING_GLOW));
    }
  }
  let mean = sum / f32(GLOW_SAMPLES * GLOW_SAMPLES);
  let index = indexOf(cell);
  if mean.a > 0.0 {
    cells[index].glow = packGlow(unpackGlow(cells[index].glow) + mean.rgb);
    cells[index].cover = max(cells[index].cover, mean.a);
  }
}

fn octantAt(index: i32, octant: i32) -> vec3f {
  return toVector(octants[8 * index + octant]);
}

// A wall gives off its glow, and its colour times the lamps' light and what the last pass gathered in front of it.
@compute @workgroup_size(8, 8)
fn reflectLight(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isOpen(cell) {
    return;
  }
  let index = indexOf(cell);
  for (var quadrant = 0; quadrant < 4; quadrant++) {
    let wall = cell + headingOf(quadrant);
    if !isInGrid(wall) || isOpen(wall) {
      continue;
    }
    let away = 2 * (quadrant ^ 1);
    let aside = 2 * (~quadrant & 2) + (quadrant & 1);
    let gathered = STEEP_SHARE * (octantAt(index, away) + octantAt(index, away + 1))
      + SHALLOW_SHARE * (octantAt(index, aside) + octantAt(index, aside + 2));
    let received = textureLoad(lampLight, cell, 0).rgb + max(gathered, vec3f());
    let solid = cells[indexOf(wall)];
    faces[4 * index + quadrant] = toStored(fadeAt(wall) * (unpackGlow(solid.glow) + cellColor(solid.look) * received));
  }
}

// Steps through the sides of cells, never their corners. At a corner, `favour` says which way around it to go.
fn traceRay(quadrant: i32, start: vec2i, way: vec2i, favour: i32) -> Ray2D {
  let sideways = select(2, 0, quadrant >= 2) + i32(way.y < 0);
  let steps = way.x + abs(way.y);
  let stride = length(vec2f(way)) / f32(steps) * grid.tilesPerCell;
  var ray = Ray2D(vec3f(), vec3f(1.0));
  var cell = start;
  var roof = cells[indexOf(cell)].roof;
  var lead = way.x - abs(way.y) + favour;
  for (var taken = 0; taken < steps; taken++) {
    let heading = select(sideways, quadrant, lead > 0);
    lead += select(2 * way.x, -2 * abs(way.y), lead > 0);
    let next = cell + headingOf(heading);
    if !isInGrid(next) {
      break;
    }
    let entered = cells[indexOf(next)];
    if (entered.look & SOLID) != 0u {
      return Ray2D(ray.radiance + ray.passed * toVector(faces[4 * indexOf(cell) + heading]), vec3f());
    }
    // Along a ray these changes add up to the daylight where it ends, less that where it began.
    if entered.roof != roof {
      ray.radiance += ray.passed * (shadeOf(entered.roof) - shadeOf(roof));
      roof = entered.roof;
    }
    if entered.cover > 0.0 {
      ray.radiance += ray.passed * unpackGlow(entered.glow) * fadeAt(next);
      ray.passed *= 1.0 - entered.cover;
    }
    if (entered.look & FILTER) != 0u {
      ray.passed *= exp2(filterDensity(entered.look) * stride);
    }
    cell = next;
  }
  return ray;
}

// Level 0 has a third ray, straight ahead.
fn raysOf(level: u32) -> i32 {
  return max((1 << level) + 1, 3);
}

fn rayIndex(start: i32, level: u32, height: i32, probe: vec2i, ray: i32) -> i32 {
  return start + ((probe.x >> level) * raysOf(level) + ray) * height + probe.y;
}

fn coneIndex(start: i32, level: u32, height: i32, probe: vec2i, cone: i32) -> i32 {
  return start + (((probe.x >> level) << level) + cone) * height + probe.y;
}

// Beyond the grid there is nothing.
fn rayAt(start: i32, level: u32, extent: vec2i, probe: vec2i, ray: i32) -> Ray2D {
  let isInside = all(vec2u(probe) < vec2u(extent));
  let words = rays[select(0, rayIndex(start, level, extent.y, probe, ray), isInside)];
  let middle = unpack2x16float(words[1]);
  return Ray2D(
    select(vec3f(), vec3f(unpack2x16float(words[0]), middle.x), isInside),
    select(vec3f(1.0), vec3f(middle.y, unpack2x16float(words[2])), isInside),
  );
}

fn coneAbove(quadrant: i32, extent: vec2i, probe: vec2i, cone: i32) -> vec3f {
  let isInside = all(vec2u(probe) < vec2u(extent)) && cascade.level < grid.topLevel;
  let index = coneIndex(cascade.conesAbove[quadrant], cascade.level + 1u, extent.y, probe, cone);
  return select(vec3f(), toVector(cones[select(0, index, isInside)]), isInside);
}

fn storeMeanRay(quadrant: i32, probe: vec3i, a: Ray2D, b: Ray2D) {
  let radiance = min(0.5 * (a.radiance + b.radiance), vec3f(65504.0));
  let passed = 0.5 * (a.passed + b.passed);
  rays[rayIndex(cascade.rays[quadrant], cascade.level, extentOf(quadrant).y, probe.xy, probe.z)] =
    array(pack2x16float(radiance.rg), pack2x16float(vec2f(radiance.b, passed.r)), pack2x16float(passed.gb));
}

@compute @workgroup_size(16, 4)
fn traceRays(@builtin(global_invocation_id) thread: vec3u) {
  let quadrant = i32(thread.z);
  let spacing = 1 << cascade.level;
  let probe = probeOf(thread, raysOf(cascade.level));
  if any(probe.xy >= extentOf(quadrant)) {
    return;
  }
  let cell = cellOf(quadrant, probe.xy);
  let way = vec2i(spacing, select(2 * probe.z - spacing, 0, probe.z > spacing));
  var first = Ray2D();
  var second = Ray2D();
  if isOpen(cell) {
    first = traceRay(quadrant, cell, way, 0);
    second = first;
    // Only a diagonal meets corners.
    if abs(way.y) == way.x {
      second = traceRay(quadrant, cell, way, 1);
    }
  }
  storeMeanRay(quadrant, probe, first, second);
}

fn joinedRay(quadrant: i32, probe: vec2i, first: i32, second: i32) -> Ray2D {
  let level = cascade.level - 1u;
  let start = cascade.raysBelow[quadrant];
  let near = rayAt(start, level, extentOf(quadrant), probe, first);
  let far = rayAt(start, level, extentOf(quadrant), probe + vec2i(1 << level, 2 * first - (1 << level)), second);
  return Ray2D(near.radiance + near.passed * far.radiance, near.passed * far.passed);
}

// A ray between two directions of the level below is the mean of the two ways of taking one after the other.
@compute @workgroup_size(16, 4)
fn joinRays(@builtin(global_invocation_id) thread: vec3u) {
  let quadrant = i32(thread.z);
  let probe = probeOf(thread, (1 << cascade.level) + 1);
  if any(probe.xy >= extentOf(quadrant)) {
    return;
  }
  let low = probe.z >> 1u;
  let high = (probe.z + 1) >> 1u;
  let first = joinedRay(quadrant, probe.xy, low, high);
  var second = first;
  if low != high {
    second = joinedRay(quadrant, probe.xy, high, low);
  }
  storeMeanRay(quadrant, probe, first, second);
}

// A ray from a probe to the next plane of the level above.
struct Leg {
  ray: Ray2D,
  end: vec2i,
}

// Whether a probe lies on a plane of the level above as well.
fn isShared(quadrant: i32, probe: vec2i) -> bool {
  return ((probe.x + phaseOf(quadrant)) & (1 << cascade.level)) == 0 && cascade.level < grid.topLevel;
}

// It goes `aside` across for each spacing of this level.
fn legOf(quadrant: i32, probe: vec2i, aside: i32) -> Leg {
  let up = u32(isShared(quadrant, probe));
  let way = vec2i(1 << cascade.level, aside) * (1 << up);
  let number = select((way.x + way.y) >> 1u, 2, all(way == vec2i(1, 0)));
  let start = select(cascade.rays, cascade.raysAbove, up == 1u)[quadrant];
  return Leg(rayAt(start, cascade.level + up, extentOf(quadrant), probe, number), probe + way);
}

fn along(quadrant: i32, leg: Leg, cone: i32) -> vec3f {
  let beyond = coneAbove(quadrant, extentOf(quadrant), leg.end, cone);
  return angles[(2 << cascade.level) + cone] * leg.ray.radiance + leg.ray.passed * beyond;
}

// Half of a cone is a cone of the level above, seen along two legs. A shared probe takes the mean with its own there.
fn halfCone(quadrant: i32, probe: vec2i, cone: i32, outer: Leg, inner: Leg, innerShare: f32) -> vec3f {
  let far = mix(along(quadrant, outer, cone), along(quadrant, inner, cone), innerShare);
  return select(far, 0.5 * (far + coneAbove(quadrant, extentOf(quadrant), probe, cone)), isShared(quadrant, probe));
}

@compute @workgroup_size(16, 4)
fn mergeCones(@builtin(global_invocation_id) thread: vec3u) {
  let quadrant = i32(thread.z);
  let probe = probeOf(thread, 1 << cascade.level);
  let extent = extentOf(quadrant);
  if any(probe.xy >= extent) {
    return;
  }
  let aside = 2 * probe.z - (1 << cascade.level);
  let low = legOf(quadrant, probe.xy, aside);
  let high = legOf(quadrant, probe.xy, aside + 2);
  let cone = halfCone(quadrant, probe.xy, 2 * probe.z, low, high, CONE_INNER_SHARE)
    + halfCone(quadrant, probe.xy, 2 * probe.z + 1, high, low, CONE_INNER_SHARE);
  cones[coneIndex(cascade.cones[quadrant], cascade.level, extent.y, probe.xy, probe.z)] = toStored(cone);
}

// Level 0, whose halves are kept apart. Their inner leg runs straight ahead.
@compute @workgroup_size(16, 4)
fn mergeOctants(@builtin(global_invocation_id) thread: vec3u) {
  let quadrant = i32(thread.z);
  let probe = probeOf(thread, 2);
  if any(probe.xy >= extentOf(quadrant)) {
    return;
  }
  let diagonal = legOf(quadrant, probe.xy, 2 * probe.z - 1);
  let octant = halfCone(quadrant, probe.xy, probe.z, diagonal, legOf(quadrant, probe.xy, 0), OCTANT_INNER_SHARE);
  octants[8 * indexOf(cellOf(quadrant, probe.xy)) + 2 * quadrant + probe.z] = toStored(octant);
}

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
