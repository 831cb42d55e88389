// Direct light from the ray-cast atlas. The flood gives the sky's light, and stands in for light that has bounced.

struct RayShading {
  texelsPerBlock: f32,
  // Texels with this stamp are marked. 0 marks none.
  markedStamp: f32,
}

const DIRECT_SHARE = 1.15;
const BOUNCE_SHARE = 0.16;

@group(3) @binding(0) var<uniform> rayShading: RayShading;
@group(3) @binding(1) var atlas: texture_2d<f32>;
@group(3) @binding(2) var linear: sampler;

fn vertexLight(quad: Quad, vertex: u32, corner: vec2f) -> vec4f {
  let fromFirstCell = quadPoint(quad, corner * quad.size) - floor(quad.corner);
  return vec4f(rayAtlasCoordinates(atlas, quadLight[vertex >> 2u], rayShading.texelsPerBlock, vec2f(dot(fromFirstCell, quad.u), dot(fromFirstCell, quad.v))), 0.0, 0.0);
}

fn blockLight(point: BlockPoint) -> BlockLight {
  let flood = floodAt(point);
  let fill = fromFlood(flood);
  let direct = textureSampleLevel(atlas, linear, point.light.xy, 0.0).rgb * mix(0.5, 1.0, flood.openness);
  let stamp = textureLoad(atlas, vec2u(point.light.xy * vec2f(textureDimensions(atlas))), 0).a;
  let isMarked = stamp == rayShading.markedStamp && stamp > 0.0;
  return BlockLight(fill.skyLevel, fill.sky, DIRECT_SHARE * direct + BOUNCE_SHARE * fill.lamps, vec3f(0.0, 0.22, 0.12) * f32(isMarked));
}
