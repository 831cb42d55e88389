// For each pixel, where its line of sight first enters or leaves water. It is drawn before all else, so nothing hides it.

import package::renderer::environment::waterFront;
import package::renderer::screen::heldInPicture;

struct WaterFront {
  position: vec3f,
  // Not premultiplied.
  water: vec4f,
  // The water is seen as a diver sees it: from inside, or through glass.
  isDiving: bool,
}

const DIVING_BIT = 1u << 24u;

// The roots of red, green and blue, and alpha, a byte each.
fn unpackWater(word: u32) -> vec4f {
  let bytes = unpack4x8unorm(word);
  return vec4f(bytes.rgb * bytes.rgb, bytes.a);
}

//   x   the nearness, or 0 for no water
//   y   the water's colour, with DIVING_BIT in place of its alpha's lowest
fn packWaterFront(nearness: f32, front: WaterFront) -> vec2u {
  let color = pack4x8unorm(vec4f(sqrt(front.water.rgb), front.water.a));
  return vec2u(bitcast<u32>(nearness), (color & ~DIVING_BIT) | select(0u, DIVING_BIT, front.isDiving));
}

fn waterFrontAt(pixel: vec2f, position: vec3f) -> WaterFront {
  let word = textureLoad(waterFront, heldInPicture(pixel), 0).y;
  return WaterFront(position, unpackWater(word), (word & DIVING_BIT) != 0u);
}

fn waterNearness(pixel: vec2f) -> f32 {
  return bitcast<f32>(textureLoad(waterFront, heldInPicture(pixel), 0).x);
}

// Whether water's border hides a point in every sample of its pixel. On the border's outline, some samples are not covered.
fn isWhollyBehindWater(pixel: vec2f, nearness: f32) -> bool {
  const ROUNDING = 1.00001;
  let across = min(waterNearness(pixel - vec2f(1.0, 0.0)), waterNearness(pixel + vec2f(1.0, 0.0)));
  let down = min(waterNearness(pixel - vec2f(0.0, 1.0)), waterNearness(pixel + vec2f(0.0, 1.0)));
  return min(across, down) > nearness * ROUNDING;
}
