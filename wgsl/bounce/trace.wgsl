// Follows a ray through the window. It leaps over empty bricks and eighths, and always passes from a cell to one that
// shares a face with it, so it never slips between two blocks.

import package::bounce::field::{albedoAt, blockIds, BlockOptics, BLOCKS_RAYS, boxes, colorsOf, faces, field, heights, idWindow, index, optics, step, tinted};
import package::bounce::index::{BOUNCE_FIRST_FACE, BOUNCE_MATTER, BOUNCE_NO_FACE, bounceBitOf, bounceEighthOf, bounceEntryAt, bounceFaceIn, bounceRecordOf, bounceUnpack};
import package::grid::blocks::{gridIdInRow, gridRow};

const NO_SIDE = 6u;
const ENDLESS = 1e9;
// What a ray takes from the faces on its way.
const NO_LIGHT = 0u;
const STRAIGHT_LIGHT = 1u;
const BOUNCED_LIGHT = 2u;

struct Traced {
  // What is left of the ray at its end, or at the sky.
  through: vec3f,
  // Of the sky, the sun and the lamps: what the faces on its way send along it.
  light: mat3x3f,
  // 0 if it began inside a block.
  counts: f32,
}

// The world goes on beyond the window, and the sky is there only where nothing is overhead.
fn seesSky(cell: vec3i) -> bool {
  let height = textureLoad(heights, (vec2u(cell.xz + 1 + field.heightsWrap)) % textureDimensions(heights), 0).x;
  return select(field.origin.y + cell.y >= height, field.hangsFree == 1u, cell.y < 0);
}

fn faceNumberAt(cell: vec3i, side: u32) -> u32 {
  let record = bounceRecordOf(index[bounceEntryAt(field.bricks, cell)]);
  let bit = 512u * side + bounceBitOf(cell);
  let face = bounceFaceIn(index[record + (bit >> 4u)], bit, index[record + BOUNCE_FIRST_FACE]);
  return select(face, BOUNCE_NO_FACE, record == 0u || side == NO_SIDE);
}

fn outgoingAt(cell: vec3i, side: u32, takes: u32) -> mat3x3f {
  let face = faceNumberAt(cell, side);
  if face == BOUNCE_NO_FACE {
    return mat3x3f();
  }
  if takes == STRAIGHT_LIGHT {
    return tinted(colorsOf(faces[face].straight), albedoAt(face));
  }
  let first = 3u * step.slot;
  return mat3x3f(bounceUnpack(faces[face].outgoing[first]), bounceUnpack(faces[face].outgoing[first + 1u]), bounceUnpack(faces[face].outgoing[first + 2u]));
}

// The side by which a ray enters when it crosses the axis whose distance is `distance`.
fn sideAt(distances: vec3f, distance: f32, isForward: vec3<bool>) -> u32 {
  let sides = vec3u(1u, 3u, 5u) - vec3u(isForward);
  return select(select(sides.z, sides.y, distances.y == distance), sides.x, distances.x == distance);
}

struct BoxHit {
  // ENDLESS for none, and below 0 for a box that the ray starts in.
  distance: f32,
  side: u32,
}

// `start` is measured from the block's cell.
fn nearestBox(block: BlockOptics, start: vec3f, perCell: vec3f) -> BoxHit {
  var nearest = BoxHit(ENDLESS, NO_SIDE);
  for (var box = block.firstBox; box < block.endBox; box++) {
    let toLow = (boxes[2u * box] - start) * perCell;
    let toHigh = (boxes[2u * box + 1u] - start) * perCell;
    let entries = min(toLow, toHigh);
    let exits = max(toLow, toHigh);
    let entry = max(entries.x, max(entries.y, entries.z));
    if max(entry, 0.0) <= min(exits.x, min(exits.y, exits.z)) && entry < nearest.distance {
      nearest = BoxHit(entry, sideAt(entries, entry, perCell > vec3f()));
    }
  }
  return nearest;
}

// The side of the empty cube that a cell lies in, or 0 if it holds matter.
fn emptySideAt(cell: vec3i) -> i32 {
  let entry = index[bounceEntryAt(field.bricks, cell)];
  let bit = bounceBitOf(cell);
  let isMatter = (index[bounceRecordOf(entry) + BOUNCE_MATTER + (bit >> 5u)] >> (bit & 31u)) & 1u;
  return select(select(1 - i32(isMatter), 4, ((entry >> bounceEighthOf(cell)) & 1u) == 0u), 8, (entry & 255u) == 0u);
}

struct Way {
  origin: vec3i,
  start: vec3f,
  direction: vec3f,
  perCell: vec3f,
}

struct Place {
  cell: vec3i,
  // Along the way to where it entered the cell, and by which side.
  distance: f32,
  side: u32,
}

// Out of the cube of this side that holds `cell`.
fn leave(way: Way, cell: vec3i, side: i32) -> Place {
  let isForward = way.perCell > vec3f();
  let low = cell & vec3i(-side);
  let distances = (vec3f(low - way.origin + select(vec3i(), vec3i(side), isForward)) - way.start) * way.perCell;
  let distance = min(distances.x, min(distances.y, distances.z));
  let entered = sideAt(distances, distance, isForward);
  let within = clamp(way.origin + vec3i(floor(way.start + way.direction * distance)), low, low + side - 1);
  return Place(select(within, select(low - 1, low + side, isForward), vec3u(0u, 1u, 2u) == vec3u(entered >> 1u)), distance, entered);
}

// `start` is measured from the cell `origin`.
fn trace(origin: vec3i, start: vec3f, direction: vec3f, reach: f32, takes: u32) -> Traced {
  let way = Way(origin, start, direction, select(vec3f(-1.0), vec3f(1.0), direction >= vec3f()) / max(abs(direction), vec3f(1e-7)));
  // A ray that does not fall has left all matter at its top.
  let size = vec3u(vec3i(8 * field.bricks.x, select(field.top, 8 * field.bricks.y, direction.y < 0.0), 8 * field.bricks.z));
  var place = Place(origin + vec3i(floor(start)), 0.0, NO_SIDE);
  var traced = Traced(vec3f(1.0), mat3x3f(), 1.0);
  var previous = 0u;
  loop {
    var goesOn = all(vec3u(place.cell) < size) && place.distance < reach;
    while goesOn {
      let side = emptySideAt(place.cell);
      if side == 0 {
        break;
      }
      place = leave(way, place.cell, side);
      previous = 0u;
      goesOn = all(vec3u(place.cell) < size) && place.distance < reach;
    }
    if !goesOn {
      traced.through *= f32(place.distance >= reach || seesSky(place.cell));
      break;
    }
    let inWorld = field.origin + place.cell;
    let id = gridIdInRow(gridRow(blockIds, idWindow, inWorld), u32(inWorld.x & 7));
    let block = optics[id];
    let next = leave(way, place.cell, 1);
    let isShut = (block.traits & (BLOCKS_RAYS | ((1u << place.side) & 63u))) != 0u;
    let box = nearestBox(block, start - vec3f(place.cell - origin), way.perCell);
    let meetsBox = box.distance < reach;
    let stops = isShut || meetsBox || ((block.traits & (1u << (next.side ^ 1u))) != 0u && next.distance < reach);
    // A run of one kind of glass or leaves counts once, as its outside is drawn once.
    let caught = select(block.cover * f32(id != previous), 1.0, stops);
    if takes != NO_LIGHT && caught > 0.0 {
      traced.light += tinted(outgoingAt(place.cell, select(place.side, box.side, stops && !isShut), takes), traced.through * caught);
    }
    if stops {
      let isBuried = (isShut && place.side == NO_SIDE) || box.distance < 0.0;
      return Traced(vec3f(), traced.light * f32(!isBuried), f32(!isBuried));
    }
    traced.through *= select(block.tint, vec3f(1.0), id == previous);
    previous = id;
    place = next;
  }
  // wgpu refuses a function with a result that ends in a loop.
  return traced;
}
