// Blurs a rough mirror's image. Each pass spreads it twice as far as the last (the à-trous scheme), until a texel has
// the blur that it wants. Two texels give each other equal shares, so a small lamp keeps its light and cannot sparkle.

import package::bounce::index::{bouncePack, bounceUnpack};
import package::gpu::view::view;
import package::renderer::mirrors::texels::{isSameMirror, layer, MIRROR_TILE, mirrorTexels, PLANE_STEPS, unpackBlur};
import package::renderer::mirrors::tiles::{texelOf, written};

// In texels.
@group(3) @binding(12) var<uniform> stride: u32;

// Of the weights 1, 2, 1, with which a pass adds half its stride's square to the variance.
const MOST_SIDE_SHARE = 0.25;

// What a neighbour along each axis counts for.
fn sideShares(blur: vec2f) -> vec2f {
  let square = f32(stride * stride);
  let reached = (square - 1.0) / 6.0;
  return clamp((blur * blur - reached) / (2.0 * square), vec2f(), vec2f(MOST_SIDE_SHARE));
}

@compute @workgroup_size(MIRROR_TILE, MIRROR_TILE)
fn blurImage(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let texel = texelOf(group, thread);
  if any(texel >= vec2u(layer.size)) {
    return;
  }
  let own = textureLoad(mirrorTexels, texel, 0).xy;
  let color = bounceUnpack(own.x);
  let blur = unpackBlur(own.y);
  let away = select(f32(own.y >> 16u) / PLANE_STEPS, 1.0, view.isParallel == 1u);
  let slack = 2.0 * f32(stride) * away / view.pixelsPerUnit * view.size.y / layer.size.y;
  var sum = color;
  for (var tap = 0u; tap < 8u && any(sideShares(blur) > vec2f()); tap++) {
    let around = tap + u32(tap >= 4u);
    let step = vec2i(vec2u(around % 3u, around / 3u)) - 1;
    let at = vec2u(vec2i(texel) + step * i32(stride));
    let other = textureLoad(mirrorTexels, at, 0).xy;
    let sides = sideShares(min(blur, unpackBlur(other.y)));
    let shares = select(sides, 1.0 - 2.0 * sides, step == vec2i());
    let counts = all(at < vec2u(layer.size)) && isSameMirror(own.y, other.y, slack);
    sum += (bounceUnpack(other.x) - color) * (shares.x * shares.y * f32(counts));
  }
  textureStore(written, texel, vec4u(bouncePack(sum), own.y, 0u, 0u));
}
