// What a line of sight meets that is no block: the sky, and from the picture, models, a game's own things and bolts.

import package::gpu::view::{pixelWidth, sightTo, view};
import package::grid::cells::{traceBrick, traceHasCell, traceSeenIn};
import package::renderer::environment::{bricks, environment, FLASH_TERM, FOG_TERM, has, NO_SKY_TERM, sky, traceWindow};
import package::renderer::opaque_scene::{colorAt, nearnessAt, opaqueSampler, pictureAt};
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
// In blocks: how deep a thing is taken to be behind what the picture shows of it.
const THING_DEPTH = 0.6;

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

// Where a ray enters and leaves the first ball that it enters past `after`. Both are `farthest` if there is none.
fn nextBall(start: vec3f, direction: vec3f, after: f32, farthest: f32) -> vec2f {
  var next = vec2f(farthest);
  for (var at = 0u; at < things.ballCount; at++) {
    let toMiddle = things.balls[at].xyz - start;
    let along = dot(toMiddle, direction);
    let square = things.balls[at].w * things.balls[at].w - dot(toMiddle, toMiddle) + along * along;
    let ends = along + vec2f(-1.0, 1.0) * sqrt(max(square, 0.0));
    next = select(next, ends, square > 0.0 && ends.y > after && ends.x < next.x);
  }
  return clamp(next, vec2f(after), vec2f(farthest));
}

// How far a point lies behind what the picture shows there.
fn depthBehind(point: vec3f) -> f32 {
  let screen = onScreen(point, 1.0);
  return sightTo(point).away - sightTo(positionAt(screen.xy, nearnessAt(screen.xy))).away;
}

// Blocks are traced, and never taken from the picture.
fn showsBlock(uv: vec2f) -> bool {
  const STEP_IN = 0.02;
  let shown = positionAt((floor(uv * view.size) + 0.5) / view.size, nearnessAt(uv));
  let sight = sightTo(shown);
  let cell = view.origin + vec3i(floor(shown + sight.direction * (STEP_IN + 4.0 * pixelWidth(sight))));
  return traceHasCell(traceSeenIn(traceBrick(bricks, traceWindow, cell >> vec3u(2u))).zw, cell);
}

struct Thing {
  distance: f32,
  color: vec3f,
  // 0 if the ray meets none.
  trust: f32,
}

// Between two distances, in steps that grow by a constant factor.
fn marchPicture(start: vec3f, direction: vec3f, ends: vec2f, steps: u32) -> Thing {
  let growth = pow((ends.y + BLIND_MARCH.x) / (ends.x + BLIND_MARCH.x), 1.0 / f32(steps));
  var before = ends.x;
  var after = ends.x;
  var isBehind = false;
  var step = 0u;
  loop {
    before = after;
    after = (after + BLIND_MARCH.x) * growth - BLIND_MARCH.x;
    let depth = depthBehind(start + direction * after);
    isBehind = depth > 0.0 && depth < THING_DEPTH + after - before;
    step++;
    continuing {
      break if isBehind || step >= steps || ends.y <= ends.x;
    }
  }
  for (var round = 0; round < REFINEMENTS && isBehind; round++) {
    let middle = 0.5 * (before + after);
    let depth = depthBehind(start + direction * middle);
    let isPast = depth > 0.0 && depth < THING_DEPTH + after - before;
    before = select(middle, before, isPast);
    after = select(after, middle, isPast);
  }
  if !isBehind || ends.y <= ends.x {
    return Thing();
  }
  let screen = onScreen(start + direction * after, 1.0);
  let isMet = depthBehind(start + direction * after) < THING_DEPTH + 2.0 * (after - before) && !showsBlock(screen.xy);
  return Thing(after, colorAt((floor(screen.xy * view.size) + 0.5) / view.size), borderShare(screen) * f32(isMet));
}

fn thingAlong(start: vec3f, direction: vec3f, farthest: f32) -> Thing {
  var thing = Thing();
  var after = 0.0;
  let tries = select(0, MOST_BALLS_TRIED, things.ballCount > 0u) + i32(things.areAnywhere);
  for (var tried = 0; tried < tries && thing.trust == 0.0 && after < farthest; tried++) {
    let isBlind = tried == 0 && things.areAnywhere == 1u;
    var ends = vec2f(0.0, min(farthest, BLIND_MARCH.y));
    if !isBlind {
      ends = nextBall(start, direction, after, farthest);
      after = ends.y + 1e-3;
    }
    thing = marchPicture(start, direction, ends, things.steps * select(1u, 2u, isBlind));
  }
  return thing;
}
