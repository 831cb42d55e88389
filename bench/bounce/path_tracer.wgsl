// A plain path tracer for cubes, with a walk of its own. At each vertex it samples the sun and one face of an emitter,
// and goes on by the cosine, with Russian roulette.

import package::core::hash::{hashPair, hashToUnit};

struct TracedScene {
  size: vec3f,
  pathsPerThread: u32,
  sky: vec3f,
  emitterCount: u32,
  towardsSun: vec3f,
  faceCount: u32,
  sunColor: vec3f,
}

// Cell and side: the faces to measure, and after them those that emit.
@group(0) @binding(0) var<storage, read> faceList: array<vec4i>;
// Albedo and radiance by id.
@group(0) @binding(1) var<storage, read> looks: array<vec3f>;
@group(0) @binding(2) var<storage, read_write> sums: array<vec4f>;
@group(0) @binding(3) var<uniform> scene: TracedScene;
// In the order of `getBlocks`.
@group(0) @binding(4) var<storage, read> ids: array<u32>;

const THREADS_PER_FACE = 16u;
const PI = 3.14159265;

var<private> state: u32;

fn random() -> f32 {
  state = hashPair(state, 0u);
  return hashToUnit(state);
}

fn normalOf(side: i32) -> vec3f {
  return vec3f(vec3i(0, 1, 2) == vec3i(side >> 1u)) * f32(2 * (side & 1) - 1);
}

fn pointOnFace(face: vec4i) -> vec3f {
  let normal = normalOf(face.w);
  return vec3f(face.xyz) + 0.5 + 0.504 * normal + abs(normal.zxy) * (random() - 0.5) + abs(normal.yzx) * (random() - 0.5);
}

fn idAt(cell: vec3i) -> u32 {
  let size = vec3i(scene.size);
  return select(0u, ids[cell.x + size.x * (cell.z + size.z * cell.y)], all(vec3u(cell) < vec3u(size)));
}

struct WalkEnd {
  // 0 if it met nothing.
  id: u32,
  cell: vec3i,
  // 6 if it began inside a block.
  face: u32,
}

fn castBetween(start: vec3f, end: vec3f) -> WalkEnd {
  let isForward = end >= start;
  let steps = select(vec3i(-1), vec3i(1), isForward);
  let perCell = 1.0 / max(abs(end - start), vec3f(1e-9));
  var exits = select(fract(start), 1.0 - fract(start), isForward) * perCell;
  var cell = vec3i(floor(start));
  var crossed = vec3(false);
  var id = idAt(cell);
  var nearest = min(exits.x, min(exits.y, exits.z));
  while (id == 0u) & (nearest < 1.0) {
    let isX = exits.x == nearest;
    let isY = !isX & (exits.y == nearest);
    crossed = vec3(isX, isY, !isX & !isY);
    cell += select(vec3i(), steps, crossed);
    exits += select(vec3f(), perCell, crossed);
    id = idAt(cell);
    nearest = min(exits.x, min(exits.y, exits.z));
  }
  return WalkEnd(id, cell, select(6u, dot(vec3u(crossed), vec3u(1u, 3u, 5u) - vec3u(isForward)), any(crossed)));
}

// Where a ray has left the scene.
fn endOf(start: vec3f, direction: vec3f) -> vec3f {
  let exits = (select(vec3f(-0.5), scene.size + 0.5, direction > vec3f()) - start) / direction;
  return start + direction * min(abs(exits.x), min(abs(exits.y), abs(exits.z)));
}

fn directLight(point: vec3f, normal: vec3f) -> vec3f {
  var light = vec3f();
  let facing = dot(normal, scene.towardsSun);
  if facing > 0.0 && castBetween(point, endOf(point, scene.towardsSun)).id == 0u {
    light = scene.sunColor * facing;
  }
  if scene.emitterCount > 0u {
    let emitter = faceList[scene.faceCount + u32(random() * f32(scene.emitterCount))];
    let toLight = pointOnFace(emitter) - point;
    let squared = dot(toLight, toLight);
    let share = max(dot(normal, toLight), 0.0) * max(-dot(normalOf(emitter.w), toLight), 0.0) / (PI * squared * squared);
    if share > 0.0 && castBetween(point, point + toLight).id == 0u {
      light += looks[2u * idAt(emitter.xyz) + 1u] * share * f32(scene.emitterCount);
    }
  }
  return light;
}

fn tracePath(face: vec4i) -> vec3f {
  var point = pointOnFace(face);
  var normal = normalOf(face.w);
  var weight = vec3f(1.0);
  var sum = vec3f();
  loop {
    sum += weight * directLight(point, normal);
    let out = random();
    let around = 2.0 * PI * (random() - 0.5);
    let direction = (abs(normal.zxy) * cos(around) + abs(normal.yzx) * sin(around)) * sqrt(out) + normal * sqrt(1.0 - out);
    let hit = castBetween(point, endOf(point, direction));
    if hit.id == 0u {
      return sum + weight * scene.sky;
    }
    weight *= looks[2u * hit.id];
    let chance = min(2.0 * max(weight.r, max(weight.g, weight.b)), 1.0);
    if hit.face > 5u || random() >= chance {
      break;
    }
    weight /= chance;
    normal = normalOf(i32(hit.face));
    let middle = vec3f(hit.cell) + 0.5 + 0.504 * normal;
    let met = point + direction * dot(middle - point, normal) / dot(direction, normal);
    point = clamp(met, middle - 0.496 * (1.0 - abs(normal)), middle + 0.496 * (1.0 - abs(normal)));
  }
  return sum;
}

@compute @workgroup_size(64)
fn tracePaths(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < scene.faceCount * THREADS_PER_FACE {
    state = hashPair(thread.x, scene.pathsPerThread);
    var sum = vec3f();
    for (var path = 0u; path < scene.pathsPerThread; path++) {
      sum += tracePath(faceList[thread.x / THREADS_PER_FACE]);
    }
    sums[thread.x] = vec4f(sum / f32(scene.pathsPerThread * THREADS_PER_FACE), 0.0);
  }
}
