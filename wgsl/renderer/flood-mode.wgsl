// The flood, sampled for each pixel.

fn vertexLight(quad: Quad, vertex: u32, corner: vec2f) -> vec4f {
  return vec4f();
}

fn blockLight(point: BlockPoint) -> BlockLight {
  return fromFlood(floodAt(point));
}
