import package::grid::walk::{castRay, rayTouches};

struct Probe {
  start: vec3i,
  end: vec3i,
}

struct Answer {
  cell: vec3i,
  face: u32,
  lost: u32,
  touchesBlock: u32,
}

@group(1) @binding(0) var<storage, read> probes: array<Probe>;
@group(1) @binding(1) var<storage, read_write> answers: array<Answer>;

@compute @workgroup_size(1)
fn probe(@builtin(global_invocation_id) thread: vec3u) {
  let ray = probes[thread.x];
  let hit = castRay(vec3i(), ray.start, ray.end, 0u);
  answers[thread.x] = Answer(hit.cell, hit.face, hit.lost, u32(rayTouches(ray.start, ray.end, vec3i(-256), vec3i(512, 256, 256))));
}
