// All the light on a solid surface in the renderer's scene, shadows included.

import package::gpu::view::view;
import package::renderer::environment::{comparing, flashFrame, flashShadows, isFlashing, keyFrame, keyShadows, presentFlash, sky};
import package::renderer::shading::reach::Reach;
import package::renderer::shading::surface::Surface;
import package::renderer::shading::terms::{bounceTerm, flashTerm, keyTerm, lampTerm, Light, skyTerm};
import package::shadows::shadow_map::{shadowPoint, shadowTap};

// Soft edges for the sun's shadow, and a shadow for strikes.
override FINE_SHADOWS = true;

// In texels. Four taps a quarter turn apart, off the grid's axes, blur a step in any direction alike.
const SOFT_TAP = vec2f(0.65, 0.25);

fn keyVisibility(surface: Surface) -> f32 {
  let point = shadowPoint(keyFrame, view.origin, surface.position, surface.normal);
  if !FINE_SHADOWS {
    return shadowTap(keyShadows, comparing, keyFrame, point, vec2f());
  }
  let turned = vec2f(-SOFT_TAP.y, SOFT_TAP.x);
  return 0.25 * (shadowTap(keyShadows, comparing, keyFrame, point, SOFT_TAP)
    + shadowTap(keyShadows, comparing, keyFrame, point, turned)
    + shadowTap(keyShadows, comparing, keyFrame, point, -SOFT_TAP)
    + shadowTap(keyShadows, comparing, keyFrame, point, -turned));
}

fn flashVisibility(surface: Surface, reach: Reach) -> f32 {
  if !FINE_SHADOWS {
    return reach.sky;
  }
  let point = shadowPoint(flashFrame, view.origin, surface.position, surface.normal);
  return shadowTap(flashShadows, comparing, flashFrame, point, vec2f()) * reach.isOpen;
}

fn sceneLight(surface: Surface, reach: Reach) -> Light {
  var light = skyTerm(surface, sky, reach.sky) + bounceTerm(surface, sky, reach.sky) + lampTerm(reach.lamps);
  if any(sky.key > vec3f()) {
    // Where the flood says that no sky reaches, nothing from the sky does, whatever a shadow map misses.
    light += keyTerm(surface, sky, keyVisibility(surface) * reach.isOpen);
  }
  if isFlashing() {
    light += flashTerm(surface, presentFlash(), reach.sky, flashVisibility(surface, reach));
  }
  return light;
}
