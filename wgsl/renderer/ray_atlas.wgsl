// The rays mode: lamps come from the ray-cast atlas. The flood gives the sky's light, and stands in for lamp light
// that has bounced.

import package::bounce::sample::BounceSample;
import package::rays::sample::rayAtlasCoordinates;
import package::renderer::block_point::{alongQuad, BlockPoint, inFrontOf};
import package::renderer::environment::metered;
import package::renderer::modes::floodAt;
import package::renderer::quads::QUAD_CROSSED;
import package::renderer::shading::reach::{Reach, reachOfFace};

struct RayShading {
  texelsPerBlock: f32,
  // Texels with this stamp are marked. 0 marks none.
  markedStamp: f32,
}

// Together they make a lamp about as bright as in the flood mode.
const DIRECT_SHARE = 1.15;
const BOUNCE_SHARE = 0.16;
// The atlas is too coarse for the dark in corners, so it takes this much of the flood's.
const DIRECT_OCCLUSION = 0.5;
const MARKER_COLOR = vec3f(0.0, 0.22, 0.12);

@group(3) @binding(0) var<uniform> rayShading: RayShading;
@group(3) @binding(1) var atlas: texture_2d<f32>;
@group(3) @binding(2) var linear: sampler;
// For each quad, where its patch lies.
@group(3) @binding(3) var<storage, read> places: array<u32>;

fn atlasCoordinates(point: BlockPoint) -> vec2f {
  return rayAtlasCoordinates(atlas, places[point.quad], rayShading.texelsPerBlock, alongQuad(point, inFrontOf(point) - floor(point.low)));
}

fn raysReach(point: BlockPoint) -> Reach {
  let flood = floodAt(point);
  let fill = reachOfFace(flood);
  let direct = textureSampleLevel(atlas, linear, atlasCoordinates(point), 0.0).rgb * (1.0 - DIRECT_OCCLUSION * (1.0 - flood.openness));
  // The atlas knows only one side of a plane, and not where the wind has bent it.
  let isCrossed = (point.bits & QUAD_CROSSED) != 0u;
  return Reach(fill.isOpen, fill.sky, select(DIRECT_SHARE * direct + BOUNCE_SHARE * fill.lamps, fill.lamps, isCrossed), fill.movingShare, 1.0, BounceSample());
}

// To add to the picture where the last bake cast.
fn recastMarker(point: BlockPoint) -> vec3f {
  if rayShading.markedStamp == 0.0 {
    return vec3f();
  }
  let stamp = textureLoad(atlas, vec2u(atlasCoordinates(point) * vec2f(textureDimensions(atlas))), 0).a;
  return MARKER_COLOR * f32(stamp == rayShading.markedStamp) / metered.exposure;
}
