// One depth for each pixel of a multisampled picture.

import package::gpu::fullscreen::{coverScreen, ScreenPoint};

@group(0) @binding(0) var depthSamples: texture_depth_multisampled_2d;

// A mean of the samples would lie between two surfaces, on neither.
@fragment
fn firstSample(point: ScreenPoint) -> @builtin(frag_depth) f32 {
  return textureLoad(depthSamples, vec2u(point.pixel.xy), 0);
}
