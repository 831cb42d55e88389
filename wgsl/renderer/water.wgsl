// Water: ripples, the mirror image, and the bed seen through it.

import package::core::hash::hash;
import package::gpu::view::{pixelWidth, Sight, sightTo, view};
import package::renderer::block_look::Look;
import package::renderer::block_materials::bareSurface;
import package::renderer::block_point::BlockPoint;
import package::renderer::environment::{environment, FINE_DETAIL_TERM, FLASH_TERM, has, UNDERWATER_TERM};
import package::renderer::opaque_scene::{bolts, colorAt, nearnessAt, onScreen, opaqueSampler, pictureAt, positionAt};
import package::renderer::quads::QUAD_CUT;
import package::renderer::shading::air::{DIVERS_SIGHT, throughAir, WATER_DESCENT, waterGlow, waterTransmittance};
import package::renderer::shading::model_boxes::ON_BLOCK;
import package::renderer::shading::reach::Reach;
import package::renderer::shading::scene_light::sceneLight;
import package::renderer::shading::surface::withSheen;
import package::renderer::shading::terms::shade;

// Three sizes of ripple, each on a lattice of its own that whole numbers turn, so that it is exact anywhere in the world.
// By ripple: the turn's cosine and sine (not to scale), its drift in cells a second, and its slope.
const RIPPLE_TURNS = array(vec2i(5, 2), vec2i(-6, 13), vec2i(31, -19));
const RIPPLE_DRIFTS = array(vec2f(0.25, 0.125), vec2f(-0.375, 0.5), vec2f(0.75, -0.875));
const RIPPLE_SLOPES = vec3f(0.011, 0.016, 0.02);
// A cell of a lattice has 2 to this power of steps. A lattice wraps after this many cells, and drifts a whole number of
// wraps in a TIME_PERIOD.
const RIPPLE_SHIFT = 4u;
const RIPPLE_CELLS = 512u;
// The slopes are this share in a calm, and grow by this much with each block a second of wind, up to the most.
const RIPPLE_WIND = vec3f(0.6, 0.3, 1.8);

// How far the bed seems to move for a slope of 1, for each block of depth up to the most.
const REFRACTION = 1.6;
const DEEPEST_REFRACTION = 2.0;
// The sine of the angle past which the surface mirrors all from below.
const CRITICAL_SINE = 0.75;
// Less than all, so that a diver can still make out the shore.
const LEAST_WINDOW = 0.15;
// Seen from below, ripples act as if this much steeper, and those that lean away are this much brighter.
const UNDERSIDE_STEEPNESS = 5.0;
const UNDERSIDE_SHIMMER = 4.0;
// What is behind a side of water may be far off in the air, so at most this much counts as water.
const THICKEST_FALL = 2.5;

// The mirrored ray takes steps that grow evenly from the first length to the last, fewer without fine detail.
const MIRROR_STEPS = vec2u(10u, 28u);
const MIRROR_LENGTHS = vec2f(0.3, 220.0);
const MIRROR_REFINEMENTS = 4u;
// A hit counts within a block and this share of its step.
const MIRROR_THICKNESS = 0.5;
// The mirror image fades over this share of the picture at its border.
const MIRROR_BORDER = 0.12;
// Where something near hides the sky that a ray reaches, that thing's colour is a fair guess.
const HIDDEN_SKY_TRUST = 0.9;
// The sun's disc has its own glint.
const BRIGHTEST_MIRRORED = 6.0;

fn latticeSlope(cell: vec2i) -> vec2f {
  let wrapped = bitcast<vec2u>(cell) & vec2u(RIPPLE_CELLS - 1u);
  return unpack2x16snorm(hash(wrapped.x | (wrapped.y << 16u)));
}

fn rippleSlope(position: vec3f, ripple: u32) -> vec2f {
  let turn = RIPPLE_TURNS[ripple];
  let origin = view.origin.x * turn + view.origin.z * vec2i(-turn.y, turn.x);
  let local = position.x * vec2f(turn) + position.z * vec2f(vec2i(-turn.y, turn.x));
  let at = (vec2f(origin & vec2i((1 << RIPPLE_SHIFT) - 1)) + local) / f32(1 << RIPPLE_SHIFT) + RIPPLE_DRIFTS[ripple] * environment.time;
  let cell = (origin >> vec2u(RIPPLE_SHIFT)) + vec2i(floor(at));
  let along = smoothstep(vec2f(), vec2f(1.0), fract(at));
  let low = mix(latticeSlope(cell), latticeSlope(cell + vec2i(1, 0)), along.x);
  return mix(low, mix(latticeSlope(cell + vec2i(0, 1)), latticeSlope(cell + 1), along.x), along.y);
}

// Ripples that are finer than a pixel would only sparkle.
fn ripples(position: vec3f, sight: Sight) -> vec3f {
  let sizes = f32(1 << RIPPLE_SHIFT) / vec3f(length(vec2f(RIPPLE_TURNS[0])), length(vec2f(RIPPLE_TURNS[1])), length(vec2f(RIPPLE_TURNS[2])));
  let shows = saturate(sizes * sqrt(abs(sight.direction.y)) / pixelWidth(sight) * 0.5 - 0.25);
  let slopes = mat3x2f(rippleSlope(position, 0u), rippleSlope(position, 1u), rippleSlope(position, 2u));
  let slope = slopes * (RIPPLE_SLOPES * shows) * min(RIPPLE_WIND.x + RIPPLE_WIND.y * length(environment.wind), RIPPLE_WIND.z);
  return vec3f(slope.x, 0.0, slope.y);
}

// To the sides the picture's last column is a better guess than the sky, so there the image fades outside it.
fn borderShare(screen: vec4f) -> f32 {
  let margins = min(screen.xy, 1.0 - screen.xy) / MIRROR_BORDER;
  return saturate(min(1.0 + 0.25 * margins.x, margins.y)) * f32(screen.w > 0.0);
}

// What the picture shows along a mirrored ray, and in alpha how far that can be trusted.
fn mirrorImage(start: vec3f, direction: vec3f) -> vec4f {
  let steps = MIRROR_STEPS[u32(has(FINE_DETAIL_TERM))];
  let growth = pow(MIRROR_LENGTHS.y / MIRROR_LENGTHS.x, 1.0 / f32(steps - 1u));
  var before = 0.0;
  var after = MIRROR_LENGTHS.x;
  var isBehind = false;
  for (var step = 0u; step < steps && !isBehind; step++) {
    let screen = onScreen(start + direction * after, 1.0);
    let nearness = nearnessAt(screen.xy);
    // A ray that passes far behind something, such as a jetty, has not met it.
    isBehind = nearness > screen.z && distance(positionAt(screen.xy, nearness), start + direction * after) < 2.0 * (after - before);
    before = select(after, before, isBehind);
    after *= select(growth, 1.0, isBehind);
  }
  let stride = after - before;
  for (var round = 0u; round < MIRROR_REFINEMENTS; round++) {
    let middle = 0.5 * (before + after);
    let screen = onScreen(start + direction * middle, 1.0);
    let isPast = nearnessAt(screen.xy) > screen.z;
    before = select(middle, before, isPast);
    after = select(after, middle, isPast);
  }
  let met = onScreen(start + direction * after, 1.0);
  // A ray through a window goes behind its frame, and meets nothing there either.
  if isBehind && distance(positionAt(met.xy, nearnessAt(met.xy)), start + direction * after) < MIRROR_THICKNESS * stride + 1.0 {
    return vec4f(colorAt(met.xy), borderShare(met));
  }
  let screen = onScreen(direction, 0.0);
  // A transparent picture has no sky.
  let far = pictureAt(screen.xy);
  return vec4f(far.rgb, saturate(far.a) * borderShare(screen) * select(HIDDEN_SKY_TRUST, 1.0, nearnessAt(screen.xy) == 0.0));
}

// A bolt has no depth in the picture, so it is looked for as far off as its strike.
fn mirroredBolts(start: vec3f, direction: vec3f) -> vec3f {
  let away = distance(start.xz, environment.flashFoot.xz) / max(length(direction.xz), 1e-3);
  let screen = select(onScreen(direction, 0.0), onScreen(start + direction * away, 1.0), has(FLASH_TERM));
  return textureSampleLevel(bolts, opaqueSampler, screen.xy, 0.0).rgb * borderShare(screen) * f32(nearnessAt(screen.xy) <= screen.z);
}

// Lays water over the picture. One alpha cannot dim each colour by its own share, nor bend, so the colour makes up the
// difference from the opaque picture, and glass behind the water still shows.
fn overBed(pixel: vec2f, bentUv: vec2f, own: vec3f, through: vec3f) -> vec4f {
  let least = min(through.r, min(through.g, through.b));
  return vec4f(own + through * colorAt(bentUv) - least * colorAt(pixel / view.size), 1.0 - least);
}

// Overhead is a window on the sky. Past its rim the surface mirrors the water, which is brighter towards the level.
fn fromInside(pixel: vec2f, bentUv: vec2f, water: vec4f, sight: Sight, normal: vec3f) -> vec4f {
  let isTop = normal.y > 0.0;
  let window = 1.0 - smoothstep(0.9 * CRITICAL_SINE, 1.1 * CRITICAL_SINE, length(cross(sight.direction, normal)));
  let clear = waterTransmittance(water, DIVERS_SIGHT * sight.away * f32(has(UNDERWATER_TERM)));
  let through = clear * select(1.0, mix(LEAST_WINDOW, 1.0, window), isTop);
  let shimmer = 1.0 + UNDERSIDE_SHIMMER * smoothstep(-0.15, 0.15, dot(normal.xz, sight.direction.xz)) * f32(isTop);
  return overBed(pixel, bentUv, waterGlow(water.rgb) * (1.0 - clear + (clear - through) * shimmer), through);
}

fn shadeWater(point: BlockPoint, look: Look, reach: Reach, isFront: bool) -> vec4f {
  let bare = bareSurface(point, look);
  let water = vec4f(bare.albedo, look.alpha);
  let sight = sightTo(bare.position);
  let tilt = ripples(bare.position, sight) * saturate(bare.normal.y);
  let normal = normalize(bare.normal + tilt);

  let uv = point.pixel.xy / view.size;
  let behind = distance(positionAt(uv, nearnessAt(uv)), bare.position);
  let bend = tilt * REFRACTION * min(behind, DEEPEST_REFRACTION) * select(UNDERSIDE_STEEPNESS, 1.0, isFront);
  let shifted = onScreen(bare.position + bend, 1.0).xy;
  // What stands before the water must not show in it.
  let bentUv = select(uv, shifted, nearnessAt(shifted) < point.pixel.z);
  if !isFront {
    return fromInside(point.pixel.xy, bentUv, water, sight, normalize(bare.normal + UNDERSIDE_STEEPNESS * tilt));
  }

  var surface = withSheen(bare, normal, sight.direction, look.roughness, 0.0);
  // A ripple never mirrors what is under the water.
  surface.mirrorDirection = normalize(surface.mirrorDirection + bare.normal * max(0.01 - dot(surface.mirrorDirection, bare.normal), 0.0));
  let isCut = (point.bits & QUAD_CUT) != 0u;
  let image = mirrorImage(bare.position, surface.mirrorDirection);
  surface.mirrorKnown = image.a * (1.0 - surface.roughness);
  var light = sceneLight(surface, reach, !isCut, ON_BLOCK);
  light[1] += min(image.rgb, vec3f(BRIGHTEST_MIRRORED)) * surface.mirrorKnown;
  light[1] += mirroredBolts(bare.position, surface.mirrorDirection) * (1.0 - surface.roughness);

  let depth = distance(positionAt(bentUv, nearnessAt(bentUv)), bare.position);
  let through = waterTransmittance(water, select(min(depth, THICKEST_FALL), depth * (1.0 + WATER_DESCENT * abs(sight.direction.y)), isCut || bare.normal.y > 0.0));
  surface.albedo *= 1.0 - through;
  let color = overBed(point.pixel.xy, bentUv, shade(surface, light).rgb, through * (1.0 - surface.mirrorShare));
  return throughAir(color, bare.position, reach.isOpen, true);
}
