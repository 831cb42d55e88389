// Draws the light of the sprites that stand or are unlit, and of those that lie over them.

import package::canvas::sprite_quads::{LYING, placeQuad, QuadPoint, quads, spriteTexelAt, UNLIT};
import package::lights2d::feet_light::{FeetLight, lobeLight, LOBES};

@group(1) @binding(0) var<storage, read> feetLights: array<FeetLight>;
// From the picture's pixels to the light's texture, from 0 to 1 across it.
@group(1) @binding(1) var<uniform> toLight: vec2f;
@group(1) @binding(2) var light: texture_2d<f32>;
@group(1) @binding(3) var linear: sampler;

@fragment
fn paintSpriteLight(point: QuadPoint) -> @location(0) vec4f {
  let texel = spriteTexelAt(point);
  let lighting = quads[point.quad].lighting;
  var sum = vec3f(1.0);
  if lighting == LYING {
    sum = textureSampleLevel(light, linear, point.pixel.xy * toLight, 0.0).rgb;
  } else if lighting != UNLIT {
    let normal = texel.normal / max(length(texel.normal), 1e-3);
    sum = feetLights[lighting].even + texel.glow;
    for (var lobe = 0u; lobe < LOBES; lobe++) {
      sum += lobeLight(feetLights[lighting].lobes[lobe], normal);
    }
  }
  return texel.cover * vec4f(min(sum, vec3f(65504.0)), 1.0);
}
