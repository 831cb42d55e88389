// Bins areas and lamps into tiles of the picture, then sums each texel over its own tile's list.
// Lists are packed end to end, and the CPU has made room for the most that they can need, so nothing is capped.

import package::lights2d::casters::{castersBetween, isDeepInWall, isInOpen, isWalledOff, noCasters, packCasters, unpackCasters};
import package::lights2d::cell::{peakOf, unpackGlow};
import package::lights2d::scene::{areas, cellAt, GLOWING_SHAPES, has, inTiles, lamps, pointAt, scene, SURFACES, turn};
import package::lights2d::shine::{areaShare, shine, withinOutline};
import package::lights2d::surface::{bouncedAt, glowAt, GROUND_MASK, maskAt, normalAt, surface};

struct TileList {
  start: u32,
  areaCount: u32,
  lampCount: u32,
}

// A lamp's entry is its index, and for `sumLight` also its casters.
const RICH_ENTRY_WORDS = 4u;
// The side of the square of texels that one thread of `sumPlainLight` sums.
const BLOCK = 4u;

// Whether the lists are for `sumLight` or for `sumPlainLight`.
override IS_RICH = true;

@group(1) @binding(0) var<storage, read_write> tileLists: array<TileList>;
@group(1) @binding(1) var<storage, read_write> entries: array<u32>;
@group(1) @binding(2) var<storage, read_write> entriesUsed: atomic<u32>;
@group(1) @binding(3) var light: texture_storage_2d<rgba16float, write>;
// Rain and snow, a texel for every 16×16 of the light.
@group(1) @binding(4) var falling: texture_storage_2d<rgba8unorm, write>;

fn areaTouches(index: u32, centre: vec2f, reach: f32) -> bool {
  let margin = reach + 0.5 * scene.blend;
  return all(areas[index].low - margin < centre) && all(areas[index].high + margin > centre);
}

// `heading` is the unit vector along the tile's rows.
fn lampTouches(index: u32, centre: vec2f, heading: vec2f, halfSide: f32) -> bool {
  let offset = lamps[index].centre - centre;
  let turned = vec2f(dot(offset, heading), offset.y * heading.x - offset.x * heading.y);
  let gap = max(abs(turned) - halfSide, vec2f()) / lamps[index].radius;
  return dot(gap, gap) < 1.0;
}

// Gives each lamp of a list its casters, and drops those that cannot reach the tile. Returns how many stay.
// The indices wait at the end of the list's room, so that no entry overwrites one that is still to come.
fn addCasters(first: u32, count: u32, centre: vec2f, reach: f32) -> u32 {
  let isOpen = isInOpen(centre, reach);
  let isBuried = isDeepInWall(centre, reach);
  var kept = 0u;
  for (var waiting = 0u; waiting < count; waiting++) {
    let index = entries[first + (RICH_ENTRY_WORDS - 1u) * count + waiting];
    let bulb = lamps[index].bulb;
    let softness = lamps[index].softness;
    var casters = noCasters();
    if softness > 0.0 {
      if isBuried || isWalledOff(inTiles(centre), reach / scene.tileSide, isOpen, inTiles(bulb), softness / scene.tileSide) {
        continue;
      }
      casters = castersBetween(centre, reach, bulb, softness);
    }
    let at = first + RICH_ENTRY_WORDS * kept;
    let words = packCasters(casters);
    entries[at] = index;
    entries[at + 1u] = words.x;
    entries[at + 2u] = words.y;
    entries[at + 3u] = words.z;
    kept++;
  }
  return kept;
}

// The same code counts and then fills, so that the two cannot round differently.
@compute @workgroup_size(8, 8)
fn binTile(@builtin(global_invocation_id) tile: vec3u) {
  if any(tile.xy >= scene.tiles) {
    return;
  }
  let side = f32(1u << scene.tileShift);
  let centre = pointAt((vec2f(tile.xy) + 0.5) * side);
  let heading = normalize(scene.step);
  // To the outermost texel centres, along the picture's axes and along the map's.
  let halfSide = 0.5 * (side - 1.0) * length(scene.step);
  let reach = halfSide * (abs(heading.x) + abs(heading.y));
  let words = select(1u, RICH_ENTRY_WORDS, IS_RICH);
  var list = TileList();
  for (var fills = 0u; fills < 2u; fills++) {
    var next = atomicAdd(&entriesUsed, list.areaCount + words * list.lampCount);
    list.start = next;
    for (var index = 0u; index < scene.areaCount; index++) {
      let touches = areaTouches(index, centre, reach);
      if touches && fills == 1u {
        entries[next] = index;
      }
      next += u32(touches);
    }
    list.areaCount = next - list.start;
    let firstLamp = next + (words - 1u) * list.lampCount;
    list.lampCount = 0u;
    for (var index = 0u; index < scene.lampCount; index++) {
      let touches = lampTouches(index, centre, heading, halfSide);
      if touches && fills == 1u {
        entries[firstLamp + list.lampCount] = index;
      }
      list.lampCount += u32(touches);
    }
  }
  if IS_RICH {
    list.lampCount = addCasters(list.start + list.areaCount, list.lampCount, centre, reach);
  }
  tileLists[tile.x + scene.tiles.x * tile.y] = list;
}

fn listAt(texel: vec2u) -> TileList {
  let tile = texel >> vec2u(scene.tileShift);
  return tileLists[tile.x + scene.tiles.x * tile.y];
}

// Also notes the weather, if this is the texel that stands for its 16×16.
fn ambientAt(texel: vec2u, list: TileList) -> vec3f {
  let point = pointAt(vec2f(texel) + 0.5);
  var sum = scene.ambient;
  var weather = scene.falling;
  for (var entry = list.start; entry < list.start + list.areaCount; entry++) {
    let area = areas[entries[entry]];
    let share = areaShare(area, point);
    sum += area.ambient * share;
    weather += area.falling * share;
  }
  if all(texel == min((texel & vec2u(~15u)) | vec2u(8u), scene.size - 1u)) {
    textureStore(falling, texel >> vec2u(4u), vec4f(weather, 0.0, 1.0));
  }
  return sum;
}

// The last row and column are written once more beyond the picture, so that filtering at its border finds nothing stale.
fn storeLight(texel: vec2u, sum: vec3f) {
  let last = min(texel + vec2u(texel + 1u == scene.size), textureDimensions(light) - 1u);
  for (var y = texel.y; y <= last.y; y++) {
    for (var x = texel.x; x <= last.x; x++) {
      textureStore(light, vec2u(x, y), vec4f(clamp(sum, vec3f(), vec3f(65504.0)), 1.0));
    }
  }
}

@compute @workgroup_size(8, 8)
fn sumLight(@builtin(global_invocation_id) thread: vec3u) {
  if any(thread.xy >= scene.size) {
    return;
  }
  let list = listAt(thread.xy);
  let texel = vec2f(thread.xy) + 0.5;
  let point = pointAt(texel);
  var normal = vec3f(0.0, 0.0, 1.0);
  if has(SURFACES) && surface.hasNormals != 0u {
    let seen = normalAt(texel);
    normal = vec3f(turn(seen.xy), seen.z);
  }
  var spriteGlow = vec3f();
  if has(SURFACES) && surface.glowEncoding != 0u {
    spriteGlow = glowAt(texel);
  }
  // Of tiles and occluders, and the share of the texel that has it.
  var ownGlow = vec4f();
  if has(SURFACES) && surface.showsGlow != 0u {
    let word = cellAt(vec2i(floor(inTiles(point)))).y;
    ownGlow = vec4f(unpackGlow(word), f32(word != 0u));
  }
  var mask = GROUND_MASK;
  if has(SURFACES) && surface.hasMasks != 0u {
    mask = maskAt(texel);
  }
  var direct = vec3f();
  for (var entry = 0u; entry < list.lampCount; entry++) {
    let at = list.start + list.areaCount + RICH_ENTRY_WORDS * entry;
    let lamp = entries[at];
    if has(GLOWING_SHAPES) && lamps[lamp].outline.y != 0u {
      ownGlow += vec4f(lamps[lamp].color, 1.0) * withinOutline(lamps[lamp].outline, point) * f32(surface.showsGlow);
    } else if (lamps[lamp].mask & mask) != 0u {
      direct += shine(lamp, unpackCasters(vec3u(entries[at + 1u], entries[at + 2u], entries[at + 3u])), point, normal, vec4u());
    }
  }
  var ambient = ambientAt(thread.xy, list);
  if has(SURFACES) && surface.bounceSide > 0.0 {
    ambient = bouncedAt(point, normal, ambient, ownGlow.a, peakOf(spriteGlow));
  }
  storeLight(thread.xy, ambient + spriteGlow + ownGlow.rgb + direct);
}

// What a lamp gives to a row of a block, from the squares of their distances in its radii.
fn rowStrengths(squared: vec4f, falloff: f32) -> vec4f {
  let inside = max(1.0 - sqrt(squared), vec4f());
  if falloff == 2.0 {
    return inside * inside;
  }
  return select(vec4f(), pow(max(inside, vec4f(1e-9)), vec4f(falloff)), inside > vec4f());
}

fn outer(color: vec3f, strengths: vec4f) -> mat4x3f {
  return mat4x3f(color * strengths.x, color * strengths.y, color * strengths.z, color * strengths.w);
}

// For a picture of plain lamps and regions only. A thread sums a block, so that each lamp is read once for 16 texels.
@compute @workgroup_size(8, 8)
fn sumPlainLight(@builtin(global_invocation_id) thread: vec3u) {
  let first = BLOCK * thread.xy;
  if any(first >= scene.size) {
    return;
  }
  let list = listAt(first);
  let corner = pointAt(vec2f(first) + 0.5);
  var rows = array<mat4x3f, BLOCK>();
  for (var entry = 0u; entry < list.lampCount; entry++) {
    let lamp = &lamps[entries[list.start + list.areaCount + entry]];
    let offset = corner - (*lamp).centre;
    let steps = vec4f(0.0, 1.0, 2.0, 3.0);
    let scale = 1.0 / (*lamp).radius;
    let across = (dot(offset, scene.step) + steps) * scale;
    let down = (offset.y * scene.step.x - offset.x * scene.step.y + steps) * scale;
    let color = (*lamp).color;
    let falloff = (*lamp).falloff;
    rows[0] += outer(color, rowStrengths(across * across + down.x * down.x, falloff));
    rows[1] += outer(color, rowStrengths(across * across + down.y * down.y, falloff));
    rows[2] += outer(color, rowStrengths(across * across + down.z * down.z, falloff));
    rows[3] += outer(color, rowStrengths(across * across + down.w * down.w, falloff));
  }
  let count = min(scene.size - first, vec2u(BLOCK));
  for (var y = 0u; y < count.y; y++) {
    for (var x = 0u; x < count.x; x++) {
      storeLight(first + vec2u(x, y), ambientAt(first + vec2u(x, y), list) + rows[y][x]);
    }
  }
}
