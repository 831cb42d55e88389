// For the surfaces that show what a layer's rays have found.

import package::bounce::index::bounceUnpack;
import package::gpu::view::{pixelWidth, sightTo, view};
import package::renderer::environment::{environment, levelsIn, sky};
import package::renderer::mirrors::texels::{faceAlong, isSameMirror, layer, mirrorKey, mirrorTexels};
import package::renderer::shading::air::throughAir;
import package::renderer::shading::reach::reachOfLevels;
import package::renderer::shading::surface::{mirrorWeight, Surface};
import package::renderer::shading::terms::{ambientTerm, lampTerm, skyTerm};

// In texels' widths: how much farther one texel of a curved surface may be than the next.
const CURVED_SLACK = 6.0;

// The traced colour for a point, with an alpha of 0 if no ray nearby started from its surface. `normal` is as for `rayFrom`.
fn mirrorImageAt(pixel: vec2f, position: vec3f, normal: vec3f) -> vec4f {
  let key = mirrorKey(position, faceAlong(normal));
  let slack = CURVED_SLACK * pixelWidth(sightTo(position)) * view.size.y / layer.size.y;
  let middle = pixel * layer.size / view.size;
  // The texels that are blended, and if none of those serves, all round.
  let blended = select(4u, 1u, layer.size.y == view.size.y);
  let first = floor(select(middle - 0.5, middle, blended == 1u));
  var sum = vec4f();
  var tap = 0u;
  loop {
    let around = tap - blended;
    let texel = select(floor(middle) - 1.0 + vec2f(vec2u(around % 3u, around / 3u)), first + vec2f(vec2u(tap & 1u, tap >> 1u)), tap < blended);
    let words = textureLoad(mirrorTexels, vec2u(clamp(texel, vec2f(), layer.size - 1.0)), 0).xy;
    let shares = max(1.0 - abs(texel + 0.5 - middle), vec2f(0.01));
    sum += vec4f(bounceUnpack(words.x), 1.0) * (shares.x * shares.y * f32(isSameMirror(key, words.y, slack)));
    tap++;
    continuing {
      break if (tap >= blended && sum.a > 0.0) || tap == blended + 9u;
    }
  }
  return sum / max(sum.a, 1e-9);
}

// What to add to a solid surface that was drawn while it awaited its mirror image: a guess, and what the traced image changes
// in that. The guess stands where a surface is thinner than a texel.
fn awaitedMirror(image: vec4f, surface: Surface, normal: vec3f) -> mat2x3f {
  const LIFT = 0.01;
  let reach = reachOfLevels(levelsIn(view.origin + vec3i(floor(surface.position + LIFT * normal))));
  let guess = (skyTerm(surface, sky, reach.sky) + lampTerm(reach.lamps) + ambientTerm(surface, environment.ambient))[1];
  let weight = throughAir(vec4f(mirrorWeight(surface), 0.0), surface.position, reach.isOpen, false).rgb;
  return mat2x3f(weight * guess, weight * (image.rgb - guess) * image.a);
}
