fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

fn linearToSrgb(color: vec3f) -> vec3f {
  let curved = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
  return select(curved, color * 12.92, color <= vec3f(0.0031308));
}

fn srgbToLinear(encoded: vec3f) -> vec3f {
  return select(pow(max(encoded + 0.055, vec3f(1e-6)) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}

// Noise for an 8-bit target, to add after encoding. It has a mean of 0 and is one step wide, which removes bands.
// The pattern is Roberts's R2 sequence, in fixed point.
fn dither(pixel: vec2f) -> f32 {
  let bits = u32(pixel.x) * 3242174889u + u32(pixel.y) * 2447445414u;
  return (f32(bits >> 8u) / 16777216.0 - 0.5) * (0.99 / 255.0);
}

// 0 for a linear target, 1 for one that holds sRGB, 2 for one that the GPU encodes as sRGB by itself.
override TARGET_ENCODING = 0u;

// A linear colour as the target wants it. sRGB is dithered, since it ends up in 8 bits.
fn encodeForTarget(color: vec3f, pixel: vec2f) -> vec3f {
  if TARGET_ENCODING == 0u {
    return color;
  }
  let encoded = linearToSrgb(color) + dither(pixel);
  if TARGET_ENCODING == 1u {
    return encoded;
  }
  return srgbToLinear(encoded);
}

// A colour that is about to be blended. A target that holds sRGB blends encoded values.
fn blendableColor(color: vec3f) -> vec3f {
  return select(color, linearToSrgb(color), TARGET_ENCODING == 1u);
}

// By its bits, since a compiler may assume that no float is NaN or infinite.
fn isFinite(color: vec3f) -> bool {
  const EXPONENT = vec3u(0x7f800000u);
  return all((bitcast<vec3u>(color) & EXPONENT) != EXPONENT);
}
