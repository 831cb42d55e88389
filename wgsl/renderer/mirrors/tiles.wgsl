// For the kernels that run over a layer's tiles, a workgroup to each.

import package::renderer::mirrors::texels::{layer, MIRROR_TILE};

// A dispatch is at most this wide.
const TILES_ACROSS = 32768u;

struct Tiles {
  groups: vec3u,
  count: u32,
  places: array<u32>,
}

@group(3) @binding(6) var<storage, read> tiles: Tiles;
@group(3) @binding(7) var written: texture_storage_2d<rg32uint, write>;

// Past the layer's size for a thread that has no texel.
fn texelOf(group: vec3u, thread: vec3u) -> vec2u {
  let index = group.x + TILES_ACROSS * group.y;
  let place = tiles.places[index];
  return select(vec2u(layer.size), vec2u(place & 0xffffu, place >> 16u) * MIRROR_TILE + thread.xy, index < tiles.count);
}
