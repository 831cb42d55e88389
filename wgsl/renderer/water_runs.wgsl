// The stretches of a ray that lie in water.

import package::gpu::view::view;
import package::grid::cells::{traceId, traceMedium, TraceMedium};
import package::grid::line::{TRACE_NO_AXIS, TracePlace, traceStep};
import package::grid::trace::{TRACE_SEEN, traceGoesOn, TraceOptions, TraceRay, traceSeek, TraceSpan, traceStart, TraceStart, TraceWalk, traceWorldCell};
import package::renderer::environment::{blockIds, bricks, HALO, lightWindow, optics, traceWindow};
import package::renderer::shading::water_light::mediumIn;

const SEEING = TraceOptions(TRACE_SEEN, 0u, 0.0);
const ENDLESS = 1e9;

// A line of sight meets only what is drawn, which is what lies in the bounds. `start` is from the view's origin.
fn startSeeing(start: vec3f, direction: vec3f, farthest: f32) -> TraceStart {
  var window = traceWindow;
  window.low = lightWindow.origin + HALO;
  window.high = lightWindow.origin + lightWindow.size - HALO;
  return traceStart(window, TraceRay(view.origin, start, direction, farthest), SEEING);
}

fn stepped(span: TraceSpan, walk: TraceWalk) -> TraceWalk {
  return TraceWalk(traceStep(span.line, walk.place), 0u, walk.stepsLeft - 1);
}

// Between two times of a ray's line, with the axis across which each end lies.
struct WetStretch {
  times: vec2f,
  axes: vec2u,
}

// When the ray crosses the height `level` of the cell that it is in.
fn levelTime(span: TraceSpan, place: TracePlace, level: f32) -> f32 {
  let mirrored = select(1.0 - level, level, span.line.flip.y == 0);
  return (f32(place.cell.y) + mirrored - span.line.fraction.y) * span.line.rates.y;
}

// On from a cell to the last of those that follow it with the same id, and are entered before the time `end`.
fn lastAlike(span: TraceSpan, start: TraceWalk, id: u32, end: f32) -> TraceWalk {
  var walk = start;
  loop {
    let next = stepped(span, walk);
    let goesOn = next.place.time < end && next.stepsLeft > 0 && traceId(blockIds, traceWindow, traceWorldCell(span, next)) == id;
    if goesOn {
      walk = next;
    }
    continuing {
      break if !goesOn;
    }
  }
  return walk;
}

struct WetCells {
  last: TraceWalk,
  // The part that lies under the surface. It ends before it starts if the ray passes over that.
  stretch: WetStretch,
}

// The cell that a ray is at, and those like it that follow, as far as the ray cannot cross the surface on the way.
fn wetCells(span: TraceSpan, first: TraceWalk, id: u32, level: f32) -> WetCells {
  let isRising = span.line.flip.y == 0;
  let crossing = levelTime(span, first.place, level);
  let isPartFull = level < 1.0;
  let staysUnder = select(crossing < traceStep(span.line, first.place).time, true, isRising || !isPartFull);
  let end = select(span.end, min(span.end, crossing), isRising && isPartFull);
  let last = lastAlike(span, first, id, select(0.0, end, staysUnder && level > 0.0));
  let exit = traceStep(span.line, last.place);
  var wet = WetStretch(vec2f(first.place.time, exit.time), vec2u(first.place.axis, exit.axis));
  let getsAbove = isPartFull && level > 0.0 && select(crossing > wet.times.x, crossing < wet.times.y, isRising);
  let cell = select(traceWorldCell(span, first), traceWorldCell(span, last), isRising);
  if getsAbove && mediumIn(cell + vec3i(0, 1, 0)).water == 0u {
    let isCrossed = vec2(!isRising, isRising);
    wet = WetStretch(select(wet.times, vec2f(crossing), isCrossed), select(wet.axes, vec2u(1u), isCrossed));
  }
  return WetCells(last, wet);
}

struct WaterRun {
  // Where to look for the next.
  walk: TraceWalk,
  // Its `water` is 0 if the ray has no more runs.
  medium: TraceMedium,
  stretch: WetStretch,
  // It begins at glass, and so has no surface there.
  followsPane: bool,
}

// The next unbroken stretch of one kind of water.
fn nextWaterRun(span: TraceSpan, start: TraceWalk) -> WaterRun {
  var run = WaterRun(start, TraceMedium(), WetStretch(vec2f(span.end), vec2u(TRACE_NO_AXIS)), false);
  var paneEnd = -1.0;
  var isOver = false;
  loop {
    let isIn = run.medium.water != 0u;
    if !isIn {
      run.walk = traceSeek(bricks, traceWindow, span, run.walk, SEEING).walk;
    }
    let id = traceId(blockIds, traceWindow, traceWorldCell(span, run.walk));
    let medium = traceMedium(optics, id);
    let cells = wetCells(span, run.walk, id, medium.level);
    let wet = cells.stretch;
    let isWet = traceGoesOn(span, run.walk) && medium.water != 0u && wet.times.x <= min(wet.times.y, span.end);
    let joins = isWet && (!isIn || (medium.water == run.medium.water && wet.times.x == run.stretch.times.y));
    isOver = !traceGoesOn(span, run.walk) || (isIn && !joins);
    if joins {
      if !isIn {
        run = WaterRun(run.walk, medium, wet, wet.times.x == paneEnd);
      }
      run.walk = cells.last;
      run.stretch.times.y = min(wet.times.y, span.end);
      run.stretch.axes.y = wet.axes.y;
    }
    if !isOver {
      run.walk = stepped(span, run.walk);
      paneEnd = select(-1.0, run.walk.place.time, medium.isPane);
    }
    continuing {
      break if isOver || !traceGoesOn(span, run.walk);
    }
  }
  return run;
}
