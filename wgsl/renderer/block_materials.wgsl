// From a point on a block to its Surface. Water is in water.wgsl.

import package::gpu::view::sightTo;
import package::renderer::block_point::{BlockPoint, cellInFrontOf, faceOf, inFrontOf, positionOf};
import package::renderer::environment::{has, SHEEN_TERM, WEATHERED_TERM};
import package::renderer::palette::samplePicture;
import package::renderer::quads::{faceNormal, QUAD_CROSSED, QUAD_CUT};
import package::renderer::shading::finish::{finished, glowing, glowingShare, isUnderOpenSky};
import package::renderer::shading::surface::{mattSurface, Surface, withSheen};

// Snow hangs over a block's sides in this many tongues, which end between these heights. Below them is a dusting.
const SNOW_TONGUES = 8.0;
const SNOW_FRINGE = vec2f(0.55, 0.8);
const SNOW_DUSTING = 0.12;
const GOLDEN_FRACTION = 0.618;

// A leaf passes on this much of a beam from behind. A plant's blades also catch this much from any side.
const LEAF_GLOW = 0.55;
const PLANT_CATCHES = vec3f(0.7, 0.25, 0.01);
// The inside of a crown lies in its own shade.
const INSIDE_SHADE = 0.6;

// Its albedo is not premultiplied.
fn bareSurface(point: BlockPoint, texel: vec4f) -> Surface {
  let color = texel.rgb / max(texel.a, 1e-3);
  let surface = mattSurface(positionOf(point), faceNormal(faceOf(point)), min(color, vec3f(1.0)) * point.color.rgb);
  return glowing(surface, point.finish.x * glowingShare(color));
}

// 1 on top faces, and on a ragged fringe at the top of each side. A lamp melts its snow.
fn snowLine(point: BlockPoint, normal: vec3f) -> f32 {
  let fringe = mix(SNOW_FRINGE.x, SNOW_FRINGE.y, fract(floor(point.uv.x * SNOW_TONGUES) * GOLDEN_FRACTION));
  let onSide = select(SNOW_DUSTING, 1.0, fract(inFrontOf(point).y) > fringe);
  return select(onSide, f32(normal.y > 0.0), normal.y != 0.0) * f32(point.finish.x == 0.0);
}

fn finishedBlock(point: BlockPoint, bare: Surface) -> Surface {
  if !has(WEATHERED_TERM | SHEEN_TERM) {
    return bare;
  }
  var exposed = false;
  if has(WEATHERED_TERM) {
    exposed = isUnderOpenSky(cellInFrontOf(point).xz, bare.position.y) && (point.bits & QUAD_CUT) == 0u;
  }
  return finished(bare, point.finish.y, point.finish.z, f32(exposed), snowLine(point, bare.normal));
}

fn opaqueMaterial(point: BlockPoint) -> Surface {
  return finishedBlock(point, bareSurface(point, samplePicture(point.uv, point.picture).color));
}

fn cutoutMaterial(point: BlockPoint, texel: vec4f, isFront: bool) -> Surface {
  var surface = bareSurface(point, texel);
  let isCrossed = (point.bits & QUAD_CROSSED) != 0u;
  surface.catches = select(vec3f(1.0, 0.0, LEAF_GLOW), PLANT_CATCHES, isCrossed);
  if !isFront && !isCrossed {
    surface.normal = -surface.normal;
    surface.albedo *= INSIDE_SHADE;
  }
  return finishedBlock(point, surface);
}

fn glassMaterial(point: BlockPoint) -> Surface {
  let texel = samplePicture(point.uv, point.picture).color;
  let bare = bareSurface(point, texel);
  var surface = withSheen(bare, bare.normal, sightTo(bare.position).direction, point.finish.y, point.finish.z);
  surface.alpha = texel.a * point.color.a;
  surface.albedo *= surface.alpha;
  surface.glow *= surface.alpha;
  // Where there is no glass at all, nothing mirrors.
  surface.mirrorShare *= f32(surface.alpha > 0.0);
  return surface;
}
