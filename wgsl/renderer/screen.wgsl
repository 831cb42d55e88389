// Between the world and the picture.

import package::gpu::view::view;
import package::renderer::environment::environment;

// x and y from 0 to 1 across the picture, then nearness and clip w. A `w` of 0 makes `point` a direction.
fn onScreen(point: vec3f, w: f32) -> vec4f {
  let clip = view.toClip * vec4f(point, w);
  return vec4f(clip.xyz / max(clip.w, 1e-6) * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0), clip.w);
}

// The sky is taken to lie very far away.
fn positionAt(uv: vec2f, nearness: f32) -> vec3f {
  let point = environment.fromClip * vec4f((uv - 0.5) * vec2f(2.0, -2.0), max(nearness, 1e-6), 1.0);
  return point.xyz / point.w;
}

fn heldInPicture(pixel: vec2f) -> vec2u {
  return vec2u(clamp(pixel, vec2f(), view.size - 1.0));
}
