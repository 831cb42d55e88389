// What a Tracer's three textures hold.

import package::grid::blocks::gridIdInRow;

// Rays meet the cells from `low` up to `high`. A caller may narrow those.
struct TraceWindow {
  low: vec3i,
  high: vec3i,
  // For each volume, in its texels: the place of its first one, and its size. It wraps round once.
  brickBase: vec3i,
  brickSize: vec3i,
  idBase: vec3i,
  idSize: vec3i,
}

fn traceTexel(volume: texture_3d<u32>, local: vec3i, size: vec3i) -> vec4u {
  return textureLoad(volume, select(local, local - size, local >= size).xzy, 0);
}

// A brick is 4³ cells, whose bits are numbered x + 4z + 16y.
//
//   xy   a bit for each cell that does anything to a ray
//   zw   among those, a bit for each that is solid; among the others, for each that is drawn all the same, as a plant is
//   z    instead, if xy is 0: the aligned cube of side 32 >> z around the brick is empty too
//   w    then the same for what is drawn, or TRACE_HOLDS_SEEN
fn traceBrick(bricks: texture_3d<u32>, window: TraceWindow, brick: vec3i) -> vec4u {
  return traceTexel(bricks, brick - window.brickBase, window.brickSize);
}

const TRACE_HOLDS_SEEN = 4u;

// A brick for a line of sight, to which all that is drawn is matter.
fn traceSeenIn(brick: vec4u) -> vec4u {
  if (brick.x | brick.y) != 0u {
    return vec4u(brick.xy | brick.zw, brick.xy & brick.zw);
  }
  return select(vec4u(0u, 0u, brick.w, 0u), vec4u(~0u, ~0u, 0u, 0u), brick.w == TRACE_HOLDS_SEEN);
}

fn traceHasCell(bits: vec2u, cell: vec3i) -> bool {
  let bit = u32((cell.x & 3) | ((cell.z & 3) << 2u) | ((cell.y & 1) << 4u));
  return ((select(bits.x, bits.y, (cell.y & 2) != 0) >> bit) & 1u) != 0u;
}

fn traceIsMatter(bricks: texture_3d<u32>, window: TraceWindow, cell: vec3i) -> bool {
  return traceHasCell(traceBrick(bricks, window, cell >> vec3u(2u)).xy, cell);
}

fn traceId(ids: texture_3d<u32>, window: TraceWindow, cell: vec3i) -> u32 {
  return gridIdInRow(traceTexel(ids, vec3i(cell.x >> 3u, cell.yz) - window.idBase, window.idSize), u32(cell.x & 7));
}

// The table of optics has a texel for each block id, and after those one for each box. A block's medium follows its boxes.
const TRACE_TABLE_WIDTH = 1024u;
const TRACE_FIRST_BOX = 65536u;

fn traceTableTexel(optics: texture_2d<u32>, at: u32) -> vec4u {
  return textureLoad(optics, vec2u(at % TRACE_TABLE_WIDTH, at / TRACE_TABLE_WIDTH), 0);
}

struct TraceOptics {
  // What gets through its glass or its leaves.
  tint: vec3f,
  tintsCell: bool,
  // Whether it has gaps, between which it is lit as any face is.
  isCutout: bool,
  firstBox: u32,
  endBox: u32,
  // 8×8 bits over a face, clear where there is a gap.
  mask: vec2u,
}

//   x    bits 0-29: the tint, 10 bits a colour; 30: tintsCell; 31: isCutout
//   y    bits 0-7: the number of its boxes; 8-31: the first one's texel
//   zw   the mask
fn traceOptics(optics: texture_2d<u32>, id: u32) -> TraceOptics {
  let row = traceTableTexel(optics, id);
  let tint = vec3f((vec3u(row.x) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
  let firstBox = row.y >> 8u;
  return TraceOptics(tint, (row.x & (1u << 30u)) != 0u, (row.x >> 31u) != 0u, firstBox, firstBox + (row.y & 255u), row.zw);
}

// In fractions of its cell. A closed face is a flat one.
struct TraceBox {
  low: vec3f,
  high: vec3f,
  // Otherwise it tints.
  stops: bool,
}

//   x, y   its low and its high corner, in 256ths: 10 bits an axis
//   z      1 if it stops rays
fn traceBox(optics: texture_2d<u32>, at: u32) -> TraceBox {
  const SHIFTS = vec3u(0u, 10u, 20u);
  let texel = traceTableTexel(optics, at);
  let low = (vec3u(texel.x) >> SHIFTS) & vec3u(1023u);
  let high = (vec3u(texel.y) >> SHIFTS) & vec3u(1023u);
  return TraceBox(vec3f(low) / 256.0, vec3f(high) / 256.0, texel.z != 0u);
}

// What a line of sight is in while it crosses a cell.
struct TraceMedium {
  // The same for all water of one look, and 0 for none: the roots of red, green and blue, and alpha, a byte each.
  water: u32,
  // How high that stands, unless there is more above it.
  level: f32,
  waterId: u32,
  // The cell is full of glass, against which water has no surface of its own.
  isPane: bool,
}

fn traceMedium(optics: texture_2d<u32>, id: u32) -> TraceMedium {
  let texel = traceTableTexel(optics, traceOptics(optics, id).endBox);
  return TraceMedium(texel.x, f32(texel.y) / 256.0, texel.z, texel.w != 0u);
}
