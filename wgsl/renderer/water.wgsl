// Water: its body, which veils what lies behind, and its surface, which mirrors.

import package::gpu::view::{Sight, sightTo, view};
import package::grid::cells::traceMedium;
import package::renderer::block_look::Look;
import package::renderer::block_materials::bareSurface;
import package::renderer::block_point::{BlockPoint, cellInFrontOf, idOf, positionOf};
import package::renderer::environment::{has, levelsIn, optics, UNDERWATER_TERM};
import package::renderer::media::{lightInWater, veilBehind};
import package::renderer::opaque_scene::{colorAt, nearnessAt};
import package::renderer::quads::QUAD_CUT;
import package::renderer::ripples::ripples;
import package::renderer::screen::{onScreen, positionAt};
import package::renderer::shading::air::throughAirOrWater;
import package::renderer::shading::reach::opennessAt;
import package::renderer::shading::surface::{Surface, withSheen};
import package::renderer::shading::water_light::{mediumIn, unpackWater};
import package::renderer::water_front::{isWhollyBehindWater, WaterFront, waterFrontNear};

// Of water that is given none.
const WATER_IOR = 1.333;
// How far the bed seems to move for a slope of 1, for each block of depth up to the most.
const REFRACTION = 1.6;
const DEEPEST_REFRACTION = 2.0;
// Seen from below, ripples are this much steeper.
const UNDERSIDE_STEEPNESS = 2.5;
// A ripple never mirrors what lies on the surface's other side: its ray leaves at least this steeply.
const LEAST_MIRROR_RISE = 0.01;

// Where water meets glass or the side of the bounds, it has no surface of its own.
fn isFreeSurface(point: BlockPoint) -> bool {
  return (point.bits & QUAD_CUT) == 0u && !mediumIn(cellInFrontOf(point)).isPane;
}

fn waterFrontOf(point: BlockPoint, look: Look, isFront: bool) -> WaterFront {
  let isDiving = !isFront || mediumIn(cellInFrontOf(point)).isPane;
  let position = positionOf(point);
  let mean = unpackWater(traceMedium(optics, idOf(point)).water).rgb;
  return WaterFront(point.pixel.z, isDiving, lightInWater(position, sightTo(position).direction, isDiving) * look.color / max(mean, vec3f(1e-4)));
}

// Whether the eye's ray bends at this surface. From below it always does, or there would be no window on the sky.
fn waterBends(ior: f32, isFront: bool) -> bool {
  return ior > 1.0 || !isFront;
}

// As `fresnel` takes it. `ior` is the block's own.
fn waterIor(ior: f32, isFront: bool) -> f32 {
  let inward = select(ior, WATER_IOR, ior == 1.0);
  return select(1.0 / inward, inward, isFront);
}

fn tiltAt(position: vec3f, normal: vec3f, sight: Sight) -> vec3f {
  return ripples(position, sight) * saturate(normal.y);
}

// The surface alone, which only mirrors and glows. `tilt` is that of its ripples, and `ior` as `fresnel` takes it.
fn waterMaterial(point: BlockPoint, look: Look, sight: vec3f, tilt: vec3f, ior: f32, isFront: bool) -> Surface {
  var bare = bareSurface(point, look);
  let rippled = select(-bare.normal - UNDERSIDE_STEEPNESS * tilt, bare.normal + tilt, isFront);
  bare.normal = select(-bare.normal, bare.normal, isFront);
  bare.albedo = vec3f();
  bare.alpha = 0.0;
  var surface = withSheen(bare, normalize(rippled), sight, look.roughness, 0.0, ior);
  let lack = max(LEAST_MIRROR_RISE - dot(surface.mirrorDirection, bare.normal), 0.0);
  surface.mirrorDirection = normalize(surface.mirrorDirection + bare.normal * lack);
  return surface;
}

// Lays all the water of a line of sight over the opaque picture. One alpha cannot dim each colour by its own share, nor bend,
// so the colour makes up the difference from that picture.
fn waterBody(point: BlockPoint, look: Look, tilt: vec3f) -> vec4f {
  let pixel = point.pixel;
  let position = positionOf(point);
  let isOpen = opennessAt(levelsIn(cellInFrontOf(point)).x);
  let uv = pixel.xy / view.size;
  let behind = distance(positionAt(uv, nearnessAt(uv)), position);
  let shifted = onScreen(position + tilt * REFRACTION * min(behind, DEEPEST_REFRACTION), 1.0).xy;
  // What stands before the water must not show in it.
  let bentUv = select(uv, shifted, nearnessAt(shifted) < pixel.z);
  let farthest = distance(positionAt(bentUv, nearnessAt(bentUv)), position);
  let veil = veilBehind(waterFrontNear(pixel.xy), position, farthest, vec4f(look.color, look.alpha));
  let least = min(veil.through.r, min(veil.through.g, veil.through.b));
  if has(UNDERWATER_TERM) {
    // On the border's outline, things have veiled themselves.
    if nearnessAt(uv) > 0.0 && !isWhollyBehindWater(pixel.xy, nearnessAt(uv)) {
      return vec4f();
    }
    let seen = vec4f(veil.glow + veil.through * colorAt(bentUv), 1.0);
    return throughAirOrWater(seen, position, isOpen, true, true);
  }
  let color = vec4f(veil.glow + veil.through * colorAt(bentUv) - least * colorAt(uv), 1.0 - least);
  return throughAirOrWater(color, position, isOpen, true, false);
}
