// What bounces of a few moving lights. Each encode adds bounces to what the last one left, on the faces around the lights.

import package::bounce::field::{Face, faceAt, faces, field, jobAt, MOST_MOVING_LIGHTS, pointOn, step};
import package::bounce::index::bouncePack;
import package::bounce::rays::{castRays, countRays, meanOf, MOVING_LIGHT, plainVolley, traceInField};
import package::bounce::show::{blurredAt, show};
import package::core::falloff::{POINT_LIGHT, pointFacing, pointFalloff};
import package::grid::trace::{TRACE_FREE_ENDS, traceLight};

const MOVING_SEED = 1005u;
// In ranges of a light: between these distances what has bounced of it fades out.
const BOUNCE_WHOLE = 0.7;
const BOUNCE_GONE = 1.15;

fn towardsLight(light: u32, face: Face, point: vec3f) -> vec3f {
  return field.lightPlaces[light].xyz - vec3f(face.cell) - point;
}

// From 0 to 1.
fn nearnessToLights(face: Face) -> f32 {
  var nearness = 0.0;
  for (var light = 0u; light < MOST_MOVING_LIGHTS; light++) {
    let range = field.lightPlaces[light].w;
    let away = length(towardsLight(light, face, vec3f(0.5))) / max(range, 1e-6);
    nearness = max(nearness, 1.0 - smoothstep(BOUNCE_WHOLE, BOUNCE_GONE, away));
  }
  return nearness;
}

// A job without sources puts the face's light out.
@compute @workgroup_size(64)
fn castAtLights(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= step.count {
    return;
  }
  let job = jobAt(thread.x);
  let face = faceAt(job.at);
  let point = pointOn(face, 0.5 * (face.low + face.high));
  var sum = vec3f();
  for (var light = 0u; light < MOST_MOVING_LIGHTS && job.sources != 0u; light++) {
    let toLight = towardsLight(light, face, point);
    let strength = POINT_LIGHT * pointFalloff(toLight, max(field.lightPlaces[light].w, 1e-6)) * pointFacing(face.normal, toLight);
    if strength > 0.0 {
      sum += field.lightColors[light].rgb * strength * traceLight(traceInField(face.cell, point, toLight, 1.0, TRACE_FREE_ENDS));
    }
  }
  faces[job.at].movingDirect = bouncePack(sum);
  if job.sources == 0u {
    faces[job.at].movingBounced = 0u;
    faces[job.at].movingShown = 0u;
    show(job.at);
  }
  countRays();
}

// As in `sweep`, the faces of one dispatch all point the same way.
@compute @workgroup_size(64)
fn bounceLights(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = jobAt(thread.x).at;
    let face = faceAt(at);
    let nearness = nearnessToLights(face);
    let rays = select(0u, step.rays, nearness > 0.0);
    faces[at].movingBounced = bouncePack(meanOf(castRays(face, 0u, 1u, plainVolley(rays, MOVING_SEED), MOVING_LIGHT)).light[2] * nearness);
    countRays();
  }
}

@compute @workgroup_size(64)
fn blurLights(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x < step.count {
    let at = jobAt(thread.x).at;
    faces[at].movingShown = bouncePack(blurredAt(at, true)[2]);
    show(at);
  }
}
