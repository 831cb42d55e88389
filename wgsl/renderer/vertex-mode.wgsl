// Light that vertex-light.wgsl left in the corners of 1×1 quads, blended across each triangle.

fn vertexLight(quad: Quad, vertex: u32, corner: vec2f) -> vec4f {
  let root = unpack4x8unorm(quadLight[(vertex & ~3u) + u32(corner.x + 2.0 * corner.y)]);
  return root * root;
}

fn blockLight(point: BlockPoint) -> BlockLight {
  // Only whether any sky reaches matters of its level.
  return BlockLight(min(point.light.x * 150.0, 15.0), point.light.x, point.light.yzw, vec3f());
}
