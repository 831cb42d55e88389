// How much of a bulb a point sees past walls, filters and occluders. Only what lies between the two is visited.

import package::lights2d::beam::{beamBetween, rowsOf, spanIn, Swath};
import package::lights2d::cell::{FILTER, filterDensity, SIDES, WALL_DARK_DEPTH, WALL_LIT_DEPTH};
import package::lights2d::scene::{cellAt, cellIndex, CROWDS, edges, edgeStarts, FILTERS, has, inTiles, OCCLUDERS, scene, tileCells};

// In an occluder's thicknesses: how deep it is fully lit, and where its light has gone.
const OCCLUDER_LIT_DEPTH = 0.3;
const OCCLUDER_DARK_DEPTH = 1.2;
// How many tiles `WALL_DARK_DEPTH` to either side of a point can touch.
const MOST_TILES_BEHIND = 4;

fn wedge(a: vec2f, b: vec2f) -> f32 {
  return a.x * b.y - a.y * b.x;
}

// How far a point lies on the open side of an edge's line. It is exact for an edge along an axis.
fn heightOver(edge: vec4f, point: vec2f) -> f32 {
  let along = edge.zw - edge.xy;
  return wedge(along, edge.xy - point) / (abs(along.x) + abs(along.y));
}

// The share of a bulb that an edge covers as seen from a point: positive if the edge faces the point, else negative.
// Both ends are projected onto the bulb's diameter, which gives the exact penumbra, and the edges of one wall add up
// without gap or overlap.
fn coveredBy(edge: vec4f, point: vec2f, toBulb: vec2f, softness: f32) -> f32 {
  let away = max(length(toBulb), 1e-3);
  let ends = edge - point.xyxy;
  let depths = vec2f(dot(ends.xy, toBulb), dot(ends.zw, toBulb)) / (away * away);
  let sides = (ends.yw * toBulb.x - ends.xz * toBulb.y) / away;
  let held = clamp(depths, vec2f(1e-9), vec2f(1.0));
  let rise = depths.y - depths.x;
  let heldSides = sides + (held - depths) * (sides.y - sides.x) / select(rise, 1.0, abs(rise) < 1e-9);
  // An end behind the point lies off to one side, which rounding must not decide.
  let behind = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), wedge(edge.zw - edge.xy, ends.xy) > 0.0);
  let covered = select(smoothstep(vec2f(-1.0), vec2f(1.0), heldSides / (held * softness)), behind, depths <= vec2f());
  let isBetween = max(depths.x, depths.y) > 0.0 && min(depths.x, depths.y) < 1.0;
  return select(0.0, covered.x - covered.y, isBetween);
}

// The edge for the lowest bit of `sides`.
fn sideOf(tile: vec2i, sides: u32) -> vec4f {
  let side = sides & (0u - sides);
  return vec4f(tile.xyxy) + select(vec4f(), vec4f(1.0), (vec4u(side) & vec4u(6u, 12u, 3u, 6u)) != vec4u());
}

// In tiles, from a point to the nearest edge that the bulb shines on. One that it only grazes counts as far away, and
// upright and level ones as `farther`.
fn depthBehind(point: vec2f, bulb: vec2f, softness: f32, farther: vec2f) -> f32 {
  let first = vec2i(floor(point - WALL_DARK_DEPTH));
  // It is counted, and not compared with a last tile, so that no NaN or huge value can keep the loops going.
  let count = min(vec2i(floor(point + WALL_DARK_DEPTH)) - first + 1, vec2i(MOST_TILES_BEHIND));
  var depth = WALL_DARK_DEPTH;
  for (var row = 0; row < count.y; row++) {
    for (var column = 0; column < count.x; column++) {
      let tile = first + vec2i(column, row);
      for (var sides = cellAt(tile).x & SIDES; sides != 0u; sides &= sides - 1u) {
        let edge = sideOf(tile, sides);
        let gap = distance(point, clamp(point, min(edge.xy, edge.zw), max(edge.xy, edge.zw)));
        depth = min(depth, gap + select(farther.x, farther.y, edge.y == edge.w) + WALL_DARK_DEPTH * saturate(1.0 - heightOver(edge, bulb) / softness));
      }
    }
  }
  return depth;
}

// The nearest edge may be that of a dark cave. So far into a wall, only edges like the one that the light came in by count.
fn litInWall(point: vec2f, bulb: vec2f, softness: f32, buried: f32, level: f32) -> f32 {
  let heading = abs(bulb - point) / max(distance(bulb, point), 1e-3);
  let way = buried / max(mix(heading.x, heading.y, level), 1e-3);
  let farther = WALL_DARK_DEPTH * smoothstep(WALL_DARK_DEPTH, 2.0 * WALL_DARK_DEPTH, way) * vec2f(level, 1.0 - level);
  let depth = max(depthBehind(point, bulb, softness, farther), 0.5 * buried);
  return 1.0 - smoothstep(WALL_LIT_DEPTH, WALL_DARK_DEPTH, depth);
}

// How much of the way from a point to the bulb lies in a tile.
fn lengthIn(tile: vec2i, point: vec2f, toBulb: vec2f) -> f32 {
  let way = select(toBulb, vec2f(1e-9), abs(toBulb) < vec2f(1e-9));
  let low = (vec2f(tile) - point) / way;
  let high = (vec2f(tile + 1) - point) / way;
  let enters = saturate(min(low, high));
  let leaves = saturate(max(low, high));
  return max(min(leaves.x, leaves.y) - max(enters.x, enters.y), 0.0) * length(toBulb);
}

// Lengths are in tiles, and only those of `box` matter. Only edges that face a point hide the bulb from it, so a wall is
// itself lit, to about a tile's depth.
fn throughTiles(box: vec4i, point: vec2f, bulb: vec2f, softness: f32) -> vec3f {
  let beam = beamBetween(point, 0.0, bulb, softness);
  let rows = rowsOf(beam, box);
  var hidden = 0.0;
  // The way from the bulb enters one more wall than it leaves if the point is inside one.
  var inside = 0.0;
  // Of the edges through which the way leaves that wall: how far behind them the point lies, and the share that is level.
  var buried = 0.0;
  var level = 0.0;
  var density = vec3f();
  for (var y = rows.x; y <= rows.y && hidden < 1.0; y++) {
    let span = spanIn(beam, y, box);
    for (var x = span.x; x <= span.y && hidden < 1.0; x++) {
      let tile = vec2i(x, y);
      let look = tileCells[cellIndex(tile)].x;
      for (var sides = look & SIDES; sides != 0u; sides &= sides - 1u) {
        let edge = sideOf(tile, sides);
        let covered = coveredBy(edge, point, bulb - point, softness);
        hidden += max(covered, 0.0);
        inside -= covered;
        buried += min(covered, 0.0) * heightOver(edge, point);
        level -= select(0.0, min(covered, 0.0), edge.y == edge.w);
      }
      if has(FILTERS) && (look & FILTER) != 0u {
        density += filterDensity(look) * lengthIn(tile, point, bulb - point);
      }
    }
  }
  var seen = saturate(1.0 - hidden);
  if seen > 0.0 && inside > 0.5 {
    seen *= litInWall(point, bulb, softness, buried, saturate(level));
  }
  return seen * exp2(density);
}

// Through the squares of `edgeStarts`, wide enough for the edges that stand out of theirs.
fn edgeBeam(start: vec2f, startReach: f32, end: vec2f, endReach: f32) -> Swath {
  let ends = (vec4f(start, end) - scene.edgeCorner.xyxy) / scene.edgeSide;
  return beamBetween(ends.xy, startReach / scene.edgeSide + 0.5, ends.zw, endReach / scene.edgeSide + 0.5);
}

// From a point to an edge, on the way to the bulb.
fn wayTo(edge: vec4f, point: vec2f, toBulb: vec2f) -> f32 {
  let heading = toBulb / max(length(toBulb), 1e-3);
  let ends = edge - point.xyxy;
  let along = edge.zw - edge.xy;
  let depths = vec2f(dot(ends.xy, heading), dot(ends.zw, heading));
  let way = abs(wedge(ends.xy, along)) / max(abs(wedge(heading, along)), 1e-6);
  return clamp(way, min(depths.x, depths.y), max(depths.x, depths.y));
}

// A binary search: the owners in `hosts` ascend.
fn isHost(owner: u32, hosts: vec2u) -> bool {
  var first = hosts.x;
  for (var count = hosts.y - hosts.x; count > 1u; count -= count >> 1u) {
    let middle = first + (count >> 1u);
    first = select(first, middle, edgeStarts[middle] <= owner);
  }
  return edgeStarts[first] == owner;
}

// Which occluders do not shade.
struct Spared {
  // As a lamp has them.
  hosts: vec2u,
  shadowMask: u32,
  // The owners of those under a sprite's feet, or zeros.
  underFeet: vec4u,
}

// Only the squares of `box` matter. Within an occluder the light fades with the way that it has come through it.
fn pastOccluders(box: vec4i, point: vec2f, bulb: vec2f, softness: f32, spared: Spared) -> f32 {
  let hosts = spared.hosts;
  let beam = edgeBeam(point, 0.0, bulb, softness);
  let rows = rowsOf(beam, box);
  var hidden = 0.0;
  var inside = 0.0;
  var faded = 0.0;
  // The first and the last, which are mostly all. No owner is 0.
  let outerHosts = select(vec2u(), vec2u(edgeStarts[hosts.x], edgeStarts[hosts.y - 1u]), hosts.x < hosts.y);
  for (var y = rows.x; y <= rows.y && hidden < 1.0; y++) {
    let span = spanIn(beam, y, box);
    let row = y * scene.edgeSquares.x;
    let end = select(0u, edgeStarts[row + span.y + 1], span.x <= span.y);
    for (var index = edgeStarts[row + span.x]; index < end && hidden < 1.0; index++) {
      let edge = edges[index];
      let isOwn = any(vec2u(edge.owner) == outerHosts) || (has(CROWDS) && hosts.x + 2u < hosts.y && isHost(edge.owner, hosts));
      let isUnderFeet = spared.underFeet.x != 0u && any(vec4u(edge.owner) == spared.underFeet);
      let isSpared = isOwn || isUnderFeet || (edge.mask & spared.shadowMask) == 0u;
      let covered = select(coveredBy(edge.ends, point, bulb - point, softness), 0.0, isSpared);
      hidden += max(covered, 0.0);
      inside -= covered;
      let depth = wayTo(edge.ends, point, bulb - point) / edge.thickness;
      faded += max(-covered, 0.0) * smoothstep(OCCLUDER_LIT_DEPTH, OCCLUDER_DARK_DEPTH, depth);
    }
  }
  return saturate(1.0 - hidden) * (1.0 - saturate(inside) * saturate(faded));
}

// What can shade a lamp within one tile of the picture.
struct Casters {
  tiles: vec4i,
  edgeSquares: vec4i,
}

fn visibility(casters: Casters, point: vec2f, bulb: vec2f, softness: f32, spared: Spared) -> vec3f {
  var seen = vec3f(1.0);
  if casters.tiles.x <= casters.tiles.z {
    seen = throughTiles(casters.tiles, inTiles(point), inTiles(bulb), softness / scene.tileSide);
  }
  if has(OCCLUDERS) && casters.edgeSquares.x <= casters.edgeSquares.z && any(seen > vec3f()) {
    seen *= pastOccluders(casters.edgeSquares, point, bulb, softness, spared);
  }
  return seen;
}
