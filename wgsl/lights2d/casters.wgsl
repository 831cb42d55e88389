// What lies between a bulb and a whole tile of the picture. It is found once, and spares that tile's texels the search.

import package::lights2d::beam::{beamBetween, including, NO_SQUARES, rowsOf, spanIn};
import package::lights2d::cell::{FILTER, SIDES, SOLID, WALL_DARK_DEPTH};
import package::lights2d::scene::{cellAt, cellIndex, edges, edgeStarts, inTiles, scene, tileCells};
import package::lights2d::shadows::{Casters, edgeBeam, wedge};

// How many tiles from a bulb `isWalledOff` looks, and how many it takes in at once.
const MOST_STEPS = 48;
const WIDEST_LOOK = 8;

// In tiles: whether any, and whether all, of those that a box touches are solid. A large box is taken to be mixed.
fn solidsIn(low: vec2f, high: vec2f) -> vec2<bool> {
  let first = vec2i(floor(low));
  let count = min(vec2i(floor(high)) - first + 1, vec2i(WIDEST_LOOK + 1));
  let isSmall = all(high - low < vec2f(f32(WIDEST_LOOK)));
  var found = vec2(!isSmall, isSmall);
  for (var y = 0; y < count.y && isSmall; y++) {
    for (var x = 0; x < count.x; x++) {
      let isSolid = (cellAt(first + vec2i(x, y)).x & SOLID) != 0u;
      found = vec2(found.x || isSolid, found.y && isSolid);
    }
  }
  return found;
}

fn isInOpen(centre: vec2f, reach: f32) -> bool {
  return !solidsIn(inTiles(centre - reach) - 0.01, inTiles(centre + reach) + 0.01).x;
}

fn isDeepInWall(centre: vec2f, reach: f32) -> bool {
  return solidsIn(inTiles(centre - reach) - WALL_DARK_DEPTH, inTiles(centre + reach) + WALL_DARK_DEPTH).y;
}

// True only if every way from the bulb goes into a wall and out of it again. Lengths are in tiles.
fn isWalledOff(centre: vec2f, reach: f32, isOpen: bool, bulb: vec2f, softness: f32) -> bool {
  let way = centre - bulb;
  let axis = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), abs(way.x) > abs(way.y));
  let run = max(dot(abs(way), axis), 1e-6);
  let slope = dot(abs(way), axis.yx) / run;
  var hasMetWall = false;
  // Cuts across the beam, through the middle of each row or column.
  let first = fract((0.5 - dot(bulb, axis)) * sign(dot(way, axis))) + ceil(softness);
  for (var step = 0; step < MOST_STEPS && first + f32(step) < run - reach; step++) {
    let along = first + f32(step);
    let middle = bulb + way * (along / run);
    let halfWidth = axis.yx * (mix(softness, reach, along / run) * (1.0 + slope) + 0.01);
    let solids = solidsIn(middle - halfWidth, middle + halfWidth);
    hasMetWall = hasMetWall || solids.y;
    if hasMetWall && (isOpen || !solids.x) {
      return true;
    }
  }
  return false;
}

fn tilesBetween(centre: vec2f, reach: f32, bulb: vec2f, softness: f32) -> vec4i {
  let beam = beamBetween(inTiles(centre), reach / scene.tileSide, inTiles(bulb), softness / scene.tileSide);
  let rows = rowsOf(beam, scene.cellBox);
  var box = NO_SQUARES;
  for (var y = rows.x; y <= rows.y; y++) {
    let span = spanIn(beam, y, scene.cellBox);
    for (var x = span.x; x <= span.y; x++) {
      let casts = (tileCells[cellIndex(vec2i(x, y))].x & (SIDES | FILTER)) != 0u;
      box = select(box, including(box, vec2i(x, y)), casts);
    }
  }
  return box;
}

fn edgeSquaresBetween(centre: vec2f, reach: f32, bulb: vec2f, softness: f32) -> vec4i {
  let beam = edgeBeam(centre, reach, bulb, softness);
  let whole = vec4i(0, 0, scene.edgeSquares - 1);
  let rows = rowsOf(beam, whole);
  let away = max(distance(centre, bulb), 1e-3);
  let heading = (bulb - centre) / away;
  let width = 1.5 * max(reach, softness);
  var box = NO_SQUARES;
  for (var y = rows.x; y <= rows.y; y++) {
    let span = spanIn(beam, y, whole);
    for (var x = span.x; x <= span.y; x++) {
      let square = x + y * scene.edgeSquares.x;
      for (var index = edgeStarts[square]; index < edgeStarts[square + 1]; index++) {
        let ends = edges[index].ends - centre.xyxy;
        let sides = vec2f(wedge(heading, ends.xy), wedge(heading, ends.zw));
        let depths = vec2f(dot(heading, ends.xy), dot(heading, ends.zw));
        let misses = all(sides > vec2f(width)) || all(sides < vec2f(-width)) || all(depths < vec2f(-width));
        box = select(including(box, vec2i(x, y)), box, misses);
      }
    }
  }
  return box;
}

// `reach` is half the side of a square around the tile's texels.
fn castersBetween(centre: vec2f, reach: f32, bulb: vec2f, softness: f32) -> Casters {
  return Casters(tilesBetween(centre, reach, bulb, softness), edgeSquaresBetween(centre, reach, bulb, softness));
}

fn noCasters() -> Casters {
  return Casters(NO_SQUARES, NO_SQUARES);
}

// Tiles take 16 bits a number, and squares of edges 8.
fn packCasters(casters: Casters) -> vec3u {
  let tiles = vec4u(casters.tiles + 32768);
  let squares = vec4u(clamp(casters.edgeSquares, vec4i(), vec4i(255))) << vec4u(0u, 8u, 16u, 24u);
  return vec3u(tiles.xz | (tiles.yw << vec2u(16u)), squares.x | squares.y | squares.z | squares.w);
}

fn unpackCasters(words: vec3u) -> Casters {
  return Casters(
    vec4i((words.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u)) - 32768,
    vec4i((words.zzzz >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)),
  );
}
