// The direct light of emitters. Their light without shadows is exact, and rays only find how much of it gets through.

import package::bounce::box_light::viewOfBox;
import package::bounce::field::{evenPoint, Face, field, pointOn};
import package::bounce::index::{bouncePack, bounceUnpack};
import package::bounce::rays::transmittanceAlong;
import package::bounce::small_lamp::{SHARP_FAR, SHARP_NEAR};
import package::core::hash::{hash, hashPair, hashToUnit};

// Of the tree of all emitters: a box whose faces shine, or a cluster of two other nodes and the box around them.
struct LampNode {
  cell: vec3i,
  // Its two halves, or 0 for an emitter.
  left: u32,
  // From `cell`.
  low: vec3f,
  right: u32,
  high: vec3f,
  // A bit for each face that shines.
  sides: u32,
  radiance: vec3f,
  power: f32,
  // As small_lamp.wgsl has it.
  small: u32,
}

@group(1) @binding(0) var<storage, read> lampNodes: array<LampNode>;
// For each brick, nodes that hold every emitter once.
@group(1) @binding(1) var<storage, read> clusters: array<u32>;

const MOST_CLUSTERS = 24u;
// No path through the tree is longer: a node halves one of the bits of an emitter's place.
const MOST_DEPTH = 42u;
// For each quarter of a face. They go to the clusters by their share of its light.
const LAMP_RAYS = 12.0;
// A cluster that is due fewer rays than this casts one by chance.
const LEAST_LAMP_RAYS = 0.1;
// Importance is only an estimate, so neither half of a cluster is ever ruled out.
const LEAST_HALF_SHARE = 0.01;
const LEAST_SQUARED_GAP = 0.25;
// Shadow rays end this far short of their emitter.
const LAMP_GAP = 0.004;
// A lamp is wholly sharp where it is this many times as strong as the third strongest, so that no shadow ends at a face's edge.
const SHARP_LEAD = 1.6;

// For each thread, the light that its quarter has from each cluster.
var<workgroup> clusterLight: array<u32, 64u * MOST_CLUSTERS>;

// From a face's cell.
fn cornerOf(node: LampNode, face: Face) -> vec3f {
  return vec3f(node.cell - field.origin - face.cell);
}

fn towardsMiddle(node: LampNode, face: Face, point: vec3f) -> vec3f {
  return cornerOf(node, face) + 0.5 * (node.low + node.high) - point;
}

// The square of the distance is the geometric mean of those to its middle and to its nearest point, where a lamp may be.
fn importanceOf(node: LampNode, face: Face, point: vec3f) -> f32 {
  let half = 0.5 * (node.high - node.low);
  let toMiddle = towardsMiddle(node, face, point);
  let gap = max(abs(toMiddle) - half, vec3f());
  let squared = sqrt((dot(gap, gap) + LEAST_SQUARED_GAP) * max(dot(toMiddle, toMiddle), dot(half, half)));
  return node.power * saturate((dot(half, abs(face.normal)) + dot(toMiddle, face.normal)) * inverseSqrt(squared)) / squared;
}

// `random.x` picks one of the faces that show, and `random.yz` a point on it.
fn lightFrom(emitter: LampNode, face: Face, point: vec3f, random: vec3f) -> vec3f {
  let corner = cornerOf(emitter, face) - point;
  let box = viewOfBox(corner + emitter.low, corner + emitter.high, emitter.sides, face.normal);
  let total = box.factors.x + box.factors.y + box.factors.z;
  if total <= 0.0 {
    return vec3f();
  }
  let axis = u32(random.x * total >= box.factors.x) + u32(random.x * total >= box.factors.x + box.factors.y);
  let chosen = vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
  let end = mix(box.first, box.planes, chosen) + box.size * (chosen.zxy * random.y + chosen.yzx * random.z);
  let away = length(end);
  return emitter.radiance * total * transmittanceAlong(face.cell, point, end / away, away - LAMP_GAP);
}

struct LampChoice {
  node: u32,
  chance: f32,
}

// Each half by what it may give a point (Conty and Kulla 2018), for a `random` from 0 to 1. By power alone, a near lamp of a
// wide cluster would seldom be chosen, and then far too bright.
fn emitterIn(cluster: u32, face: Face, point: vec3f, random: f32) -> LampChoice {
  var choice = LampChoice(cluster, 1.0);
  var wanted = random;
  for (var depth = 0u; depth < MOST_DEPTH && lampNodes[choice.node].left != 0u; depth++) {
    let left = lampNodes[choice.node].left;
    let right = lampNodes[choice.node].right;
    let ofLeft = importanceOf(lampNodes[left], face, point) + 1e-30;
    let ofRight = importanceOf(lampNodes[right], face, point) + 1e-30;
    let leftShare = clamp(ofLeft / (ofLeft + ofRight), LEAST_HALF_SHARE, 1.0 - LEAST_HALF_SHARE);
    let isRight = wanted >= leftShare;
    let share = select(leftShare, 1.0 - leftShare, isRight);
    wanted = (wanted - select(0.0, leftShare, isRight)) / share;
    choice = LampChoice(select(left, right, isRight), choice.chance * share);
  }
  return choice;
}

// Fills the thread's row of `clusterLight`, and returns the sum. Every quarter takes the same points of a lamp, so a soft
// shadow is smooth where random ones would make it mottled.
fn lampsOnQuarter(face: Face, quarter: u32, firstCluster: u32, count: u32, local: u32) -> vec3f {
  let corner = 0.5 * vec2f(vec2u(quarter & 1u, quarter >> 1u));
  let middle = pointOn(face, corner + 0.25);
  var total = 1e-30;
  for (var place = 0u; place < count; place++) {
    total += importanceOf(lampNodes[clusters[firstCluster + place]], face, middle);
  }
  var sum = vec3f();
  var ofCluster = vec3f();
  var next = 0u;
  var cluster = 0u;
  var rays = 0u;
  var castSoFar = 0u;
  var weight = 0.0;
  var random = 0.0;
  // One loop over the rays of all clusters, so that threads which are at different clusters still cast together.
  loop {
    while castSoFar == rays && next < count {
      cluster = clusters[firstCluster + next];
      let due = LAMP_RAYS * importanceOf(lampNodes[cluster], face, middle) / total;
      // By its place, so that its rays stay as they are when lamps come and go elsewhere.
      let seed = hashPair(hashPair(face.seed, quarter), bitcast<u32>(dot(lampNodes[cluster].cell & vec3i(1023), vec3i(1, 1024, 1048576))));
      let chance = min(due / LEAST_LAMP_RAYS, 1.0);
      rays = select(0u, max(u32(due + 0.5), 1u), hashToUnit(seed) < chance);
      castSoFar = 0u;
      weight = 1.0 / max(chance * f32(rays), 1e-30);
      random = hashToUnit(hash(seed));
      ofCluster = vec3f();
      next++;
    }
    if castSoFar == rays {
      break;
    }
    let even = evenPoint(castSoFar, rays, vec4u(1u << 31u));
    let emitter = emitterIn(cluster, face, middle, (f32(castSoFar) + random) / f32(rays));
    let point = pointOn(face, corner + 0.5 * select(even.zw, vec2f(0.5), rays < 4u));
    let light = lightFrom(lampNodes[emitter.node], face, point, vec3f(fract(even.z + even.w), even.xy)) * weight / emitter.chance;
    sum += light;
    ofCluster += light;
    clusterLight[local * MOST_CLUSTERS + next - 1u] = bouncePack(ofCluster);
    castSoFar++;
  }
  return sum;
}

struct SharpLamps {
  // Their places among the brick's clusters, and the shares of their light that pixels trace.
  places: vec2u,
  shares: vec2f,
}

// The two strongest small lamps of which any light reaches a face. `firstLocal` is the thread of its first quarter.
fn sharpLampsOn(face: Face, firstCluster: u32, count: u32, firstLocal: u32) -> SharpLamps {
  let middle = pointOn(face, vec2f(0.5));
  var places = vec2u();
  var strongest = vec3f();
  for (var place = 0u; place < count; place++) {
    let node = lampNodes[clusters[firstCluster + place]];
    let row = firstLocal * MOST_CLUSTERS + place;
    let seen = clusterLight[row] | clusterLight[row + MOST_CLUSTERS] | clusterLight[row + 2u * MOST_CLUSTERS] | clusterLight[row + 3u * MOST_CLUSTERS];
    let isNear = length(towardsMiddle(node, face, middle)) < SHARP_FAR;
    let strength = select(0.0, importanceOf(node, face, middle), node.small != 0u && seen != 0u && isNear);
    if strength > strongest.x {
      strongest = vec3f(strength, strongest.xy);
      places = vec2u(place, places.x);
    } else if strength > strongest.y {
      strongest = vec3f(strongest.x, strength, strongest.y);
      places.y = place;
    } else {
      strongest.z = max(strongest.z, strength);
    }
  }
  let aways = vec2f(
    length(towardsMiddle(lampNodes[clusters[firstCluster + places.x]], face, middle)),
    length(towardsMiddle(lampNodes[clusters[firstCluster + places.y]], face, middle)));
  let leads = saturate((strongest.xy / max(strongest.z, 1e-20) - 1.0) / (SHARP_LEAD - 1.0));
  return SharpLamps(places, leads * saturate((SHARP_FAR - aways) / (SHARP_FAR - SHARP_NEAR)));
}

// Its two words.
fn sharpWordsOf(firstCluster: u32, place: u32, share: f32) -> vec2u {
  let node = lampNodes[clusters[firstCluster + place]];
  return select(vec2u(), vec2u(node.small, bouncePack(node.radiance * share)), share > 0.0);
}

// What a thread's quarter has from all but the sharp lamps.
fn softLightOf(sharp: SharpLamps, count: u32, local: u32) -> vec3f {
  var sum = vec3f();
  for (var place = 0u; place < count; place++) {
    let sharpShare = dot(sharp.shares, vec2f(sharp.places == vec2u(place)));
    sum += bounceUnpack(clusterLight[local * MOST_CLUSTERS + place]) * (1.0 - sharpShare);
  }
  return sum;
}
