// The picture as the opaque things and the sky left it, for what is drawn over it.

import package::core::color::isFinite;
import package::gpu::view::view;
import package::renderer::environment::environment;

@group(3) @binding(0) var opaqueColor: texture_2d<f32>;
@group(3) @binding(1) var opaqueDepth: texture_depth_2d;
@group(3) @binding(2) var opaqueSampler: sampler;
// Lightning alone, which is not in the picture yet.
@group(3) @binding(3) var bolts: texture_2d<f32>;

// x and y from 0 to 1 across the picture, then nearness and clip w. A `w` of 0 makes `point` a direction.
fn onScreen(point: vec3f, w: f32) -> vec4f {
  let clip = view.toClip * vec4f(point, w);
  return vec4f(clip.xyz / max(clip.w, 1e-6) * vec3f(0.5, -0.5, 1.0) + vec3f(0.5, 0.5, 0.0), clip.w);
}

fn nearnessAt(uv: vec2f) -> f32 {
  return textureLoad(opaqueDepth, vec2u(clamp(uv * view.size, vec2f(), view.size - 1.0)), 0);
}

// A game's bad pixel is black here, so that no mirror image spreads it.
fn pictureAt(uv: vec2f) -> vec4f {
  let color = textureSampleLevel(opaqueColor, opaqueSampler, uv, 0.0);
  return select(vec4f(), color, isFinite(color.rgb));
}

fn colorAt(uv: vec2f) -> vec3f {
  return pictureAt(uv).rgb;
}

// The sky is taken to lie very far away.
fn positionAt(uv: vec2f, nearness: f32) -> vec3f {
  let point = environment.fromClip * vec4f((uv - 0.5) * vec2f(2.0, -2.0), max(nearness, 1e-6), 1.0);
  return point.xyz / point.w;
}
