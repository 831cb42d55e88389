// The direct light of emitters. Their light without shadows is exact, and rays only find how much of it gets through.

import package::bounce::field::{evenPoint, Face, pointOn};
import package::bounce::rays::transmittanceAlong;
import package::core::hash::{hash, hashPair, hashToUnit};

// A box whose faces shine, from the window's origin; or, as a cluster, a run of such boxes and the box around them.
struct LampCluster {
  low: vec3f,
  // A bit for each face that shines. In a cluster, the first emitter.
  sides: u32,
  high: vec3f,
  // In a cluster, the number of emitters.
  count: u32,
  radiance: vec3f,
  power: f32,
  // Of the emitters before it.
  powerBefore: f32,
}

// The emitters, and after them each brick's clusters, which hold every emitter once.
@group(1) @binding(0) var<storage, read> emitters: array<LampCluster>;

// For each quarter of a face. They go to the clusters by their share of its light.
const LAMP_RAYS = 12.0;
// A cluster that is due fewer rays than this casts one by chance.
const LEAST_LAMP_RAYS = 0.1;
// A rectangle counts as a point once the square of its distance is this many times that of its diagonal.
const POINT_LIKE = 50.0;
// Shadow rays end this far short of their emitter.
const LAMP_GAP = 0.004;

fn importanceOf(cluster: LampCluster, point: vec3f, normal: vec3f) -> f32 {
  let half = 0.5 * (cluster.high - cluster.low);
  let toMiddle = cluster.low + half - point;
  let squared = max(dot(toMiddle, toMiddle), dot(half, half));
  return cluster.power * saturate(dot(half, abs(normal)) * inverseSqrt(squared) + dot(toMiddle, normal) * inverseSqrt(squared)) / squared;
}

fn edgeTerm(start: vec3f, edge: vec3f, normal: vec3f) -> f32 {
  let across = cross(start, edge);
  let sine = length(across) + 1e-12;
  return atan2(sine, dot(start, start + edge)) * dot(across, normal) / sine;
}

// What a white surface at the origin shows under a rectangle of radiance 1 that is wholly above it (Lambert's formula).
fn formFactor(corner: vec3f, u: vec3f, v: vec3f, normal: vec3f) -> f32 {
  const PI = radians(180.0);
  let middle = corner + 0.5 * (u + v);
  let squared = dot(middle, middle);
  if squared > POINT_LIKE * dot(u + v, u + v) {
    return abs(dot(cross(u, v), middle)) * dot(normal, middle) / (PI * squared * squared);
  }
  let sum = edgeTerm(corner, u, normal) + edgeTerm(corner + u, v, normal) + edgeTerm(corner + u + v, -u, normal) + edgeTerm(corner + v, -v, normal);
  return abs(sum) / (2.0 * PI);
}

// `random.x` picks one of the faces that show, and `random.yz` a point on it.
fn lightFrom(emitter: LampCluster, face: Face, point: vec3f, random: vec3f) -> vec3f {
  let low = emitter.low - vec3f(face.cell) - point;
  let high = emitter.high - vec3f(face.cell) - point;
  // Only what is above the face counts.
  let first = select(low, max(low, vec3f()), face.normal > vec3f());
  let size = max(select(high, min(high, vec3f()), face.normal < vec3f()) - first, vec3f());
  let shows = vec3f((vec3u(emitter.sides) >> (vec3u(0u, 2u, 4u) + vec3u(high < vec3f()))) & vec3u(1u)) * vec3f((low > vec3f()) | (high < vec3f()));
  let planes = select(low, high, high < vec3f());
  var factors = vec3f();
  for (var axis = 0u; axis < 3u; axis++) {
    let along = vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
    if shows[axis] > 0.0 && dot(planes * along, face.normal) >= 0.0 {
      factors[axis] = formFactor(mix(first, planes, along), size * along.zxy, size * along.yzx, face.normal);
    }
  }
  let total = factors.x + factors.y + factors.z;
  if total <= 0.0 {
    return vec3f();
  }
  let chosen = vec3f(vec3u(0u, 1u, 2u) == vec3u(u32(random.x * total >= factors.x) + u32(random.x * total >= factors.x + factors.y)));
  let end = mix(first, planes, chosen) + size * (chosen.zxy * random.y + chosen.yzx * random.z);
  let away = length(end);
  return emitter.radiance * total * transmittanceAlong(face.cell, point, end / away, away - LAMP_GAP);
}

// By power, for a `random` from 0 to 1.
fn emitterIn(cluster: LampCluster, random: f32) -> LampCluster {
  let wanted = cluster.powerBefore + random * cluster.power;
  var first = cluster.sides;
  for (var count = cluster.count; count > 1u; count -= count / 2u) {
    first += select(0u, count / 2u, emitters[first + count / 2u].powerBefore <= wanted);
  }
  return emitters[first];
}

// Every quarter takes the same points of a lamp, so a soft shadow is smooth where random ones would make it mottled.
fn lampsOnQuarter(face: Face, quarter: u32, firstCluster: u32, endCluster: u32) -> vec3f {
  let corner = 0.5 * vec2f(vec2u(quarter & 1u, quarter >> 1u));
  let middle = vec3f(face.cell) + pointOn(face, corner + 0.25);
  var total = 1e-30;
  for (var cluster = firstCluster; cluster < endCluster; cluster++) {
    total += importanceOf(emitters[cluster], middle, face.normal);
  }
  var sum = vec3f();
  var next = firstCluster;
  var cluster = LampCluster();
  var rays = 0u;
  var castSoFar = 0u;
  var weight = 0.0;
  var random = 0.0;
  // One loop over the rays of all clusters, so that threads which are at different clusters still cast together.
  loop {
    while castSoFar == rays && next < endCluster {
      cluster = emitters[next];
      let due = LAMP_RAYS * importanceOf(cluster, middle, face.normal) / total;
      let seed = hashPair(hashPair(face.seed, quarter), next - firstCluster);
      let chance = min(due / LEAST_LAMP_RAYS, 1.0);
      rays = select(0u, max(u32(due + 0.5), 1u), hashToUnit(seed) < chance);
      castSoFar = 0u;
      weight = cluster.power / max(chance * f32(rays), 1e-30);
      random = hashToUnit(hash(seed));
      next++;
    }
    if castSoFar == rays {
      break;
    }
    let even = evenPoint(castSoFar, rays, vec4u(1u << 31u));
    let emitter = emitterIn(cluster, (f32(castSoFar) + random) / f32(rays));
    let point = pointOn(face, corner + 0.5 * select(even.zw, vec2f(0.5), rays < 4u));
    sum += lightFrom(emitter, face, point, vec3f(fract(even.z + even.w), even.xy)) * weight / emitter.power;
    castSoFar++;
  }
  return sum;
}
