// What the flood's kernels share. A word is a column of 32 cells, a bit each, with the four channels (sky, red, green,
// blue) side by side in a vec4u. A brick is 8×8 words. On a GPU every kernel takes a word per thread.

import package::flood::texel::FLOOD_CLOSED_SHIFT;
import package::grid::window::{gridHolds, gridTexel, GridWindow};

struct Brick {
  // Relative to the window. Bricks on its border stick out.
  origin: vec3i,
  // What a uniform brick is filled with.
  texel: u32,
  // Scratch slots, in face order.
  neighbours: array<u32, 6>,
}

struct BrickRange {
  firstRecord: u32,
  firstSlot: u32,
  count: u32,
  // The rows in one plane of the scratch memory.
  planeRows: u32,
}

struct WordMasks {
  // Cells that every channel enters at a cost of 1.
  open: u32,
  // Bit l: the word's plane for level l already holds sources. Otherwise it holds leftovers.
  sourceLevels: u32,
  // Bit k: some channel enters a cell that is not open at a cost of k.
  costs: u32,
  solid: u32,
}

struct WordBarriers {
  // The bits of each cell's cost, for cells that are neither open nor solid.
  costPlanes: array<vec4u, 4>,
  // The cells whose negative face is closed, by axis, and then the same for the positive one.
  closed: array<vec3u, 2>,
}

// Whether the bricks have closed faces or costs between 1 and solid.
override HAS_BARRIERS = false;
// How many words along x a thread takes: 1, or 8 on a software adapter, which has few threads and pays for each load.
override ROW_WORDS = 1u;

@group(0) @binding(0) var<uniform> window: GridWindow;
@group(0) @binding(1) var<uniform> range: BrickRange;
@group(0) @binding(2) var<storage, read> bricks: array<Brick>;
@group(0) @binding(3) var<storage, read_write> masks: array<WordMasks>;
@group(0) @binding(4) var<storage, read_write> barriers: array<WordBarriers>;
// Where threads take rows, for each row of each plane: the lowest (x) and highest (y) cell of each word, a byte per
// channel. A row reads these two words of the bricks above and below it in place of 64.
@group(0) @binding(5) var<storage, read_write> rowEnds: array<vec2u>;

fn wordAt(slot: u32, x: u32, z: u32) -> u32 {
  return slot * 64u + z * 8u + x;
}

// Where the channels of a row's word `x` lie in its ends.
fn endBits(x: u32) -> vec4u {
  return vec4u(0u, 8u, 16u, 24u) + x;
}

// What a word adds to its row's ends.
fn endsOf(cells: vec4u, x: u32) -> vec2u {
  let lowest = (cells & vec4u(1u)) << endBits(x);
  let highest = (cells >> vec4u(31u)) << endBits(x);
  return vec2u(lowest.x | lowest.y | lowest.z | lowest.w, highest.x | highest.y | highest.z | highest.w);
}

fn storeRowEnds(row: u32, ends: vec2u) {
  if ROW_WORDS > 1u {
    rowEnds[row] = ends;
  }
}

// A thread's first word as x and z, with its brick's place in the range between them.
fn wordOfThread(thread: u32) -> vec3u {
  let word = thread * ROW_WORDS;
  return vec3u(word & 7u, word >> 6u, (word >> 3u) & 7u);
}

// The cells whose number, held a bit per plane, equals `value`.
fn cellsEqualTo(planes: array<vec4u, 4>, value: u32) -> vec4u {
  let flip = ((vec4u(value) >> vec4u(0u, 1u, 2u, 3u)) & vec4u(1u)) - vec4u(1u);
  return (planes[0] ^ flip.xxxx) & (planes[1] ^ flip.yyyy) & (planes[2] ^ flip.zzzz) & (planes[3] ^ flip.wwww);
}

// Turns four bit planes into nibbles, or back: nibble j of result k belongs to cell 4j + k.
fn transposeNibbles(planes: array<vec4u, 4>) -> array<vec4u, 4> {
  let one = vec4u(1u);
  let two = vec4u(2u);
  let lowSwap = ((planes[0] >> one) ^ planes[1]) & vec4u(0x55555555u);
  let highSwap = ((planes[2] >> one) ^ planes[3]) & vec4u(0x55555555u);
  let a = planes[0] ^ (lowSwap << one);
  let b = planes[1] ^ lowSwap;
  let c = planes[2] ^ (highSwap << one);
  let d = planes[3] ^ highSwap;
  let evenSwap = ((a >> two) ^ c) & vec4u(0x33333333u);
  let oddSwap = ((b >> two) ^ d) & vec4u(0x33333333u);
  return array(a ^ (evenSwap << two), b ^ (oddSwap << two), c ^ evenSwap, d ^ oddSwap);
}

// Adds a cell's closed faces, from its texel.
fn withClosedFaces(closed: array<vec3u, 2>, texel: u32, cell: u32) -> array<vec3u, 2> {
  let faces = vec3u(texel >> FLOOD_CLOSED_SHIFT) >> vec3u(0u, 2u, 4u);
  return array(closed[0] | ((faces & vec3u(1u)) << vec3u(cell)), closed[1] | (((faces >> vec3u(1u)) & vec3u(1u)) << vec3u(cell)));
}

// The bits from `first` up.
fn bitsFrom(first: i32) -> u32 {
  return select(0xffffffffu << u32(clamp(first, 0, 31)), 0u, first > 31);
}

// A word's 32 cells. Those from `first` up to `end` are in the window.
struct Column {
  // The texel of the lowest cell, before it wraps in height.
  texel: vec3i,
  first: i32,
  end: i32,
  // The window's. A software adapter would load it anew after every store.
  height: i32,
}

fn columnAt(brickOrigin: vec3i, x: u32, z: u32) -> Column {
  let base = brickOrigin + vec3i(i32(x), 0, i32(z));
  let inside = gridHolds(window, vec3i(base.x, 0, base.z));
  let texel = vec3i(gridTexel(window, base).xy, base.y + window.wrap.y);
  return Column(texel, max(0, -base.y), select(0, min(32, window.size.y - base.y), inside), window.size.y);
}

// Below the height, the difference wraps round and is the larger.
fn wrapLayer(texel: vec3i, up: i32, height: i32) -> vec3i {
  return vec3i(texel.xy, i32(min(u32(texel.z + up), u32(texel.z + up - height))));
}

fn columnTexel(column: Column, cell: i32) -> vec3i {
  return wrapLayer(column.texel, cell, column.height);
}
