// The camera. Positions in shaders are relative to `origin`.

struct View {
  toClip: mat4x4f,
  origin: vec3i,
  // The size in pixels of one world unit where clip w is 1.
  pixelsPerUnit: f32,
  eye: vec3f,
  // The depth of the near plane: 0, or 1 when depth is reversed.
  nearDepth: f32,
  // Through the middle of the picture.
  forward: vec3f,
  // 1 for an orthographic camera.
  isParallel: u32,
  size: vec2f,
  // 1 if the matrices mirror the world, which turns front faces into back faces.
  isMirrored: u32,
}

@group(0) @binding(0) var<uniform> view: View;

// The way from the camera to a point.
struct Sight {
  direction: vec3f,
  // An orthographic camera may see what is behind it, which is less than 0 away.
  away: f32,
}

fn sightTo(position: vec3f) -> Sight {
  const NEAREST = 1e-4;
  let offset = position - view.eye;
  let isParallel = view.isParallel == 1u;
  let away = select(max(length(offset), NEAREST), dot(offset, view.forward), isParallel);
  return Sight(select(offset / away, view.forward, isParallel), away);
}

// The width in the world of a pixel at the end of a line of sight.
fn pixelWidth(sight: Sight) -> f32 {
  return select(sight.away, 1.0, view.isParallel == 1u) / view.pixelsPerUnit;
}

// Where a vertex of a quad in zigzag order lies, 0 or 1 along u and v. The quad is seen from the side of u × v, or with
// `isFlipped` from the other.
fn zigzagCorner(vertex: u32, isFlipped: bool) -> vec2f {
  let corner = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u));
  return select(corner.yx, corner, u32(isFlipped) == view.isMirrored);
}
