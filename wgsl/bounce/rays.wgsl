// The rays of a solve: what is left of them at their end, and the light of the faces that they meet.

import package::bounce::field::{albedoAt, blockIds, bricks, colorsOf, faces, field, heights, heightsWindow, index, optics, step, tinted, traceWindow};
import package::bounce::index::{BOUNCE_FIRST_FACE, BOUNCE_NO_FACE, bounceBitOf, bounceEntryAt, bounceFaceIn, bounceUnpack};
import package::grid::roofs::roofHeight;
import package::grid::trace::{TRACE_NO_FACE, TRACE_STOPS_AT_CUTOUTS, TraceHit, traceLight, TraceOptions, TraceRay, traceWith};

const ENDLESS = 1e9;
// What a ray takes from the faces that it meets.
const NO_LIGHT = 0u;
const DIRECT_LIGHT = 1u;
const BOUNCED_LIGHT = 2u;
// After this many crowns of leaves, too little is left of a ray to follow.
const MOST_CUTOUTS = 4u;
// In cells: from a plane, into the cell behind it.
const STEP_PAST = 0.001;

struct Gathered {
  // What is left of the ray at the sky.
  transmittance: vec3f,
  // Of the sky, the sun and the lamps: what the faces send along it.
  light: mat3x3f,
  // 0 if it began inside a block.
  counts: f32,
}

// Within the solve's window. Here and below, a cell is counted from that window's origin.
fn traceInField(cell: vec3i, start: vec3f, direction: vec3f, farthest: f32, flags: u32) -> TraceHit {
  var window = traceWindow;
  window.low = field.origin;
  window.high = field.origin + 8 * field.bricks;
  // A ray that does not fall has left all matter at its top.
  window.high.y = select(field.origin.y + field.top, window.high.y, direction.y < 0.0);
  let ray = TraceRay(field.origin + cell, start, direction, farthest);
  var hit = traceWith(bricks, blockIds, optics, window, ray, TraceOptions(flags, 0u, 0.0));
  hit.cell -= field.origin;
  return hit;
}

fn transmittanceAlong(cell: vec3i, start: vec3f, direction: vec3f, farthest: f32) -> vec3f {
  return traceLight(traceInField(cell, start, direction, farthest, 0u));
}

// The world goes on beyond the window, and the sky is there only where nothing is overhead.
fn seesSky(cell: vec3i) -> bool {
  let isOpen = f32(cell.y) >= roofHeight(heights, heightsWindow, field.origin.xz + cell.xz, field.origin.y);
  return select(isOpen, field.hangsFree == 1u, cell.y < 0);
}

fn faceNumberAt(cell: vec3i, side: u32) -> u32 {
  let record = index[bounceEntryAt(field.bricks, cell)];
  let bit = 512u * side + bounceBitOf(cell);
  let face = bounceFaceIn(index[record + (bit >> 4u)], bit, index[record + BOUNCE_FIRST_FACE]);
  return select(face, BOUNCE_NO_FACE, record == 0u || side == TRACE_NO_FACE);
}

fn outgoingAt(cell: vec3i, side: u32, takes: u32) -> mat3x3f {
  let face = faceNumberAt(cell, side);
  if face == BOUNCE_NO_FACE {
    return mat3x3f();
  }
  if takes == DIRECT_LIGHT {
    return tinted(colorsOf(faces[face].direct), albedoAt(face));
  }
  let first = 3u * step.slot;
  return mat3x3f(bounceUnpack(faces[face].outgoing[first]), bounceUnpack(faces[face].outgoing[first + 1u]), bounceUnpack(faces[face].outgoing[first + 2u]));
}

fn isBuried(hit: TraceHit) -> bool {
  return hit.isHit && hit.face == TRACE_NO_FACE;
}

fn gatherSky(cell: vec3i, start: vec3f, direction: vec3f) -> Gathered {
  let hit = traceInField(cell, start, direction, ENDLESS, 0u);
  var gathered = Gathered(vec3f(), mat3x3f(), f32(!isBuried(hit)));
  if !hit.isHit {
    let outside = start + direction * hit.distance + sign(direction) * STEP_PAST;
    gathered.transmittance = hit.transmittance * f32(seesSky(cell + vec3i(floor(outside))));
  }
  return gathered;
}

// A cut-out sends its share, and the ray goes on from just inside it.
fn gatherFaces(firstCell: vec3i, firstStart: vec3f, direction: vec3f, takes: u32) -> Gathered {
  var cell = firstCell;
  var start = firstStart;
  var gathered = Gathered(vec3f(), mat3x3f(), 1.0);
  var left = vec3f(1.0);
  var cutouts = 0u;
  loop {
    let hit = traceInField(cell, start, direction, ENDLESS, TRACE_STOPS_AT_CUTOUTS);
    left *= hit.transmittance;
    let goesOn = hit.cover > 0.0;
    gathered.counts = f32(!isBuried(hit));
    if hit.isHit {
      gathered.light += tinted(outgoingAt(hit.cell, hit.face, takes), left * select(1.0, hit.cover, goesOn));
    }
    start = clamp(start + direction * hit.distance - vec3f(hit.cell - cell), vec3f(STEP_PAST), vec3f(1.0 - STEP_PAST));
    cell = hit.cell;
    cutouts++;
    continuing {
      break if !goesOn || cutouts > MOST_CUTOUTS;
    }
  }
  return gathered;
}

fn gatherAlong(cell: vec3i, start: vec3f, direction: vec3f, takes: u32) -> Gathered {
  if takes == NO_LIGHT {
    return gatherSky(cell, start, direction);
  }
  return gatherFaces(cell, start, direction, takes);
}
