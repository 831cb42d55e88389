// Saves tiles of a shadow map before moving things are drawn over them, and puts them back afterwards.

const TILE_SIDE = 32u;

struct SavedTile {
  // In the map, row by row.
  place: u32,
  slot: u32,
}

struct TileJobs {
  layer: u32,
  mapSide: u32,
  // The tiles to put back come first, and those to save after them.
  restoredCount: u32,
  tiles: array<SavedTile>,
}

@group(0) @binding(0) var<storage, read> jobs: TileJobs;
@group(0) @binding(1) var depths: texture_depth_2d_array;
@group(0) @binding(2) var<storage, read_write> savedOut: array<f32>;
@group(0) @binding(3) var<storage, read> saved: array<f32>;

fn firstTexel(tile: SavedTile) -> vec2u {
  let across = jobs.mapSide / TILE_SIDE;
  return vec2u(tile.place % across, tile.place / across) * TILE_SIDE;
}

fn savedAt(slot: u32, inTile: vec2u) -> u32 {
  return (slot * TILE_SIDE + inTile.y) * TILE_SIDE + inTile.x;
}

// A workgroup for each tile, and a thread for each of its columns.
@compute @workgroup_size(TILE_SIDE)
fn saveTile(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) column: u32) {
  let tile = jobs.tiles[jobs.restoredCount + group.x];
  for (var row = 0u; row < TILE_SIDE; row++) {
    let inTile = vec2u(column, row);
    savedOut[savedAt(tile.slot, inTile)] = textureLoad(depths, firstTexel(tile) + inTile, jobs.layer, 0);
  }
}

struct TilePoint {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(flat) slot: u32,
}

// Six vertices for each tile.
@vertex
fn placeTile(@builtin(vertex_index) vertex: u32) -> TilePoint {
  let tile = jobs.tiles[vertex / 6u];
  let zigzag = vertex % 3u + vertex / 3u % 2u;
  let texel = firstTexel(tile) + vec2u(zigzag & 1u, zigzag >> 1u) * TILE_SIDE;
  let across = (vec2f(texel) / f32(jobs.mapSide) - 0.5) * vec2f(2.0, -2.0);
  return TilePoint(vec4f(across, 0.0, 1.0), tile.slot);
}

@fragment
fn restoreTile(point: TilePoint) -> @builtin(frag_depth) f32 {
  return saved[savedAt(point.slot, vec2u(point.pixel.xy) % TILE_SIDE)];
}
