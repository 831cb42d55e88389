// Lights that are not blocks. Each point finds those that reach it, and casts a ray to each. In a crowd, the weak ones share a few.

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
// So that no crowd of torches can trip a driver's watchdog: rays for a point's strongest lights, and for all its others.
const OWN_RAYS = 24u;
const SHARED_RAYS = 8u;
// The CPU keeps to this, which a byte can count.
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

// The strong lights of a point are all those above a rank, and the first `ties` of that rank.
struct Crowd {
  rank: u32,
  ties: u32,
  // The weak ones that are still to come, and how many in a row share the last one's ray.
  weakLeft: u32,
  sharing: u32,
  // Whether the latest light is one of them.
  isWeak: bool,
  // What those have left for it on a matt surface, before shadows.
  waiting: vec3f,
}

// A radix select in two rounds, each of which counts the lights by four bits of their rank.
fn crowdAt(start: vec3f, surface: Surface, receiver: u32) -> Crowd {
  var crowd = Crowd(0u, OWN_RAYS, 0u, 1u, false, vec3f());
  var found = 0u;
  for (var shift = 4; shift >= 0; shift -= 4) {
    // A byte for each digit.
    var counts = vec4u();
    var search = LightSearch();
    found = 0u;
    loop {
      search = nextLight(search, start, surface, receiver);
      found += u32(search.isFound);
      let digits = lightRank(search.index, start, receiver) >> u32(shift);
      let isCounted = search.isFound & (digits >> 4u == crowd.rank);
      counts += vec4u(vec4u(0u, 1u, 2u, 3u) == vec4u((digits >> 2u) & 3u)) * (u32(isCounted) << (8u * (digits & 3u)));
      continuing {
        break if !search.isFound;
      }
    }
    var digit = 15u;
    for (; digit > 0u; digit--) {
      let count = extractBits(counts[digit >> 2u], 8u * (digit & 3u), 8u);
      if count >= crowd.ties {
        break;
      }
      crowd.ties -= count;
    }
    crowd.rank = 16u * crowd.rank + digit;
  }
  crowd.weakLeft = max(found, OWN_RAYS) - OWN_RAYS;
  crowd.sharing = max((crowd.weakLeft + SHARED_RAYS - 1u) / SHARED_RAYS, 1u);
  return crowd;
}

fn unshadowedLight(surface: Surface, index: u32, start: vec3f, receiver: u32) -> Light {
  let toLight = lightPosition(index, receiver) - start;
  return pointTerm(surface, toLight, movingLights[index].color * pointFalloff(toLight, movingLights[index].range));
}

// `nextLight`, on to one that gets a ray. Those that it passes wait for the next weak one's.
fn nextWithRay(before: LightSearch, crowd: ptr<function, Crowd>, start: vec3f, surface: Surface, receiver: u32) -> LightSearch {
  var search = before;
  (*crowd).waiting *= f32(!(*crowd).isWeak);
  loop {
    search = nextLight(search, start, surface, receiver);
    var waits = false;
    if has(CROWD_TERM) {
      let rank = lightRank(search.index, start, receiver);
      let isTied = (rank == (*crowd).rank) & ((*crowd).ties > 0u);
      let isWeak = (rank <= (*crowd).rank) & !isTied;
      (*crowd).isWeak = isWeak;
      (*crowd).ties -= u32(isTied);
      (*crowd).weakLeft -= u32(isWeak);
      waits = search.isFound & isWeak & ((*crowd).weakLeft % (*crowd).sharing != 0u);
      (*crowd).waiting += unshadowedLight(surface, search.index, start, receiver)[0] * f32(waits);
    }
    continuing {
      break if !waits;
    }
  }
  return search;
}

// The surface's position is relative to `origin`, which must be the view's.
fn movingLightsTerm(surface: Surface, origin: vec3i, receiver: u32) -> Light {
  let start = surface.position + surface.normal * RAY_LIFT;
  var crowd = Crowd();
  if has(CROWD_TERM) {
    crowd = crowdAt(start, surface, receiver);
  }
  var search = nextWithRay(LightSearch(), &crowd, start, surface, receiver);
  var sum = Light();
  loop {
    if search.isFound {
      let unshadowed = unshadowedLight(surface, search.index, start, receiver);
      let matt = unshadowed[0] + crowd.waiting * f32(crowd.isWeak);
      let visibility = lightVisibility(origin, start, movingLights[search.index], receiver);
      sum += Light(matt * visibility, unshadowed[1] * visibility);
      search = nextWithRay(search, &crowd, start, surface, receiver);
    }
    continuing {
      break if !search.isFound;
    }
  }
  return sum;
}
