// Draws sprites' normal maps, glow and masks into pictures of the view, as wgsl/lights2d/surface.wgsl reads them.

import package::canvas::sprite_quads::{placeQuad, QuadPoint, quads, spriteTexelAt};
import package::lights2d::surface::GROUND_MASK;

struct Maps {
  @location(0) normal: vec4f,
  @location(1) glow: vec4f,
  @location(2) mask: vec4f,
}

@fragment
fn paintMaps(point: QuadPoint) -> Maps {
  let texel = spriteTexelAt(point);
  // Bits cannot be blended.
  let maskCover = step(0.5, texel.cover);
  return Maps(
    texel.cover * vec4f((texel.normal * vec3f(127.0, -127.0, 127.0) + 128.0) / 255.0, 1.0),
    texel.cover * vec4f(texel.glow, 1.0),
    maskCover * vec4f(unpack4x8unorm(quads[point.quad].mask ^ GROUND_MASK).rg, 0.0, 1.0),
  );
}
