// One leg of a line of sight: where it ends, and the surface that it finds there.

import package::gpu::view::{Sight, view};
import package::grid::cells::traceId;
import package::grid::line::traceFace;
import package::renderer::block_look::flatLookAt;
import package::renderer::block_materials::{bareSurface, cutoutSurface, finishedBlock, glassMaterial};
import package::renderer::block_point::{BlockPoint, normalOf};
import package::renderer::environment::{blockIds, traceWindow};
import package::renderer::maps::{MAPS, TINTS};
import package::renderer::media::BORDER_STEP;
import package::renderer::mirrors::forms::{firstBlock, FORM_FILLS_CELL, FormBox, forms, Gaze, isCutout, isGlass, Met, pointOf, pointOnBox};
import package::renderer::palette::{materials, plainTint, tintAt, UNTINTED};
import package::renderer::quads::{boxCoordinates, faceNormal, isFacet, QUAD_CROSSED};
import package::renderer::shading::surface::Surface;
import package::renderer::shading::water_light::unpackWater;
import package::renderer::water::{tiltAt, waterBends, waterIor, waterMaterial};
import package::renderer::water_runs::{nextWaterRun, startSeeing};

// Up to the next surface.
struct PathLeg {
  // With an id of 0 it leaves the bounds.
  met: Met,
  endsAtWater: bool,
  // The length of it that lies in water, and that water, not premultiplied.
  wetLength: f32,
  water: vec4f,
}

fn waterAt(word: u32, id: u32, position: vec3f) -> vec4f {
  var water = unpackWater(word);
  if (MAPS & TINTS) != 0u && materials[id].maps[3].w != UNTINTED {
    let tint = materials[id].tint;
    water = vec4f(water.rgb * tintAt(tint, view.origin.xz, position.xz) / max(plainTint(tint), vec3f(1e-3)), water.a);
  }
  return water;
}

fn nextLeg(gaze: Gaze) -> PathLeg {
  // Water ends at a block's face without a surface of its own.
  const SHORT_OF_BLOCK = 0.004;
  let first = firstBlock(gaze);
  let block = first.met;
  let start = startSeeing(gaze.start, gaze.direction, clamp(block.distance - SHORT_OF_BLOCK, 0.0, first.wetReach + SHORT_OF_BLOCK));
  let run = nextWaterRun(start.span, start.walk);
  if run.medium.water == 0u {
    return PathLeg(block, false, 0.0, vec4f());
  }
  let distances = run.stretch.times / start.span.line.timeScale;
  let enters = distances.x > 0.0 && !run.followsPane;
  var leg = PathLeg(block, enters || run.stretch.times.y < start.span.end, select(distances.y - distances.x, 0.0, enters), waterAt(run.medium.water, run.medium.waterId, gaze.start));
  if leg.endsAtWater {
    let distance = select(distances.y, distances.x, enters);
    let face = traceFace(start.span.line, select(run.stretch.axes.y, run.stretch.axes.x, enters)) ^ u32(!enters);
    let cell = view.origin + vec3i(floor(gaze.start + gaze.direction * distance - faceNormal(face) * BORDER_STEP));
    leg.met = Met(distance, cell, run.medium.waterId, 0u, face, enters, vec3f());
  }
  return leg;
}

// A surface that a path has come to.
struct Landing {
  point: BlockPoint,
  surface: Surface,
  // On the side that the path comes from.
  outward: vec3f,
  // Of the far side over that of the near one, as far as it bends the path.
  ior: f32,
}

// The index of refraction on the outside of a face of glass.
fn iorAround(met: Met, point: BlockPoint) -> f32 {
  let id = traceId(blockIds, traceWindow, met.cell + vec3i(floor(point.local + faceNormal(met.face) * BORDER_STEP)));
  let fills = (forms[id].flags & FORM_FILLS_CELL) != 0u || forms[id].first == forms[id].end;
  return select(1.0, materials[id].ior, id != met.id && fills);
}

// As `stepsOf` gives them for a pixel: a cone's footprint on a face is drawn out along the line of sight.
fn stepsOfCone(point: BlockPoint, direction: vec3f, width: f32) -> mat2x2f {
  const LEAST_FACING = 0.05;
  let normal = normalOf(point);
  let slanted = width / select(max(abs(dot(normal, direction)), LEAST_FACING), 1.0, (point.bits & QUAD_CROSSED) != 0u);
  let along = normalize(boxCoordinates(direction, normal) + vec2f(1e-6, 0.0));
  return mat2x2f(along * slanted, vec2f(-along.y, along.x) * width);
}

// `hasPlunged` is as in a Path.
fn land(gaze: Gaze, leg: PathLeg, hasPlunged: bool) -> Landing {
  let met = leg.met;
  let position = gaze.start + gaze.direction * met.distance;
  var point = pointOf(met, position);
  if leg.endsAtWater {
    point = pointOnBox(met.cell, met.id, point.local, met.face, FormBox(vec3f(), vec3f(1.0)));
  }
  let normal = normalOf(point);
  let width = gaze.width + gaze.spread * met.distance;
  var look = flatLookAt(point, stepsOfCone(point, gaze.direction, width));
  let ior = materials[met.id].ior;
  var landing = Landing(point, Surface(), select(-normal, normal, met.isFront), 1.0);
  if leg.endsAtWater {
    let tilt = tiltAt(position, normal, Sight(gaze.direction, width * view.pixelsPerUnit));
    // What went in straight comes out straight, as behind a waterfall that is seen directly.
    let isLikeFront = met.isFront || (hasPlunged && ior == 1.0);
    landing.surface = waterMaterial(point, look, gaze.direction, tilt, waterIor(ior, isLikeFront), met.isFront);
    landing.ior = select(1.0, waterIor(ior, isLikeFront), waterBends(ior, isLikeFront));
  } else if isGlass(point) {
    let inward = select(ior / iorAround(met, point), 1.0, isFacet(point.bits));
    landing.ior = select(1.0 / inward, inward, met.isFront);
    // As when it is drawn, only its near side has a colour.
    look.alpha *= f32(met.isFront);
    look.relief.normal = landing.outward;
    landing.surface = glassMaterial(point, look, gaze.direction, landing.ior);
  } else {
    var bare = bareSurface(point, look);
    if isCutout(point) {
      bare = cutoutSurface(point, look, met.isFront);
    }
    landing.surface = finishedBlock(point, look, bare, gaze.direction);
  }
  return landing;
}
