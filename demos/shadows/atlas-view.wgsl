// Shows the light-map atlas, with the texels of the last bake marked.

@group(0) @binding(0) var atlas: texture_2d<f32>;

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat) stamp: f32,
}

// The instance number carries the stamp.
@vertex
fn cover(@builtin(vertex_index) vertex: u32, @builtin(instance_index) stamp: u32) -> Corner {
  let uv = vec2f(f32((vertex << 1u) & 2u), f32(vertex & 2u));
  return Corner(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv, f32(stamp));
}

@fragment
fn show(corner: Corner) -> @location(0) vec4f {
  let texel = textureLoad(atlas, vec2u(corner.uv * vec2f(textureDimensions(atlas))), 0);
  let marker = vec3f(0.0, 0.3, 0.15) * f32(texel.a == corner.stamp && texel.a > 0.0);
  return vec4f(sqrt(2.0 * texel.rgb + marker) + select(0.03, 0.1, texel.a > 0.0), 1.0);
}
