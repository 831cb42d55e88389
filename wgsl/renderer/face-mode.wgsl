// Six fixed brightnesses, by the way a face points. No lamp and no shadow counts.

fn vertexLight(quad: Quad, vertex: u32, corner: vec2f) -> vec4f {
  return vec4f(array(0.42, 0.5, 0.25, 1.0, 0.6, 0.7)[quad.face]);
}

fn blockLight(point: BlockPoint) -> BlockLight {
  return BlockLight(0.0, 0.0, point.light.rgb * (0.8 / (LAMP_LIGHT * metered.exposure)), vec3f());
}
