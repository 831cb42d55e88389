// Walks a ray through the grid in integers alone, so that every GPU and the CPU visit the very same cells.
// Points are in 256ths of a cell from an `origin`, with odd coordinates, so none lies on a cell's border.
// Where a ray passes exactly through an edge it steps along x, then y, then z: it never slips between two blocks.

import package::grid::blocks::{gridIdInRow, gridRow};
import package::grid::window::GridWindow;

// The occupancy holds a power of two of chunks along each axis, and wraps around.
struct OccupancyWindow {
  chunkMask: vec3i,
  chunkStrides: vec3i,
}

// A block's traits: the levels that it takes from red, green and blue, a byte each, then its closed faces.
// A level takes half of its byte, which leaves room for a bit that says that the block's boxes stop rays.
const RAY_LEVELS = 0x0f0f0fu;
const RAY_SHAPED = 1u << 23u;
const RAY_CLOSED_SHIFT = 24u;
const RAY_BLOCKED = 1u << 30u;
const NO_FACE = 6u;
const CORNER_BITS = 9u;

@group(0) @binding(0) var<uniform> occupancyWindow: OccupancyWindow;
@group(0) @binding(1) var<uniform> idWindow: GridWindow;
@group(0) @binding(2) var blockIds: texture_3d<u32>;
@group(0) @binding(3) var<storage, read> rayTraits: array<u32>;
// A bit for each cell whose traits are not 0, so that empty space costs one load a step.
@group(0) @binding(4) var<storage, read> occupancy: array<u32>;
// Words `id` and `id + 1` say where a block's boxes start and end. A box is two words: its low and its high corner.
@group(0) @binding(5) var<storage, read> rayShapes: array<u32>;

fn isOccupied(cell: vec3i) -> bool {
  let word = dot((cell >> vec3u(5u)) & occupancyWindow.chunkMask, occupancyWindow.chunkStrides) + (cell.z & 31) + ((cell.y & 31) << 5u);
  return ((occupancy[word] >> u32(cell.x & 31)) & 1u) != 0u;
}

fn idAt(cell: vec3i) -> u32 {
  return gridIdInRow(gridRow(blockIds, idWindow, cell), u32(cell.x & 7));
}

struct Walk {
  cell: vec3i,
  // For the axis pairs xy, xz and yz: which of the two borders comes first, as a difference of cross products.
  errors: vec3i,
  remaining: i32,
  // The axis of the last step, as a unit vector.
  crossed: vec3i,
}

fn nextAxis(walk: Walk) -> vec3i {
  let x = walk.errors.x <= 0 && walk.errors.y <= 0;
  let y = !x && walk.errors.z <= 0;
  return vec3i(vec3(x, y, !x && !y));
}

fn advance(walk: Walk, direction: vec3i, gains: vec3i) -> Walk {
  let axis = nextAxis(walk);
  let errors = walk.errors + (gains.yzz & -axis.xxy) - (gains.xxy & -axis.yzz);
  return Walk(walk.cell + (direction & -axis), errors, walk.remaining - 1, axis);
}

// A ray crosses `face` after `distance / span` of its length.
struct Entry {
  distance: i32,
  span: i32,
  face: u32,
}

fn isBefore(a: Entry, b: Entry) -> bool {
  return a.distance * b.span < b.distance * a.span;
}

// For a box that the ray touches. NO_FACE if it starts there.
fn entryInto(start: vec3i, end: vec3i, low: vec3i, high: vec3i) -> Entry {
  let forward = end > start;
  let distances = max(select(start - high, low - start, forward), vec3i());
  let span = abs(end - start);
  var last = Entry(0, 1, NO_FACE);
  for (var axis = 0u; axis < 3u; axis++) {
    let entry = Entry(distances[axis], span[axis], 2u * axis + u32(!forward[axis]));
    if isBefore(last, entry) {
      last = entry;
    }
  }
  return last;
}

fn cornerAt(word: u32) -> vec3i {
  return vec3i((vec3u(rayShapes[word]) >> (vec3u(0u, 1u, 2u) * CORNER_BITS)) & vec3u((1u << CORNER_BITS) - 1u));
}

// The first face of a block's boxes that a ray meets, with its ends measured from that block's cell.
// A box that it starts in does not count: a texel under a post or behind a rail also lights what shows around it.
fn shapeFaceHit(id: u32, start: vec3i, end: vec3i) -> u32 {
  var first = Entry(1, 0, NO_FACE);
  for (var word = rayShapes[id]; word < rayShapes[id + 1u]; word += 2u) {
    let low = cornerAt(word);
    let high = cornerAt(word + 1u);
    if rayTouches(start, end, low, high) {
      let entry = entryInto(start, end, low, high);
      if entry.face != NO_FACE && isBefore(entry, first) {
        first = entry;
      }
    }
  }
  return first.face;
}

struct RayHit {
  // The levels that the ray lost in red, green and blue, a byte each, or RAY_BLOCKED.
  lost: u32,
  // The cell that stopped it, or the last one.
  cell: vec3i,
  // The face of that cell at which it stopped: -x +x -y +y -z +z. NO_FACE if it got through, or began inside a block.
  face: u32,
}

// Blocks of the id `source` are the light's own, and let the ray through.
fn castRay(origin: vec3i, start: vec3i, end: vec3i, source: u32) -> RayHit {
  let forward = end > start;
  let direction = select(vec3i(-1), vec3i(1), forward);
  let span = abs(end - start);
  let gains = span << vec3u(8u);
  let toBorder = select(start & vec3i(255), 256 - (start & vec3i(255)), forward);
  let cells = abs((end >> vec3u(8u)) - (start >> vec3u(8u)));
  let exitFaces = select(vec3i(1, 4, 16), vec3i(2, 8, 32), forward);
  var walk = Walk(origin + (start >> vec3u(8u)), toBorder.xxy * span.yzz - toBorder.yzz * span.xxy, cells.x + cells.y + cells.z, vec3i());
  var lost = vec3u();
  var previous = 0u;
  loop {
    while !isOccupied(walk.cell) & (walk.remaining > 0) {
      walk = advance(walk, direction, gains);
      previous = 0u;
    }
    let id = idAt(walk.cell);
    let traits = select(rayTraits[id], 0u, id == source);
    let entry = u32(dot(walk.crossed, vec3i(3, 12, 48) - exitFaces));
    let exit = u32(select(0, dot(nextAxis(walk), exitFaces), walk.remaining > 0));
    if (traits & (RAY_BLOCKED | ((entry | exit) << RAY_CLOSED_SHIFT))) != 0u {
      let stopsAtEntry = (traits & (RAY_BLOCKED | (entry << RAY_CLOSED_SHIFT))) != 0u;
      return RayHit(RAY_BLOCKED, walk.cell, min(firstTrailingBit(select(exit, entry, stopsAtEntry)), NO_FACE));
    }
    if (traits & RAY_SHAPED) != 0u {
      let corner = (walk.cell - origin) << vec3u(8u);
      let face = shapeFaceHit(id, start - corner, end - corner);
      if face != NO_FACE {
        return RayHit(RAY_BLOCKED, walk.cell, face);
      }
    }
    // A run of one kind of glass tints once, or a pane would be blotched wherever rays cross two of its cells.
    lost = min(lost + ((vec3u(select(traits & RAY_LEVELS, 0u, id == previous)) >> vec3u(0u, 8u, 16u)) & vec3u(255u)), vec3u(255u));
    previous = id;
    walk = advance(walk, direction, gains);
    continuing {
      break if walk.remaining < 0;
    }
  }
  return RayHit(lost.x | (lost.y << 8u) | (lost.z << 16u), origin + (end >> vec3u(8u)), NO_FACE);
}

// Whether a ray touches a box, its border included. This finds the rays that an edit can change without storing any.
fn rayTouches(start: vec3i, end: vec3i, low: vec3i, high: vec3i) -> bool {
  let forward = end > start;
  let span = abs(end - start);
  let near = max(select(start - high, low - start, forward), vec3i());
  let far = min(select(start - low, high - start, forward), span);
  // Held within the span, so that the products fit 32 bits.
  let entry = min(near, span);
  let exit = max(far, vec3i());
  return all(near <= far) && all(entry * span.yzx <= exit.yzx * span) && all(entry * span.zxy <= exit.zxy * span);
}
