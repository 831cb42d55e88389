// How the light of a point fades, for moving lights and ray-cast lamps alike.

// Halves the light at 3⅓ blocks. A true inverse square would burn out what lies beside a torch.
const POINT_SOFTENING = 0.09;
// Makes a light of intensity 1 about as bright as a block of level 15.
const POINT_LIGHT = 1.035;

// A softened inverse square, with a window that brings it to 0 at the range (Karis, 2013).
fn pointFalloff(toLight: vec3f, range: f32) -> f32 {
  let squared = dot(toLight, toLight);
  let window = saturate(1.0 - squared / (range * range));
  return window * window / (1.0 + POINT_SOFTENING * squared);
}

// In place of the cosine. Its root keeps floors lit by low lamps.
fn pointFacing(normal: vec3f, toLight: vec3f) -> f32 {
  let cosine = dot(normal, toLight) / max(length(toLight), 1e-3);
  return sign(cosine) * sqrt(abs(cosine));
}
