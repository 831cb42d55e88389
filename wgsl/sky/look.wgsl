// What drawing the sky reads, and how the camera sees it.

import package::gpu::view::view;
import package::sky::light::SkyLight;
import package::sky::scene::SkyScene;

struct SkyLook {
  // The dome's centre, from the view's origin or, if it follows, from the eye.
  centre: vec3i,
  followsEye: u32,
  centreFraction: vec3f,
  exposure: f32,
  flash: vec3f,
  cloudSteps: u32,
  flashDirection: vec3f,
  starAngle: f32,
  pole: vec3f,
  moonDisc: f32,
  cloudDriftKm: vec2f,
  inset: f32,
}

@group(1) @binding(0) var<uniform> scene: SkyScene;
@group(1) @binding(1) var<uniform> look: SkyLook;
@group(1) @binding(2) var<uniform> sky: SkyLight;
@group(1) @binding(3) var linear: sampler;
@group(1) @binding(4) var repeating: sampler;
@group(1) @binding(5) var transmittance: texture_2d<f32>;
@group(1) @binding(6) var skyView: texture_2d_array<f32>;
@group(1) @binding(7) var noise: texture_3d<f32>;
@group(1) @binding(8) var<storage, read> domePoints: array<vec3f>;

// Parallel rays would all meet the sky in one point. So an orthographic camera gets the sky of one in perspective,
// with this tangent of half the vertical field of view.
const BACKDROP_SLOPE = 0.52;

// From the camera's scale across the picture to the sky's.
fn skyZoom() -> f32 {
  return select(1.0, 1.0 / (BACKDROP_SLOPE * length(transpose(view.toClip)[1].xyz)), view.isParallel == 1u);
}

fn pixelsPerRadian() -> f32 {
  return view.pixelsPerUnit * skyZoom();
}

// Taken from the pixel, not from the mesh, whose huge clipped triangles some adapters interpolate badly.
fn directionAt(pixel: vec2f) -> vec3f {
  let rows = transpose(view.toClip);
  let screen = (pixel / view.size - 0.5) * vec2f(2.0, -2.0);
  let ahead = select(rows[3].xyz, view.forward / skyZoom(), view.isParallel == 1u);
  let along = cross(rows[0].xyz - screen.x * ahead, rows[1].xyz - screen.y * ahead);
  return normalize(select(along, -along, dot(along, ahead) < 0.0));
}
