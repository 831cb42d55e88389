// From a point on a block to its Surface. Water is in water.wgsl.

import package::gpu::view::sightTo;
import package::renderer::block_look::Look;
import package::renderer::block_point::{BlockPoint, cellInFrontOf, inFrontOf, positionOf};
import package::renderer::environment::{has, SHEEN_TERM, WEATHERED_TERM};
import package::renderer::palette::FACET_IS_THIN;
import package::renderer::quads::{CELLS, isFacet, ONLY_CELLS, QUAD_CROSSED, QUAD_CUT};
import package::renderer::shading::finish::{finished, glowing, isUnderOpenSky};
import package::renderer::shading::surface::{mattSurface, Surface, withSheen};

// Snow hangs over a block's sides in this many tongues, which end between these heights. Below them is a dusting.
const SNOW_TONGUES = 8.0;
const SNOW_FRINGE = vec2f(0.55, 0.8);
const SNOW_DUSTING = 0.12;
const GOLDEN_FRACTION = 0.618;

// A leaf passes on this much of a beam from behind. A plant's blades also catch this much from any side.
const LEAF_GLOW = 0.55;
const PLANT_CATCHES = vec3f(0.7, 0.25, 0.01);
// Just enough to have a plane's shadow looked up as a leaf's is.
const THIN_CATCHES = vec3f(1.0, 0.0, 0.01);
// The inside of a crown lies in its own shade.
const INSIDE_SHADE = 0.6;

// Its albedo is not premultiplied.
fn bareSurface(point: BlockPoint, look: Look) -> Surface {
  return glowing(mattSurface(positionOf(point), look.relief.normal, look.color), look.glow);
}

// 1 on top faces, and on a ragged fringe at the top of each side. A lamp melts its snow.
fn snowLine(point: BlockPoint, normal: vec3f) -> f32 {
  let fringe = mix(SNOW_FRINGE.x, SNOW_FRINGE.y, fract(floor(point.uv.x * SNOW_TONGUES) * GOLDEN_FRACTION));
  let onSide = select(SNOW_DUSTING, 1.0, fract(inFrontOf(point).y) > fringe);
  return select(onSide, saturate(normal.y), normal.y != 0.0 || isFacet(point.bits)) * f32(point.finish.x == 0.0);
}

fn finishedBlock(point: BlockPoint, look: Look, bare: Surface) -> Surface {
  if !has(WEATHERED_TERM | SHEEN_TERM) {
    return bare;
  }
  var exposed = false;
  if has(WEATHERED_TERM) {
    exposed = isUnderOpenSky(cellInFrontOf(point).xz, bare.position.y) && (point.bits & QUAD_CUT) == 0u;
  }
  return finished(bare, look.roughness, point.finish.z, f32(exposed), snowLine(point, look.relief.bare * sign(dot(look.relief.bare, bare.normal))));
}

fn opaqueMaterial(point: BlockPoint, look: Look) -> Surface {
  return finishedBlock(point, look, bareSurface(point, look));
}

fn cutoutMaterial(point: BlockPoint, look: Look, isFront: bool) -> Surface {
  var surface = bareSurface(point, look);
  if CELLS == ONLY_CELLS {
    surface.catches = select(surface.catches, THIN_CATCHES, (point.bits & FACET_IS_THIN) != 0u);
    return finishedBlock(point, look, surface);
  }
  let isCrossed = (point.bits & QUAD_CROSSED) != 0u;
  surface.catches = select(vec3f(1.0, 0.0, LEAF_GLOW), PLANT_CATCHES, isCrossed);
  if !isFront && !isCrossed {
    surface.normal = -surface.normal;
    surface.albedo *= INSIDE_SHADE;
  }
  return finishedBlock(point, look, surface);
}

fn glassMaterial(point: BlockPoint, look: Look) -> Surface {
  let bare = bareSurface(point, look);
  var surface = withSheen(bare, bare.normal, sightTo(bare.position).direction, look.roughness, point.finish.z);
  surface.alpha = look.alpha;
  surface.albedo *= surface.alpha;
  surface.glow *= surface.alpha;
  // Where there is no glass at all, nothing mirrors.
  surface.mirrorShare *= f32(surface.alpha > 0.0);
  return surface;
}
