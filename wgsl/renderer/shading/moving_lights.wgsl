// Lights that are not blocks. Each point finds those that reach it, and casts a ray to each, or in a crowd to the strongest.

import package::core::falloff::pointFalloff;
import package::grid::trace::{TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_SOFT, traceLight, TraceOptions, TraceRay, traceWith};
import package::renderer::environment::{blockIds, bricks, CROWD_TERM, environment, has, LIGHT_ROWS, lightMasks, MovingLight, movingLights, optics, traceWindow};
import package::renderer::shading::model_boxes::{IN_AIR, ON_BLOCK, ON_HELD, visibilityPastModels};
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::{Light, pointTerm};

// A step off the surface, into the cell in front of it.
const RAY_LIFT = 0.01;
// In blocks: the least radius that a light has for its shadow's edge.
const LEAST_LIGHT_RADIUS = 0.15;
// So that no crowd of torches can trip a driver's watchdog. The CPU keeps to the second, which a byte can count.
const MOST_LIGHT_RAYS = 32u;
const MOST_LIGHTS_AT_POINT = 255u;

// A held light that a wall has pushed back stays in its place for the held things.
fn lightPosition(index: u32, receiver: u32) -> vec3f {
  let position = movingLights[index].position;
  if receiver != ON_HELD {
    return position;
  }
  return mix(environment.focus, position, max(movingLights[index].heldStretch, 1.0));
}

// `receiver` is a constant. What is in the air is too small or too faint to show a soft edge, a dapple or a model's shadow.
fn lightVisibility(origin: vec3i, point: vec3f, light: MovingLight, receiver: u32) -> vec3f {
  let start = select(point, environment.focus, receiver == ON_HELD);
  let toLight = light.position - start;
  if receiver == ON_HELD && (light.heldStretch > 0.0 || length(toLight) < RAY_LIFT) {
    return vec3f(1.0);
  }
  let radius = max(light.radius, LEAST_LIGHT_RADIUS);
  let flags = TRACE_FREE_ENDS | TRACE_FREE_START | select(TRACE_SOFT | TRACE_DAPPLED, 0u, receiver == IN_AIR);
  let ray = TraceRay(origin, start, toLight, 1.0);
  var visibility = traceLight(traceWith(bricks, blockIds, optics, traceWindow, ray, TraceOptions(flags, 0u, radius)));
  if receiver != IN_AIR && any(visibility > vec3f()) {
    visibility *= visibilityPastModels(start, toLight, radius, vec2u(light.firstBox, light.endBox), receiver != ON_BLOCK);
  }
  return visibility;
}

// How far a point has got through the lights whose box holds it.
struct LightSearch {
  // The next group of masks to load, and the lights that are left of the last one.
  group: u32,
  left: vec4u,
  isFound: bool,
  index: u32,
}

// On to the next light that reaches the point from a side on which it is lit. Threads that search apart and then cast
// together waste less than those that cast for the same light or wait.
fn nextLight(before: LightSearch, start: vec3f, surface: Surface, receiver: u32) -> LightSearch {
  let groups = environment.lightGroups;
  let rows = ((vec3u(vec3i(floor(start))) & vec3u(LIGHT_ROWS - 1u)) + vec3u(0u, 1u, 2u) * LIGHT_ROWS) * groups;
  let isOneSided = all(surface.catches.yz == vec2f());
  var search = before;
  loop {
    if all(search.left == vec4u()) & (search.group < groups) {
      search.left = lightMasks[rows.x + search.group] & lightMasks[rows.y + search.group] & lightMasks[rows.z + search.group];
      search.group++;
    }
    let hasAny = any(search.left != vec4u());
    let word = firstTrailingBit(dot(vec4u(search.left != vec4u()), vec4u(1u, 2u, 4u, 8u)));
    let isWord = vec4u(0u, 1u, 2u, 3u) == vec4u(word);
    let bit = firstTrailingBit(dot(search.left, vec4u(isWord)));
    search.left &= search.left - vec4u(isWord);
    search.index = select(0u, 128u * (search.group - 1u) + 32u * word + bit, hasAny);
    let toLight = lightPosition(search.index, receiver) - start;
    let range = movingLights[search.index].range;
    let isBehind = isOneSided & (dot(surface.normal, toLight) <= 0.0);
    search.isFound = hasAny & (dot(toLight, toLight) < range * range) & !isBehind;
    continuing {
      break if search.isFound | (all(search.left == vec4u()) & (search.group >= groups));
    }
  }
  return search;
}

// From 0 to 255, in eighths of an octave: how strong a light is at a point.
fn lightRank(index: u32, start: vec3f, receiver: u32) -> u32 {
  const RANK_OF_ONE = 175.0;
  let color = movingLights[index].color;
  let strength = max(color.r, max(color.g, color.b)) * pointFalloff(lightPosition(index, receiver) - start, movingLights[index].range);
  return u32(clamp(8.0 * log2(max(strength, 1e-30)) + RANK_OF_ONE, 0.0, 255.0));
}

// The lights of a point that get a ray: all above a rank, and the first `ties` of that rank.
struct LightCut {
  rank: u32,
  ties: u32,
}

// A radix select in two rounds, each of which counts the lights by four bits of their rank.
fn strongestLights(start: vec3f, surface: Surface, receiver: u32) -> LightCut {
  var cut = LightCut(0u, MOST_LIGHT_RAYS);
  for (var shift = 4; shift >= 0; shift -= 4) {
    // A byte for each digit.
    var counts = vec4u();
    var search = LightSearch();
    loop {
      search = nextLight(search, start, surface, receiver);
      let digits = lightRank(search.index, start, receiver) >> u32(shift);
      let isCounted = search.isFound & (digits >> 4u == cut.rank);
      counts += vec4u(vec4u(0u, 1u, 2u, 3u) == vec4u((digits >> 2u) & 3u)) * (u32(isCounted) << (8u * (digits & 3u)));
      continuing {
        break if !search.isFound;
      }
    }
    var digit = 15u;
    for (; digit > 0u; digit--) {
      let count = extractBits(counts[digit >> 2u], 8u * (digit & 3u), 8u);
      if count >= cut.ties {
        break;
      }
      cut.ties -= count;
    }
    cut.rank = 16u * cut.rank + digit;
  }
  return cut;
}

// `nextLight`, past those that a crowd leaves without a ray.
fn nextStrongLight(before: LightSearch, cut: ptr<function, LightCut>, start: vec3f, surface: Surface, receiver: u32) -> LightSearch {
  var search = before;
  loop {
    search = nextLight(search, start, surface, receiver);
    var isWeak = false;
    if has(CROWD_TERM) {
      let rank = lightRank(search.index, start, receiver);
      isWeak = (rank < (*cut).rank) | ((rank == (*cut).rank) & ((*cut).ties == 0u));
      (*cut).ties -= u32((rank == (*cut).rank) & !isWeak);
    }
    continuing {
      break if !(search.isFound & isWeak);
    }
  }
  return search;
}

// The surface's position is relative to `origin`, which must be the view's.
fn movingLightsTerm(surface: Surface, origin: vec3i, receiver: u32) -> Light {
  let start = surface.position + surface.normal * RAY_LIFT;
  var cut = LightCut();
  if has(CROWD_TERM) {
    cut = strongestLights(start, surface, receiver);
  }
  var search = nextStrongLight(LightSearch(), &cut, start, surface, receiver);
  var sum = Light();
  loop {
    if search.isFound {
      let light = movingLights[search.index];
      let toLight = lightPosition(search.index, receiver) - start;
      let unshadowed = pointTerm(surface, toLight, light.color * pointFalloff(toLight, light.range));
      let visibility = lightVisibility(origin, start, light, receiver);
      sum += Light(unshadowed[0] * visibility, unshadowed[1] * visibility);
      search = nextStrongLight(search, &cut, start, surface, receiver);
    }
    continuing {
      break if !search.isFound;
    }
  }
  return sum;
}
