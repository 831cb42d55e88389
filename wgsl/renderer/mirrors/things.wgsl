// Models and a game's own things along a line of sight. They come from the picture, so only while they are in view.

import package::gpu::view::{pixelWidth, sightTo, view};
import package::grid::cells::{traceBrick, traceHasCell};
import package::grid::line::{traceEarliest, traceLatest};
import package::renderer::environment::{bricks, traceWindow};
import package::renderer::mirrors::beyond::borderShare;
import package::renderer::opaque_scene::{nearnessAt, pictureAt};
import package::renderer::screen::{onScreen, positionAt};

// Where the picture may show them.
struct Things {
  // The boxes of the models that are in view, the nearest first: for each its middle with the radius of the ball that holds
  // it, its x and y axes, and half its size.
  boxes: array<mat4x4f, 256>,
  boxCount: u32,
  // 1 if they may be anywhere.
  areAnywhere: u32,
  steps: u32,
}

@group(3) @binding(8) var<uniform> things: Things;

// In blocks: the first step of a march with nothing to guide it, how far that goes, and how deep it takes a thing to be.
const BLIND_MARCH = vec3f(0.3, 128.0, 0.5);
const MOST_BOXES_TRIED = 3;
const REFINEMENTS = 4;
// In blocks. What is no farther than this before a box is taken for another part of its model, such as an arm.
const NEAREST_STRANGER = 0.75;

// The distances at which a line enters a box and leaves it. The first is the greater if it misses.
fn throughBox(box: mat4x4f, start: vec3f, direction: vec3f) -> vec2f {
  let axes = mat3x3f(box[1].xyz, box[2].xyz, cross(box[1].xyz, box[2].xyz));
  let along = direction * axes;
  let speeds = max(abs(along), vec3f(1e-6));
  let ahead = (box[0].xyz - start) * axes * select(vec3f(-1.0), vec3f(1.0), along >= vec3f());
  return vec2f(traceLatest((ahead - box[3].xyz) / speeds), traceEarliest((ahead + box[3].xyz) / speeds));
}

// A stretch of a ray in which to search the picture.
struct Search {
  ends: vec2f,
  box: u32,
  isBlind: bool,
}

// Within the first box that a ray leaves past `after`. Both ends are `farthest` if there is none.
fn nextBox(start: vec3f, direction: vec3f, after: f32, farthest: f32) -> Search {
  var next = Search(vec2f(farthest), 0u, false);
  var at = 0u;
  loop {
    // On to the next whose ball the line meets.
    loop {
      let toMiddle = things.boxes[at][0].xyz - start;
      let offLine = toMiddle - direction * dot(toMiddle, direction);
      at++;
      continuing {
        break if dot(offLine, offLine) < things.boxes[at - 1u][0].w * things.boxes[at - 1u][0].w || at >= things.boxCount;
      }
    }
    let ends = throughBox(things.boxes[at - 1u], start, direction);
    if ends.x <= ends.y && ends.y > after && ends.x < next.ends.x {
      next = Search(ends, at - 1u, false);
    }
    continuing {
      break if at >= things.boxCount;
    }
  }
  next.ends = clamp(next.ends, vec2f(after), vec2f(farthest));
  return next;
}

// Whether a point lies in what the picture shows there. The picture has no far side of a model, so that is taken to lie as
// deep within the model's box as the near side does. A blind search takes in all that is within `slack` of the near side.
fn isInThing(point: vec3f, search: Search, slack: f32) -> bool {
  let screen = onScreen(point, 1.0);
  let sight = sightTo(point);
  // These are from the point, along the eye's line to it.
  let front = sightTo(positionAt(screen.xy, nearnessAt(screen.xy))).away - sight.away;
  if search.isBlind {
    return front < 0.0 && -front < max(BLIND_MARCH.z, slack);
  }
  let box = throughBox(things.boxes[search.box], point, sight.direction);
  let back = box.y - max(front - box.x, 0.0);
  let margin = pixelWidth(sight);
  return max(front, box.x) < margin && back > -margin && front > box.x - NEAREST_STRANGER;
}

// Blocks are traced, and never taken from the picture.
fn showsBlock(uv: vec2f) -> bool {
  const STEP_IN = 0.02;
  let shown = positionAt((floor(uv * view.size) + 0.5) / view.size, nearnessAt(uv));
  let sight = sightTo(shown);
  let cell = view.origin + vec3i(floor(shown + sight.direction * (STEP_IN + 4.0 * pixelWidth(sight))));
  let brick = traceBrick(bricks, traceWindow, cell >> vec3u(2u));
  return traceHasCell(brick.xy & brick.zw, cell);
}

struct Thing {
  distance: f32,
  color: vec3f,
  // 0 if the ray meets none.
  trust: f32,
}

// In steps that grow by a constant factor. A ray that starts on a thing must leave it before it can meet one.
fn marchPicture(start: vec3f, direction: vec3f, search: Search, steps: u32) -> Thing {
  let growth = pow((search.ends.y + BLIND_MARCH.x) / (search.ends.x + BLIND_MARCH.x), 1.0 / f32(steps));
  // The first step is to the very start of the stretch, where a model that fills its box begins.
  var before = (search.ends.x + BLIND_MARCH.x) / growth - BLIND_MARCH.x;
  var after = before;
  var wasOutside = search.ends.x > 0.0;
  // Once it has come to a thing, the later rounds halve the step that did so.
  var halvings = -1;
  var slack = 0.0;
  var step = 0u;
  loop {
    let isHalving = halvings >= 0;
    let next = select((before + BLIND_MARCH.x) * growth - BLIND_MARCH.x, 0.5 * (before + after), isHalving);
    slack = select(next - before, slack, isHalving);
    let isInside = isInThing(start + direction * next, search, slack);
    let isMet = isInside && wasOutside;
    wasOutside |= !isInside;
    after = select(after, next, isMet);
    before = select(next, before, isMet);
    halvings += i32(isHalving || isMet);
    step++;
    continuing {
      break if halvings == REFINEMENTS || (halvings < 0 && (step > steps || search.ends.y <= search.ends.x));
    }
  }
  let screen = onScreen(start + direction * after, 1.0);
  // A ray that has only passed behind something, such as a jetty, has not met it.
  if halvings < 0 || search.ends.y <= search.ends.x || !isInThing(start + direction * after, search, 0.25 * slack) || showsBlock(screen.xy) {
    return Thing();
  }
  // A pixel further in, since one on a model's outline holds some of what is behind it.
  let toMiddle = (onScreen(things.boxes[search.box][0].xyz, 1.0).xy - screen.xy) * view.size;
  let inward = select(clamp(toMiddle, vec2f(-1.0), vec2f(1.0)), vec2f(), search.isBlind);
  let shown = pictureAt((floor(screen.xy * view.size + inward) + 0.5) / view.size);
  // A block that still awaits its own mirror image has an alpha of 0.
  return Thing(after, shown.rgb, borderShare(screen) * select(1.0, saturate(shown.a), search.isBlind));
}

fn thingAlong(start: vec3f, direction: vec3f, farthest: f32) -> Thing {
  var thing = Thing();
  var after = 0.0;
  let boxTries = select(0, MOST_BOXES_TRIED, things.boxCount > 0u);
  for (var tried = 0; tried < boxTries + i32(things.areAnywhere) && thing.trust == 0.0; tried++) {
    var search = Search(vec2f(0.0, min(farthest, BLIND_MARCH.y)), 0u, true);
    if tried < boxTries {
      search = nextBox(start, direction, after, farthest);
      after = min(search.ends.y + 1e-3, farthest);
    }
    thing = marchPicture(start, direction, search, things.steps * select(1u, 2u, search.isBlind));
    // With no box left, on to the blind search.
    tried = select(tried, max(tried, boxTries - 1), after == farthest);
  }
  return thing;
}
