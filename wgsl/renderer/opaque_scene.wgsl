// The picture as the opaque things and the sky left it, for what is drawn over it.

import package::core::color::isFinite;
import package::gpu::view::view;
import package::renderer::screen::heldInPicture;

@group(3) @binding(0) var opaqueColor: texture_2d<f32>;
@group(3) @binding(1) var opaqueDepth: texture_depth_2d;
@group(3) @binding(2) var opaqueSampler: sampler;

fn nearnessAt(uv: vec2f) -> f32 {
  return textureLoad(opaqueDepth, heldInPicture(uv * view.size), 0);
}

// A game's bad pixel is black here, so that no mirror image spreads it.
fn pictureAt(uv: vec2f) -> vec4f {
  let color = textureSampleLevel(opaqueColor, opaqueSampler, uv, 0.0);
  return select(vec4f(), color, isFinite(color.rgb));
}

fn colorAt(uv: vec2f) -> vec3f {
  return pictureAt(uv).rgb;
}
