// What a line of sight meets that is no block: the sky, and from the picture, models, a game's own things and bolts.

import package::gpu::view::{pixelWidth, sightTo, view};
import package::grid::cells::{traceBrick, traceHasCell};
import package::renderer::environment::{bricks, environment, FLASH_TERM, FOG_TERM, has, NO_SKY_TERM, sky, traceWindow};
import package::renderer::opaque_scene::{nearnessAt, opaqueSampler, pictureAt};
import package::renderer::screen::{onScreen, positionAt};
import package::renderer::shading::fog::{fogColor, fogShareOfSky};
import package::sky::sky_map::{groundShare, groundUnder, skyMapCoordinates};

// Where the picture may show things that are no blocks.
struct Things {
  // The middle and the radius of each model that is in view, the nearest first.
  balls: array<vec4f, 256>,
  ballCount: u32,
  // 1 if they may be anywhere.
  areAnywhere: u32,
  steps: u32,
  hasBolts: u32,
}

@group(3) @binding(8) var<uniform> things: Things;
// Lightning alone, which is not in the picture yet.
@group(3) @binding(9) var bolts: texture_2d<f32>;
@group(3) @binding(10) var skyMap: texture_2d<f32>;

// What comes from the picture fades over this share of it at its border.
const PICTURE_BORDER = 0.06;
// The sun's disc has its own glint.
const BRIGHTEST_SKY = 6.0;
// In blocks: the first step of a march with nothing to guide it, and how far that goes.
const BLIND_MARCH = vec2f(0.3, 128.0);
const MOST_BALLS_TRIED = 3;
const REFINEMENTS = 4;
// In blocks: the least that a thing is taken to reach behind what the picture shows of it.
const THING_DEPTH = 0.25;

fn borderShare(screen: vec4f) -> f32 {
  let margins = min(screen.xy, 1.0 - screen.xy) / PICTURE_BORDER;
  return saturate(min(margins.x, margins.y)) * f32(screen.w > 0.0);
}

// The picture has the sky in finer detail than its map, and the stars.
fn skyAlong(direction: vec3f) -> vec3f {
  var mapped = vec3f();
  if !has(NO_SKY_TERM) {
    let above = textureSampleLevel(skyMap, opaqueSampler, skyMapCoordinates(direction), 0.0).rgb;
    mapped = mix(above, groundUnder(sky, direction), groundShare(direction));
  }
  if has(FOG_TERM) {
    mapped = mix(mapped, fogColor(), fogShareOfSky(direction));
  }
  let screen = onScreen(direction, 0.0);
  // Unfiltered, so that it takes in no edge of a thing. A transparent picture has no sky.
  let middle = (floor(screen.xy * view.size) + 0.5) / view.size;
  let shown = pictureAt(middle);
  let isSky = nearnessAt(middle) == 0.0 && view.isParallel == 0u;
  return mix(mapped, min(shown.rgb, vec3f(BRIGHTEST_SKY)), saturate(shown.a) * borderShare(screen) * f32(isSky));
}

// A bolt has no depth in the picture, so it is looked for as far off as its strike. It shows if that is within `farthest`.
fn boltsAlong(start: vec3f, direction: vec3f, farthest: f32) -> vec3f {
  let away = distance(start.xz, environment.flashFoot.xz) / max(length(direction.xz), 1e-3);
  if things.hasBolts == 0u || (has(FLASH_TERM) && away > farthest) {
    return vec3f();
  }
  let screen = select(onScreen(direction, 0.0), onScreen(start + direction * away, 1.0), has(FLASH_TERM));
  return textureSampleLevel(bolts, opaqueSampler, screen.xy, 0.0).rgb * borderShare(screen);
}

// A stretch of a ray in which to search the picture.
struct Search {
  ends: vec2f,
  // Of the model that lies there: how far its middle is from the eye, and its radius. 0 for a blind search.
  away: f32,
  radius: f32,
}

// Within the first ball that a ray leaves past `after`. Both ends are `farthest` if there is none.
fn nextBall(start: vec3f, direction: vec3f, after: f32, farthest: f32) -> Search {
  var next = vec2f(farthest);
  var ball = 0u;
  for (var at = 0u; at < things.ballCount; at++) {
    let toMiddle = things.balls[at].xyz - start;
    let along = dot(toMiddle, direction);
    let square = things.balls[at].w * things.balls[at].w - dot(toMiddle, toMiddle) + along * along;
    let ends = along + vec2f(-1.0, 1.0) * sqrt(max(square, 0.0));
    let isNext = square > 0.0 && ends.y > after && ends.x < next.x;
    next = select(next, ends, isNext);
    ball = select(ball, at, isNext);
  }
  return Search(clamp(next, vec2f(after), vec2f(farthest)), sightTo(things.balls[ball].xyz).away, things.balls[ball].w);
}

// Whether a point lies in what the picture shows there, or within `slack` behind it. The picture has no far side of a model, so
// that is taken to lie as far behind the model's middle as the near side lies before it.
fn isInThing(point: vec3f, search: Search, slack: f32) -> bool {
  let screen = onScreen(point, 1.0);
  let front = sightTo(positionAt(screen.xy, nearnessAt(screen.xy))).away;
  let depth = sightTo(point).away - front;
  return depth > 0.0 && depth < max(min(2.0 * (search.away - front), search.radius), max(THING_DEPTH, slack));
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
  var before = search.ends.x;
  var after = before;
  var wasOutside = before > 0.0;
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
      break if halvings == REFINEMENTS || (halvings < 0 && (step >= steps || search.ends.y <= search.ends.x));
    }
  }
  let screen = onScreen(start + direction * after, 1.0);
  // A ray that has only passed behind something, such as a jetty, has not met it.
  if halvings < 0 || !isInThing(start + direction * after, search, 0.25 * slack) || showsBlock(screen.xy) {
    return Thing();
  }
  let shown = pictureAt((floor(screen.xy * view.size) + 0.5) / view.size);
  // A block that still awaits its own mirror image has an alpha of 0.
  return Thing(after, shown.rgb, borderShare(screen) * select(saturate(shown.a), 1.0, search.radius > 0.0));
}

fn thingAlong(start: vec3f, direction: vec3f, farthest: f32) -> Thing {
  var thing = Thing();
  var after = 0.0;
  let ballTries = select(0, MOST_BALLS_TRIED, things.ballCount > 0u);
  for (var tried = 0; tried < ballTries + i32(things.areAnywhere) && thing.trust == 0.0; tried++) {
    let isBlind = tried == ballTries;
    var search = Search(vec2f(0.0, min(farthest, BLIND_MARCH.y)), 0.0, 0.0);
    if !isBlind {
      search = nextBall(start, direction, after, farthest);
      after = search.ends.y + 1e-3;
    }
    thing = marchPicture(start, direction, search, things.steps * select(1u, 2u, isBlind));
    // With no ball left, on to the blind search.
    tried = select(tried, max(tried, ballTries - 1), after >= farthest);
  }
  return thing;
}
