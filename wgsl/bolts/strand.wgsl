// The shape of a bolt. Every point is a function of the bolt's seed and its place in the tree of halvings, so any
// thread can find any point alone. Nothing here uses sin or cos, which GPUs compute too loosely to match the twin.

import package::core::hash::hashPair;

const MAX_RANK = 5u;
// Branches start on the points that their parent has after this many halvings.
const FORK_LEVELS = 6u;

// The trunk or a branch.
struct Strand {
  start: vec3f,
  end: vec3f,
  u: vec3f,
  v: vec3f,
  key: u32,
  rank: u32,
  depth: u32,
  displacement: f32,
  // At the start and the end: width and the root of brightness relative to the trunk, and the growth at which each appears.
  startLook: vec3f,
  endLook: vec3f,
}

// 2 to the power of minus `times`, made straight from its bits.
fn halved(times: u32) -> f32 {
  return bitcast<f32>((127u - times) << 23u);
}

// Two numbers from -1 to 1.
fn signedPair(bits: u32) -> vec2f {
  return vec2f(vec2i(vec2u(bits & 0xffffu, bits >> 16u))) * (1.0 / 32767.5) - 1.0;
}

// A point of the unit disc that wanders as the phase advances, twice as fast for every two levels down.
fn wander(key: u32, level: u32, phase: u32) -> vec2f {
  let time = phase << (level >> 1u);
  let blend = smoothstep(0.0, 1.0, f32(i32(time & 0xffffu)) * halved(16u));
  let square = mix(signedPair(hashPair(key, time >> 16u)), signedPair(hashPair(key, (time + 65536u) >> 16u)), blend);
  let disc = square * sqrt(1.0 - 0.5 * square.yx * square.yx);
  // Mostly slight bends and now and then a sharp kink, as in real channels.
  return disc * dot(disc, disc);
}

// The root is node 1, and the halves of node n are 2n and 2n + 1. Past the strand's depth, nothing moves.
fn midpoint(strand: Strand, phase: u32, node: u32, level: u32, a: vec3f, b: vec3f) -> vec3f {
  let reach = select(0.0, strand.displacement * halved(level + 1u), level < strand.depth);
  let offset = wander(strand.key + node * 0x85ebca6bu, level, phase) * reach;
  return 0.5 * (a + b) + strand.u * offset.x + strand.v * offset.y;
}

struct Span {
  start: vec3f,
  end: vec3f,
  node: u32,
  level: u32,
}

fn wholeOf(strand: Strand) -> Span {
  return Span(strand.start, strand.end, 1u, 0u);
}

// The `index`th part of a span after `halvings` more.
fn partOf(strand: Strand, phase: u32, whole: Span, halvings: u32, index: u32) -> Span {
  var span = whole;
  var left = halvings;
  loop {
    let middle = midpoint(strand, phase, span.node, span.level, span.start, span.end);
    let half = (index >> (max(left, 1u) - 1u)) & 1u;
    if left > 0u {
      span = Span(select(span.start, middle, half == 1u), select(middle, span.end, half == 1u), 2u * span.node + half, span.level + 1u);
      left--;
    }
    continuing {
      break if left == 0u;
    }
  }
  return span;
}

// The `index`th of `count` branches that are `drop` ranks below their parent.
fn branchOf(parent: Strand, phase: u32, drop: u32, index: u32, count: u32) -> Strand {
  let key = hashPair(parent.key, drop * 64u + index);
  // Siblings share out the parent's length, and long ones start early enough to end above the ground.
  let usable = 61u - (60u >> drop);
  let place = 2u + (index * usable + (hashPair(key, 0u) >> 8u) % usable) / count;
  let start = partOf(parent, phase, wholeOf(parent), FORK_LEVELS, place).start;

  let size = 0.5 + 0.5 * signedPair(hashPair(key, 1u));
  let turn = signedPair(hashPair(key, 2u));
  let side = normalize(vec2f(turn.x, select(turn.y, 0.0, all(parent.v == vec3f()))));
  let spread = 0.35 + 0.75 * size.y;
  let straighten = inverseSqrt(1.0 + spread * spread);
  let span = parent.end - parent.start;
  let spanLength = length(span);
  let outward = parent.u * side.x + parent.v * side.y;
  let shrink = (0.6 + 0.6 * size.x) / f32(1u << drop);

  let look = mix(parent.startLook, parent.endLook, f32(place) / 64.0);
  let strength = (0.45 + 0.4 * size.x) / sqrt(f32(drop));
  let arrival = look.z + (parent.endLook.z - parent.startLook.z) * shrink;
  let startLook = vec3f(look.x * (0.36 + 0.45 * strength), look.y * strength * select(1.15, 0.55, parent.rank == 0u), look.z);
  return Strand(
    start,
    start + (span + outward * spanLength * spread) * straighten * shrink,
    (outward - span * (spread / max(spanLength, 1e-20))) * straighten,
    parent.v * side.x - parent.u * side.y,
    key,
    parent.rank + drop,
    max(parent.depth, drop) - drop,
    parent.displacement * shrink * 1.15,
    startLook,
    vec3f(startLook.xy * vec2f(0.4, 0.24), arrival));
}
