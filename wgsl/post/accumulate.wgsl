// The running mean of a still's samples. It is kept in whole floats: in halves, a late sample's share would round away.

import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var<uniform> newShare: f32;
@group(0) @binding(1) var scene: texture_2d<f32>;
@group(0) @binding(2) var mean: texture_2d<f32>;

const MAX_HALF_FLOAT = 65504.0;
const INFINITY_BITS = 0x7f800000u;

@fragment
fn addSample(point: ScreenPoint) -> @location(0) vec4f {
  let pixel = vec2u(point.pixel.xy);
  let before = select(textureLoad(mean, pixel, 0), vec4f(), newShare == 1.0);
  let color = textureLoad(scene, pixel, 0);
  // One NaN would stay for good. It is told by its bits, since a compiler may assume that no float is one.
  let isNaN = any((bitcast<vec4u>(color) & vec4u(0x7fffffffu)) > vec4u(INFINITY_BITS));
  return select(before + (min(color, vec4f(MAX_HALF_FLOAT)) - before) * newShare, before, isNaN);
}

@fragment
fn showMean(point: ScreenPoint) -> @location(0) vec4f {
  return textureLoad(mean, vec2u(point.pixel.xy), 0);
}
