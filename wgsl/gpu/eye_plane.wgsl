// A rasteriser that divides by w before it clips, as SwiftShader does, loses a triangle with a corner in the eye's plane.

// In radians from that plane.
const LEAST_EYE_ANGLE = 0.0005;

// Moves such a corner just out of that plane. It lies far outside the picture.
fn offEyePlane(clip: vec4f, isParallel: u32) -> vec4f {
  let least = LEAST_EYE_ANGLE * max(abs(clip.x), abs(clip.y));
  let isInPlane = abs(clip.w) < least && isParallel == 0u;
  return vec4f(clip.xyz, select(clip.w, select(-least, least, clip.w > 0.0), isInPlane));
}
