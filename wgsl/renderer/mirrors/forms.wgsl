// The first block that a line of sight meets, in the form in which it is drawn: boxes, crossed planes or a model's facets.

import package::gpu::view::view;
import package::grid::cells::traceId;
import package::grid::line::{traceEarliest, traceFirstAxis, traceLastAxis, traceLatest};
import package::grid::trace::{TRACE_NO_FACE, traceSeek, traceWorldCell};
import package::renderer::block_look::colorCoordinates;
import package::renderer::block_point::{BlockPoint, idOf, QUAD_INSET};
import package::renderer::environment::{blockIds, bricks, traceWindow};
import package::renderer::palette::{FACET_IS_GLASS, facets, materials, pictureOn, samplePicture};
import package::renderer::quads::{boxCoordinates, CELLS, crossedCoordinates, faceNormal, NO_CELLS, QUAD_CROSSED, QUAD_FACET};
import package::renderer::water_runs::{ENDLESS, SEEING, startSeeing, stepped};

struct Form {
  flags: u32,
  // No face shows between blocks that have the same.
  look: u32,
  // Its boxes, or with FORM_MODEL its facets.
  first: u32,
  end: u32,
}

const FORM_CUTOUT = 1u;
const FORM_GLASS = 2u;
const FORM_CROSSED = 4u;
const FORM_MODEL = 8u;
const FORM_FILLS_CELL = 16u;
// Under more of its kind it fills its cell.
const FORM_FLUID = 32u;
// No light gets into its cell, so its inner faces take that of the next.
const FORM_SOLID = 64u;
// Its cell has water in it.
const FORM_WET = 128u;

struct FormBox {
  low: vec3f,
  high: vec3f,
}

// By id.
@group(1) @binding(7) var<storage, read> forms: array<Form>;
@group(1) @binding(8) var<storage, read> formBoxes: array<FormBox>;

// In blocks. A ray that starts this little way inside something solid still meets it.
const FORM_SKIN = 0.02;

// A place on a block.
struct Met {
  distance: f32,
  cell: vec3i,
  // 0 if the ray meets nothing.
  id: u32,
  // The box or the facet.
  part: u32,
  // Of a box. For crossed planes, which of the two.
  face: u32,
  isFront: bool,
  // Of a facet: how much its second and its third vertex count, and its first or, if negative, its fourth.
  shares: vec3f,
}

// A ray within one cell.
struct Local {
  start: vec3f,
  direction: vec3f,
  // What is no farther than this has been passed.
  after: f32,
}

fn formIn(cell: vec3i) -> Form {
  return forms[traceId(blockIds, traceWindow, cell)];
}

fn nearer(met: Met, other: Met, counts: bool) -> Met {
  if counts && other.distance < met.distance {
    return other;
  }
  return met;
}

fn meetCrossed(before: Met, at: u32, ray: Local) -> Met {
  let box = formBoxes[at];
  let offset = ray.start - 0.5 * (box.low + box.high);
  var met = before;
  for (var plane = 0u; plane < 2u; plane++) {
    let across = vec2f(1.0, select(1.0, -1.0, plane == 1u));
    let distance = -dot(offset.xz, across) / dot(ray.direction.xz, across);
    let isInside = all(abs(offset + ray.direction * distance) < 0.5 * (box.high - box.low));
    met = nearer(met, Met(distance, met.cell, met.id, at, plane, true, vec3f()), distance > ray.after && isInside);
  }
  return met;
}

// Whether a face on the cell's border is not drawn, because of the block that lies against it.
fn isCovered(cell: vec3i, form: Form, face: u32, isFront: bool) -> bool {
  let next = formIn(cell + vec3i(faceNormal(face)));
  // A ray that leaves glass for another whole block meets that block's face alone.
  return next.look == form.look || (!isFront && (form.flags & FORM_GLASS) != 0u && (next.flags & FORM_FILLS_CELL) != 0u);
}

fn meetBox(before: Met, form: Form, at: u32, ray: Local) -> Met {
  var box = formBoxes[at];
  if (form.flags & FORM_FLUID) != 0u && formIn(before.cell + vec3i(0, 1, 0)).look == form.look {
    box.high.y = 1.0;
  }
  let isForward = ray.direction >= vec3f();
  let rates = select(vec3f(-1.0), vec3f(1.0), isForward) / max(abs(ray.direction), vec3f(1e-9));
  let entries = (select(box.high, box.low, isForward) - ray.start) * rates;
  let exits = (select(box.low, box.high, isForward) - ray.start) * rates;
  let entry = traceLatest(entries);
  let exit = traceEarliest(exits);
  let isSeeThrough = (form.flags & (FORM_CUTOUT | FORM_GLASS)) != 0u;
  let isFront = entry > select(min(ray.after, -FORM_SKIN), ray.after, isSeeThrough);
  let axis = select(traceFirstAxis(exits, exit), traceLastAxis(entries, entry), isFront);
  let face = 2u * axis + u32(isForward[axis] != isFront);
  // Glass shows its far side only if that bends the ray.
  let hasBack = (form.flags & FORM_CUTOUT) != 0u || materials[before.id].ior > 1.0;
  let distance = select(exit, entry, isFront);
  let isMet = entry <= exit && exit > ray.after && (isFront || (isSeeThrough && hasBack));
  return nearer(before, Met(distance, before.cell, before.id, at, face, isFront, vec3f()), isMet);
}

// Möller and Trumbore's test, for the front of a triangle: the distance, and the shares of `b` and `c`.
fn meetTriangle(a: vec3f, b: vec3f, c: vec3f, ray: Local) -> vec3f {
  // Closes the cracks between triangles.
  const GROWTH = 1e-4;
  let normal = cross(b - a, c - a);
  let facing = -dot(ray.direction, normal);
  let turn = cross(ray.start - a, ray.direction);
  let found = vec3f(dot(ray.start - a, normal), dot(c - a, turn), -dot(b - a, turn)) / max(facing, 1e-20);
  let isInside = min(found.y, found.z) > -GROWTH && found.y + found.z < 1.0 + GROWTH;
  return select(vec3f(ENDLESS), found, facing > 0.0 && isInside && found.x > ray.after);
}

fn meetFacet(before: Met, at: u32, ray: Local) -> Met {
  let corners = facets[at].positions;
  let first = meetTriangle(corners[0].xyz, corners[1].xyz, corners[2].xyz, ray);
  let second = meetTriangle(corners[3].xyz, corners[2].xyz, corners[1].xyz, ray);
  let isFirst = first.x <= second.x;
  let shares = select(vec3f(second.zy, second.y + second.z - 1.0), vec3f(first.yz, 1.0 - first.y - first.z), isFirst);
  return nearer(before, Met(min(first.x, second.x), before.cell, before.id, at, TRACE_NO_FACE, true, shares), true);
}

fn meetInCell(cell: vec3i, id: u32, ray: Local) -> Met {
  let form = forms[id];
  var met = Met(ENDLESS, cell, id, 0u, TRACE_NO_FACE, true, vec3f());
  var at = form.first;
  loop {
    if at < form.end {
      if CELLS != NO_CELLS && (form.flags & FORM_MODEL) != 0u {
        met = meetFacet(met, at, ray);
      } else if (form.flags & FORM_CROSSED) != 0u {
        met = meetCrossed(met, at, ray);
      } else {
        met = meetBox(met, form, at, ray);
      }
    }
    at++;
    continuing {
      break if at >= form.end;
    }
  }
  return met;
}

// A point on a face of a box, as `placeQuad` would make it.
fn pointOnBox(cell: vec3i, id: u32, local: vec3f, face: u32, box: FormBox) -> BlockPoint {
  let normal = faceNormal(face);
  let onAxis = normal != vec3f();
  let isOnBorder = dot(local - 0.5, normal) > 0.5 - QUAD_INSET;
  let ahead = 0.5 + select(vec3f(), normal, isOnBorder || (forms[id].flags & FORM_SOLID) != 0u);
  var point = BlockPoint();
  point.local = local;
  point.uv = boxCoordinates(local, normal);
  point.meshOrigin = cell;
  point.low = select(box.low + QUAD_INSET, ahead, onAxis);
  point.high = select(box.high - QUAD_INSET, ahead, onAxis);
  point.color = materials[id].color;
  point.finish = vec3f(materials[id].glow, materials[id].roughness, materials[id].metal);
  point.bits = id | (face << 16u);
  point.picture = pictureOn(id, face);
  point.maps = materials[id].maps[face];
  point.tint = materials[id].tint;
  return point;
}

// `position` is from the view's origin.
fn pointOf(met: Met, position: vec3f) -> BlockPoint {
  let flags = forms[met.id].flags;
  let local = position - vec3f(met.cell - view.origin);
  let box = formBoxes[met.part];
  let isCrossed = (flags & FORM_CROSSED) != 0u;
  var point = pointOnBox(met.cell, met.id, local, select(min(met.face, 5u), 3u, isCrossed), box);
  if isCrossed {
    let along = (local - box.low) / (box.high - box.low);
    point.uv = crossedCoordinates(vec2f(select(along.z, along.x, met.face == 1u), 1.0 - along.y));
    point.low = vec3f(QUAD_INSET);
    point.high = vec3f(1.0 - QUAD_INSET);
    point.bits |= QUAD_CROSSED;
    point.picture = pictureOn(met.id, 1u + 4u * met.face);
    point.maps = materials[met.id].maps[1u + 4u * met.face];
  }
  if CELLS != NO_CELLS && (flags & FORM_MODEL) != 0u {
    let shares = vec4f(max(met.shares.z, 0.0), met.shares.xy, max(-met.shares.z, 0.0));
    let normal = facets[met.part].normals * shares;
    point.uv = vec2f((facets[met.part].positions * shares).w, normal.w);
    point.low = local;
    point.high = local;
    point.normal = normal.xyz;
    point.color = facets[met.part].colors * shares;
    point.finish = facets[met.part].finish;
    point.bits = met.id | QUAD_FACET | facets[met.part].flags;
    point.picture = facets[met.part].picture;
    point.maps = facets[met.part].maps;
  }
  return point;
}

fn isGlass(point: BlockPoint) -> bool {
  return select((forms[idOf(point)].flags & FORM_GLASS) != 0u, (point.bits & FACET_IS_GLASS) != 0u, (point.bits & QUAD_FACET) != 0u);
}

fn isCutout(point: BlockPoint) -> bool {
  return (forms[idOf(point)].flags & (FORM_CUTOUT | FORM_MODEL)) != 0u && !isGlass(point);
}

// Whether the ray goes on past a place on a block: through a hole in its picture, or where no face is drawn.
fn isGap(met: Met, point: BlockPoint, width: f32) -> bool {
  let form = forms[met.id];
  let isBox = (form.flags & (FORM_MODEL | FORM_CROSSED)) == 0u;
  let isOnBorder = dot(point.local - 0.5, faceNormal(met.face)) > 0.5 - QUAD_INSET;
  if isBox && isOnBorder && isCovered(met.cell, form, met.face, met.isFront) {
    return true;
  }
  if !isCutout(point) {
    return false;
  }
  let texel = samplePicture(colorCoordinates(point), mat2x2f(width, 0.0, 0.0, width), point.picture);
  // One ray cannot average fine holes in dense leaves, which would twinkle.
  return texel.color.a * point.color.a + max(texel.threshold, 0.5) < 1.0;
}

// A line of sight. It stands for a cone, which is `width` wide at its start and gains `spread` with each block.
struct Gaze {
  start: vec3f,
  direction: vec3f,
  width: f32,
  spread: f32,
}

struct FirstBlock {
  // With an id of 0, its distance is that at which the line leaves the bounds.
  met: Met,
  // There is no water past this distance.
  wetReach: f32,
}

fn firstBlock(gaze: Gaze) -> FirstBlock {
  let start = startSeeing(gaze.start, gaze.direction, ENDLESS);
  let span = start.span;
  var walk = start.walk;
  var met = Met();
  var after = 0.0;
  var wetEnd = 0.0;
  var isOver = false;
  loop {
    let found = traceSeek(bricks, traceWindow, span, walk, SEEING);
    walk = found.walk;
    let cell = traceWorldCell(span, walk);
    let id = select(0u, traceId(blockIds, traceWindow, cell), found.isMatter);
    met = meetInCell(cell, id, Local(gaze.start - vec3f(cell - view.origin), gaze.direction, after));
    wetEnd = select(wetEnd, stepped(span, walk).place.time, (forms[id].flags & FORM_WET) != 0u);
    isOver = !found.isMatter || met.distance < ENDLESS;
    let mayHaveGap = met.distance < ENDLESS && (forms[id].flags & (FORM_CUTOUT | FORM_GLASS | FORM_MODEL)) != 0u;
    if mayHaveGap && isGap(met, pointOf(met, gaze.start + gaze.direction * met.distance), gaze.width + gaze.spread * met.distance) {
      after = met.distance;
      walk.stepsLeft--;
      isOver = false;
    } else if !isOver {
      walk = stepped(span, walk);
      after = 0.0;
    }
    continuing {
      break if isOver;
    }
  }
  if met.id == 0u {
    met.distance = max(span.end, 0.0) / span.line.timeScale;
  }
  return FirstBlock(met, wetEnd / span.line.timeScale);
}
