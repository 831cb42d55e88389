// One triangle that covers the target. Draw three vertices.

struct ScreenPoint {
  @builtin(position) pixel: vec4f,
  @location(0) uv: vec2f,
}

@vertex
fn coverScreen(@builtin(vertex_index) vertex: u32) -> ScreenPoint {
  let uv = vec2f(f32((vertex << 1u) & 2u), f32(vertex & 2u));
  return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
