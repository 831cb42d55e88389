// Two usual ways to draw many lights, with the library's own `plainShine`.

import package::lights2d::scene::{lamps, scene};
import package::lights2d::shine::plainShine;

@group(1) @binding(0) var light: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn loopOverAll(@builtin(global_invocation_id) texel: vec3u) {
  var sum = scene.ambient;
  for (var index = 0u; index < scene.lampCount; index++) {
    sum += plainShine(index, vec2f(texel.xy) + 0.5);
  }
  if all(texel.xy < scene.size) {
    textureStore(light, texel.xy, vec4f(sum, 1.0));
  }
}

struct QuadPoint {
  @builtin(position) pixel: vec4f,
  @location(0) unit: vec2f,
  @location(1) @interpolate(flat) colorAndFalloff: vec4f,
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> QuadPoint {
  let lamp = lamps[vertex / 6u];
  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u];
  let unit = vec2f(vec2u(corner & 1u, corner >> 1u)) * 2.0 - 1.0;
  let clip = ((lamp.centre + unit * lamp.radius) / vec2f(scene.size) - 0.5) * vec2f(2.0, -2.0);
  return QuadPoint(vec4f(clip, 0.0, 1.0), unit, vec4f(lamp.color, lamp.falloff));
}

@fragment
fn addQuad(point: QuadPoint) -> @location(0) vec4f {
  return vec4f(point.colorAndFalloff.rgb * pow(max(1.0 - length(point.unit), 1e-9), point.colorAndFalloff.a), 0.0);
}
