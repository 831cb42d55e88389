fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn linearToSrgb(color: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, color * 12.92, color <= vec3f(0.0031308));
}

// Noise for an 8-bit target, to add after encoding. It has a mean of 0 and is one step wide, which removes bands.
// The pattern is Roberts's R2 sequence, in fixed point.
fn dither(pixel: vec2f) -> f32 {
  let bits = u32(pixel.x) * 3242174889u + u32(pixel.y) * 2447445414u;
  return (f32(bits >> 8u) / 16777216.0 - 0.5) * (0.99 / 255.0);
}
