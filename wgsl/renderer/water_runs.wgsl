// The stretches of a ray that lie in water.

import package::gpu::view::view;
import package::grid::cells::{traceId, TraceMedium};
import package::grid::line::{TRACE_NO_AXIS, TracePlace, traceStep};
import package::grid::trace::{TRACE_SEEN, traceGoesOn, TraceOptions, TraceRay, traceSeek, TraceSpan, traceStart, TraceStart, TraceWalk, traceWorldCell};
import package::renderer::environment::{blockIds, bricks, HALO, lightWindow, traceWindow};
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
struct Stretch {
  times: vec2f,
  axes: vec2u,
}

// When the ray crosses the height `level` of the cell that it is in.
fn levelTime(span: TraceSpan, place: TracePlace, level: f32) -> f32 {
  let mirrored = select(1.0 - level, level, span.line.flip.y == 0);
  return (f32(place.cell.y) + mirrored - span.line.fraction.y) * span.line.rates.y;
}

// The part of a wet cell that lies under its surface. It ends before it starts if the ray passes over that.
fn wetStretch(span: TraceSpan, walk: TraceWalk, level: f32) -> Stretch {
  let exit = traceStep(span.line, walk.place);
  var wet = Stretch(vec2f(walk.place.time, exit.time), vec2u(walk.place.axis, exit.axis));
  let isRising = span.line.flip.y == 0;
  let crossing = levelTime(span, walk.place, level);
  let getsAbove = level < 1.0 && select(crossing > wet.times.x, crossing < wet.times.y, isRising);
  if getsAbove && mediumIn(traceWorldCell(span, walk) + vec3i(0, 1, 0)).water == 0u {
    let isCrossed = vec2(!isRising, isRising);
    wet = Stretch(select(wet.times, vec2f(crossing), isCrossed), select(wet.axes, vec2u(1u), isCrossed));
  }
  return wet;
}

// On from a wet cell to the last of those that have its id, short of any in which the ray may rise out of the water.
fn lastAlike(span: TraceSpan, start: TraceWalk, level: f32) -> TraceWalk {
  let id = traceId(blockIds, traceWindow, traceWorldCell(span, start));
  let maySurface = level < 1.0 && span.line.flip.y == 0;
  let end = min(span.end, select(span.end, levelTime(span, start.place, level), maySurface));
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

struct WaterRun {
  // Where to look for the next.
  walk: TraceWalk,
  // Its `water` is 0 if the ray has no more runs.
  medium: TraceMedium,
  stretch: Stretch,
  // It begins at glass, and so has no surface there.
  followsPane: bool,
}

// The next unbroken stretch of one kind of water.
fn nextWaterRun(span: TraceSpan, start: TraceWalk) -> WaterRun {
  var run = WaterRun(start, TraceMedium(), Stretch(vec2f(span.end), vec2u(TRACE_NO_AXIS)), false);
  var paneEnd = -1.0;
  var isOver = false;
  loop {
    let isIn = run.medium.water != 0u;
    if !isIn {
      run.walk = traceSeek(bricks, traceWindow, span, run.walk, SEEING).walk;
    }
    let medium = mediumIn(traceWorldCell(span, run.walk));
    let wet = wetStretch(span, run.walk, medium.level);
    let isWet = traceGoesOn(span, run.walk) && medium.water != 0u && wet.times.x <= min(wet.times.y, span.end);
    let joins = isWet && (!isIn || (medium.water == run.medium.water && wet.times.x == run.stretch.times.y));
    isOver = !traceGoesOn(span, run.walk) || (isIn && !joins);
    if joins {
      if !isIn {
        run = WaterRun(run.walk, medium, wet, wet.times.x == paneEnd);
      }
      run.walk = lastAlike(span, run.walk, medium.level);
      let last = wetStretch(span, run.walk, medium.level);
      run.stretch.times.y = min(last.times.y, span.end);
      run.stretch.axes.y = last.axes.y;
    }
    if !isOver {
      run.walk = stepped(span, run.walk);
      paneEnd = select(-1.0, run.walk.place.time, medium.isPane);
    }
    continuing {
      break if isOver;
    }
  }
  return run;
}
