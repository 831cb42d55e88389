// Bins areas and lamps into tiles of the picture, then sums each texel over its own tile's list.
// Lists are packed end to end, and the CPU has made room for the most that they can need, so nothing is capped.

import package::lights2d::shine::{areas, areaShare, lamps, scene, shine};

struct TileList {
  start: u32,
  areaCount: u32,
  lampCount: u32,
}

@group(1) @binding(0) var<storage, read_write> tileLists: array<TileList>;
@group(1) @binding(1) var<storage, read_write> entries: array<u32>;
@group(1) @binding(2) var<storage, read_write> entriesUsed: atomic<u32>;
@group(1) @binding(3) var light: texture_storage_2d<rgba16float, write>;
// Rain and snow, a texel for every 16×16 of the light.
@group(1) @binding(4) var falling: texture_storage_2d<rgba8unorm, write>;

fn areaTouches(index: u32, low: vec2f, high: vec2f) -> bool {
  return all(areas[index].low - 0.5 * scene.blend < high) && all(areas[index].high + 0.5 * scene.blend > low);
}

fn lampTouches(index: u32, low: vec2f, high: vec2f) -> bool {
  let centre = lamps[index].centre;
  let gap = (clamp(centre, low, high) - centre) / lamps[index].radius;
  return dot(gap, gap) < 1.0;
}

// The same code counts and then fills, so that the two cannot round differently.
@compute @workgroup_size(8, 8)
fn binTile(@builtin(global_invocation_id) tile: vec3u) {
  if any(tile.xy >= scene.tiles) {
    return;
  }
  // Between the outermost texel centres.
  let low = vec2f(tile.xy << vec2u(scene.tileShift)) + 0.5;
  let high = low + f32(1u << scene.tileShift) - 1.0;
  var list = TileList();
  for (var fills = 0u; fills < 2u; fills++) {
    var next = atomicAdd(&entriesUsed, list.areaCount + list.lampCount);
    list.start = next;
    for (var index = 0u; index < scene.areaCount; index++) {
      let touches = areaTouches(index, low, high);
      if touches && fills == 1u {
        entries[next] = index;
      }
      next += u32(touches);
    }
    list.areaCount = next - list.start;
    for (var index = 0u; index < scene.lampCount; index++) {
      let touches = lampTouches(index, low, high);
      if touches && fills == 1u {
        entries[next] = index;
      }
      next += u32(touches);
    }
    list.lampCount = next - list.start - list.areaCount;
  }
  tileLists[tile.x + scene.tiles.x * tile.y] = list;
}

@compute @workgroup_size(8, 8)
fn sumLight(@builtin(global_invocation_id) thread: vec3u) {
  // One more row and column than the picture has, so that filtering at its border finds nothing stale.
  if any(thread.xy > scene.size) || any(thread.xy >= textureDimensions(light)) {
    return;
  }
  let texel = min(thread.xy, scene.size - 1u);
  let tile = texel >> vec2u(scene.tileShift);
  let list = tileLists[tile.x + scene.tiles.x * tile.y];
  let point = vec2f(texel) + 0.5;
  var sum = scene.ambient;
  var weather = scene.falling;
  for (var entry = list.start; entry < list.start + list.areaCount; entry++) {
    let area = areas[entries[entry]];
    let share = areaShare(area, point);
    sum += area.ambient * share;
    weather += area.falling * share;
  }
  for (var entry = 0u; entry < list.lampCount; entry++) {
    sum += shine(entries[list.start + list.areaCount + entry], point);
  }
  textureStore(light, thread.xy, vec4f(clamp(sum, vec3f(), vec3f(65504.0)), 1.0));
  if all(thread.xy == min((thread.xy & vec2u(~15u)) | vec2u(8u), scene.size - 1u)) {
    textureStore(falling, thread.xy >> vec2u(4u), vec4f(weather, 0.0, 1.0));
  }
}
