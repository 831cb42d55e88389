// Holographic radiance cascades (Freeman, Sannikov and Margel, 2025), over a grid of cells.
//
// Each of four quadrants looks along one axis, u, with v across it. Level n has a plane of probes every 2ⁿ cells along u.
// A probe has 2ⁿ + 1 rays to the next plane, and the 2ⁿ cones between them. Long rays are joined from short ones, and
// cones are then merged from the top level down. Planes are fixed in the map, so panning the view changes nothing.

import package::lights2d::bounce_finish::{finishCells, sumOctants};
import package::lights2d::bounce_grid::{angles, cascade, cells, cones, faces, grid, headingOf, indexOf, isInGrid, isOpen, octants, rays, shadeOf, toStored, toVector};
import package::lights2d::bounce_sources::{addGlowingSprites, measureSprites, reflectLight};
import package::lights2d::cell::{FILTER, filterDensity, SOLID};

struct Ray2D {
  radiance: vec3f,
  passed: vec3f,
}

// Levels up to this are traced through the cells. Joining bends a ray, which shows while it is short.
const LAST_TRACED_LEVEL = 2u;
// How much of half a cone follows the ray on its inner side, at level 0 and above it. The paper takes the outer one only,
// which makes every source look a cell narrower and gives a small one spokes. These shares were fitted to halve both.
const OCTANT_INNER_SHARE = 0.5;
const CONE_INNER_SHARE = 0.17;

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

// Steps through the sides of cells, never their corners. At a corner, `favour` says which way around it to go.
fn traceRay(quadrant: i32, start: vec2i, way: vec2i, favour: i32) -> Ray2D {
  let sideways = select(2, 0, quadrant >= 2) + i32(way.y < 0);
  let steps = way.x + abs(way.y);
  let lengthInColumn = length(vec2f(way)) / f32(way.x);
  var ray = Ray2D(vec3f(), vec3f(1.0));
  var cell = start;
  var roof = cells[indexOf(cell)].roof;
  var lead = way.x - abs(way.y) + favour;
  for (var taken = 0; taken < steps; taken++) {
    let heading = select(sideways, quadrant, lead > 0);
    lead += select(2 * way.x, -2 * abs(way.y), lead > 0);
    // Where it takes two cells of a column they share its length, or a small source would pulse from column to column.
    let stride = lengthInColumn * select(0.5, 1.0, heading == quadrant && lead > 0);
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
      let passed = select(pow(max(1.0 - entered.cover, 1e-9), stride), 0.0, entered.cover >= 1.0);
      ray.radiance += ray.passed * (1.0 - passed) * toVector(faces[4 * indexOf(cell) + heading]);
      ray.passed *= passed;
    }
    if (entered.look & FILTER) != 0u {
      ray.passed *= exp2(filterDensity(entered.look) * stride * grid.tilesPerCell);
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
