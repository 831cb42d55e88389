// Keeps a texel's light from being blended past the foot of a thin wall, such as a door.

import package::grid::cells::{traceBox, traceId, traceIsMatter, traceOptics, TraceWindow};

@group(0) @binding(0) var<uniform> traceWindow: TraceWindow;
@group(0) @binding(1) var bricks: texture_3d<u32>;
@group(0) @binding(2) var blockIds: texture_3d<u32>;
@group(0) @binding(3) var optics: texture_2d<u32>;

// The first of a cell's boxes, and the one after its last.
fn boxesIn(cell: vec3i) -> vec2u {
  if !traceIsMatter(bricks, traceWindow, cell) {
    return vec2u();
  }
  let block = traceOptics(optics, traceId(blockIds, traceWindow, cell));
  return vec2u(block.firstBox, block.endBox);
}

// A texel shows up to a texel away on each side. Lamps must lie between these bounds, in steps from the origin: one on
// the near side of a wall that ends within that reach would shine past it. A post is too narrow to count.
struct LampBounds {
  low: vec3i,
  high: vec3i,
}

const UNBOUNDED = 0x3fffffff;

// `point` is in steps from the cell `origin`, and `normal` is a unit vector along the axis of its face.
fn lampBoundsAt(origin: vec3i, point: vec3i, normal: vec3i, texelSteps: i32) -> LampBounds {
  var bounds = LampBounds(vec3i(-UNBOUNDED), vec3i(UNBOUNDED));
  let own = point >> vec3u(8u);
  let inCell = vec2i(dot(point, normal.zxy), dot(point, normal.yzx)) & vec2i(255);
  // The cells that it shows in. Bit 0: its own; 1-4: the next along -u, -v, +u and +v.
  let isNear = vec4i(inCell, 255 - inCell) < vec4i(texelSteps);
  var cells = 1u + dot(vec4u(isNear), vec4u(2u, 4u, 8u, 16u));
  loop {
    let turn = firstTrailingBit(cells);
    cells &= cells - 1u;
    let cell = own + select(normal.yzx, normal.zxy, turn % 2u == 1u) * select(-1, 1, turn > 2u) * i32(turn > 0u);
    let boxes = boxesIn(origin + cell);
    for (var at = boxes.x; at < boxes.y; at++) {
      let box = traceBox(optics, at);
      let low = 256 * cell + vec3i(256.0 * box.low);
      let high = 256 * cell + vec3i(256.0 * box.high);
      let holds = vec3i((low < point) & (point < high));
      // By axis: whether it runs past the point along the face's other one, through all its cell.
      let spans = holds * (high - low);
      let isWide = spans.yzx * normal.zxy + spans.zxy * normal.yzx == vec3i(256);
      let isWall = isWide & (normal == vec3i()) & vec3(box.stops && dot(holds, normal) == 1);
      bounds.low = select(bounds.low, max(bounds.low, high), isWall & (point < high) & (high < point + texelSteps));
      bounds.high = select(bounds.high, min(bounds.high, low), isWall & (low < point) & (point - texelSteps < low));
    }
    continuing {
      break if cells == 0u;
    }
  }
  return bounds;
}
