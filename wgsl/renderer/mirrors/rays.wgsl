// For the surfaces that draw a layer's rays.

import package::gpu::view::sightTo;
import package::renderer::mirrors::texels::{faceAlong, layer, MirrorRay, packMirrorRay};
import package::renderer::opaque_scene::nearnessAt;
import package::renderer::screen::onScreen;
import package::renderer::shading::surface::Surface;

// `texel` is the fragment's place. A ray that is in doubt is traced, since some sample of its pixel may show it. This takes derivatives.
fn isHidden(texel: vec4f) -> bool {
  const ROUNDING = 1.0001;
  return (texel.z + fwidth(texel.z)) * ROUNDING < nearnessAt(texel.xy / layer.size);
}

// `normal` is the surface's own, without relief or ripples.
fn rayFrom(position: vec3f, surface: Surface, normal: vec3f, bends: bool) -> vec2u {
  let halfway = normalize(surface.mirrorDirection - sightTo(surface.position).direction + 1e-6 * normal);
  return packMirrorRay(MirrorRay(onScreen(position, 1.0).z, halfway, faceAlong(normal), surface.roughness, bends));
}
