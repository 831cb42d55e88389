// The obvious flood: a thread per cell, 14 times over. Like the BFS, it knows only stone, air and lamps, and walls.
// A cell holds a byte per channel, and a flag for stone.

override WIDTH: u32;
override HEIGHT: u32;
override DEPTH: u32;

const STONE = 0x80000000u;

@group(0) @binding(0) var<storage, read> before: array<u32>;
@group(0) @binding(1) var<storage, read_write> after: array<u32>;
// What each id starts as.
@group(0) @binding(2) var<storage, read> seeds: array<u32>;

// `before` holds the ids, two to a word.
@compute @workgroup_size(64)
fn seedColumn(@builtin(global_invocation_id) column: vec3u) {
  var sun = 15u << 24u;
  for (var y = HEIGHT; y > 0u; y--) {
    let cell = column.x + WIDTH * (column.y + DEPTH * (y - 1u));
    let seed = seeds[(before[cell >> 1u] >> ((cell & 1u) * 16u)) & 0xffffu];
    sun = select(sun, 0u, seed == STONE);
    after[cell] = seed | sun;
  }
}

fn levelsOf(cell: u32) -> vec4u {
  return (vec4u(before[cell]) >> vec4u(24u, 16u, 8u, 0u)) & vec4u(15u);
}

@compute @workgroup_size(64)
fn relaxCell(@builtin(global_invocation_id) at: vec3u) {
  let layer = WIDTH * DEPTH;
  let cell = at.x + WIDTH * at.y + layer * at.z;
  var best = max(levelsOf(cell - u32(at.x > 0u)), levelsOf(cell + u32(at.x < WIDTH - 1u)));
  best = max(best, max(levelsOf(cell - WIDTH * u32(at.y > 0u)), levelsOf(cell + WIDTH * u32(at.y < DEPTH - 1u))));
  best = max(best, max(levelsOf(cell - layer * u32(at.z > 0u)), levelsOf(cell + layer * u32(at.z < HEIGHT - 1u))));
  let levels = max(levelsOf(cell), max(best, vec4u(1u)) - vec4u(1u)) << vec4u(24u, 16u, 8u, 0u);
  after[cell] = select(levels.x | levels.y | levels.z | levels.w, STONE, before[cell] == STONE);
}
