// Lists the tiles of a layer that hold any ray, so that the others cost nothing.

import package::renderer::mirrors::texels::{layer, MIRROR_TILE, mirrorTexels};
import package::renderer::mirrors::tiles::TILES_ACROSS;

struct FoundTiles {
  // The arguments of a dispatch, and then the number of tiles.
  counts: array<atomic<u32>, 4>,
  places: array<u32>,
}

@group(3) @binding(12) var<storage, read_write> found: FoundTiles;

@compute @workgroup_size(8, 8)
fn findTiles(@builtin(global_invocation_id) tile: vec3u) {
  let first = tile.xy * MIRROR_TILE;
  let last = vec2u(layer.size) - 1u;
  var held = 0u;
  for (var y = 0u; y < MIRROR_TILE && held == 0u && all(first <= last); y++) {
    for (var x = 0u; x < MIRROR_TILE; x++) {
      held |= textureLoad(mirrorTexels, min(first + vec2u(x, y), last), 0).x;
    }
  }
  if held != 0u {
    let index = atomicAdd(&found.counts[3], 1u);
    found.places[index] = tile.x | (tile.y << 16u);
    atomicMax(&found.counts[0], min(index + 1u, TILES_ACROSS));
    atomicMax(&found.counts[1], index / TILES_ACROSS + 1u);
    atomicMax(&found.counts[2], 1u);
  }
}
