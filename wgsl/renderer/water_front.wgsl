// For each pixel, where its line of sight first enters or leaves water. It is drawn before all else, so nothing hides it.

import package::bounce::index::{bouncePack, bounceUnpack};
import package::renderer::environment::waterFront;
import package::renderer::screen::heldInPicture;

struct WaterFront {
  nearness: f32,
  // The water is seen as a diver sees it: from inside, or through glass.
  isDiving: bool,
  // What that water scatters back, over its colour in the table of optics.
  light: vec3f,
}

//   x   the nearness, or 0 for no water, with `isDiving` in place of its lowest bit
//   y   the light
fn packWaterFront(front: WaterFront) -> vec2u {
  return vec2u((bitcast<u32>(front.nearness) & ~1u) | u32(front.isDiving), bouncePack(front.light));
}

fn waterFrontAt(pixel: vec2f) -> WaterFront {
  let words = textureLoad(waterFront, heldInPicture(pixel), 0).xy;
  return WaterFront(bitcast<f32>(words.x), (words.x & 1u) != 0u, bounceUnpack(words.y));
}

// For a fragment of water, which may cover some of its pixel's samples but not the middle.
fn waterFrontNear(pixel: vec2f) -> WaterFront {
  var front = waterFrontAt(pixel);
  for (var side = 0u; side < 4u && front.nearness == 0.0; side++) {
    let step = f32(side & 1u) * 2.0 - 1.0;
    front = waterFrontAt(pixel + select(vec2f(0.0, step), vec2f(step, 0.0), side >= 2u));
  }
  return front;
}

fn waterNearness(pixel: vec2f) -> f32 {
  return waterFrontAt(pixel).nearness;
}

// Whether water's border hides a point in every sample of its pixel. On the border's outline, some samples are not covered.
fn isWhollyBehindWater(pixel: vec2f, nearness: f32) -> bool {
  const ROUNDING = 1.00001;
  let across = min(waterNearness(pixel - vec2f(1.0, 0.0)), waterNearness(pixel + vec2f(1.0, 0.0)));
  let down = min(waterNearness(pixel - vec2f(0.0, 1.0)), waterNearness(pixel + vec2f(0.0, 1.0)));
  return min(across, down) > nearness * ROUNDING;
}
