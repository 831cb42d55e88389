// From a point on a block to its Surface. Water is in water.wgsl. `sight` is the direction in which the point is seen.

import package::gpu::view::sightTo;
import package::renderer::block_look::Look;
import package::renderer::block_point::{BlockPoint, cellInFrontOf, inFrontOf, positionOf};
import package::renderer::environment::{has, SHEEN_TERM, WEATHERED_TERM};
import package::renderer::palette::FACET_IS_THIN;
import package::renderer::quads::{CELLS, isFacet, ONLY_CELLS, QUAD_CROSSED, QUAD_CUT};
import package::renderer::shading::finish::{awaitingMirror, Finish, finished, glowing, isUnderOpenSky};
import package::renderer::shading::surface::{COMMON_IOR, mattSurface, Surface, withSheen};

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

fn finishedBlock(point: BlockPoint, look: Look, bare: Surface, sight: vec3f) -> Surface {
  if !has(WEATHERED_TERM | SHEEN_TERM) {
    return bare;
  }
  var exposed = false;
  if has(WEATHERED_TERM) {
    exposed = isUnderOpenSky(cellInFrontOf(point).xz, bare.position.y) && (point.bits & QUAD_CUT) == 0u;
  }
  let snow = snowLine(point, look.relief.bare * sign(dot(look.relief.bare, bare.normal)));
  // A plant's normal points up only so that it is lit as the ground is.
  let film = saturate(bare.normal.y) * f32((point.bits & QUAD_CROSSED) == 0u);
  return finished(bare, Finish(look.roughness, point.finish.z, f32(exposed), film, snow), sight);
}

// Before it is finished.
fn cutoutSurface(point: BlockPoint, look: Look, isFront: bool) -> Surface {
  var surface = bareSurface(point, look);
  if CELLS == ONLY_CELLS || isFacet(point.bits) {
    surface.catches = select(surface.catches, THIN_CATCHES, (point.bits & FACET_IS_THIN) != 0u);
    return surface;
  }
  let isCrossed = (point.bits & QUAD_CROSSED) != 0u;
  surface.catches = select(vec3f(1.0, 0.0, LEAF_GLOW), PLANT_CATCHES, isCrossed);
  if !isFront && !isCrossed {
    surface.normal = -surface.normal;
    surface.albedo *= INSIDE_SHADE;
  }
  return surface;
}

// `ior` is the block's own, or as `fresnel` takes it.
fn glassMaterial(point: BlockPoint, look: Look, sight: vec3f, ior: f32) -> Surface {
  let bare = bareSurface(point, look);
  var surface = withSheen(bare, bare.normal, sight, look.roughness, point.finish.z, select(ior, COMMON_IOR, ior == 1.0));
  surface.alpha = look.alpha;
  surface.albedo *= surface.alpha;
  surface.glow *= surface.alpha;
  // Where there is no glass at all, nothing mirrors. What bends is glass throughout.
  surface.mirrorShare *= f32(surface.alpha > 0.0 || ior != 1.0);
  return surface;
}

// An opaque block, a cut-out or a model's facet as the eye sees it. Leaves and plants mirror no scene for being wet.
fn solidMaterial(point: BlockPoint, look: Look, isCut: bool, isFront: bool) -> Surface {
  var bare = bareSurface(point, look);
  if isCut {
    bare = cutoutSurface(point, look, isFront);
  }
  let isGround = (!isCut || CELLS == ONLY_CELLS) && look.relief.bare.y > 0.0;
  return awaitingMirror(finishedBlock(point, look, bare, sightTo(bare.position).direction), look.roughness, isGround);
}
