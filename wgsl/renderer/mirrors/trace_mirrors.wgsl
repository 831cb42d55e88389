// Traces a layer's rays.

import package::bounce::index::bouncePack;
import package::gpu::view::{pixelWidth, sightTo, view};
import package::renderer::environment::{environment, isInBounds};
import package::renderer::media::BORDER_STEP;
import package::renderer::mirrors::follow::{follow, Path};
import package::renderer::mirrors::forms::{FORM_FILLS_CELL, FORM_GLASS, formIn, Gaze};
import package::renderer::mirrors::scatter::{blurOf, dithered, mirrored, scattered};
import package::renderer::mirrors::texels::{CURVED, layer, MIRROR_TILE, mirrorKey, mirrorTexels, packBlur, unpackMirrorRay};
import package::renderer::mirrors::tiles::{texelOf, written};
import package::renderer::quads::faceNormal;
import package::renderer::screen::positionAt;
import package::renderer::shading::water_light::mediumIn;

// A fluid is drawn sloping, but rays meet it level in each cell. This moves a point of its top to where they do.
fn onTracedSurface(position: vec3f) -> vec3f {
  const STEP_DOWN = 0.008;
  let cell = vec3i(floor(position - vec3f(0.0, STEP_DOWN, 0.0)));
  let medium = mediumIn(view.origin + cell);
  return vec3f(position.x, select(position.y, f32(cell.y) + medium.level, medium.water != 0u), position.z);
}

fn isInDrawnBlock(cell: vec3i) -> bool {
  return isInBounds(cell) && (formIn(cell).flags & (FORM_FILLS_CELL | FORM_GLASS)) == FORM_FILLS_CELL;
}

@compute @workgroup_size(MIRROR_TILE, MIRROR_TILE)
fn traceMirrors(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  // For each block of distance: a position is known only so well from its depth.
  const LIFT_PER_BLOCK = 1e-4;
  // The least y of a top's normal.
  const STEEPEST_TOP = 0.3;
  let texel = texelOf(group, thread);
  let ray = unpackMirrorRay(textureLoad(mirrorTexels, texel, 0).xy);
  if any(texel >= vec2u(layer.size)) || ray.nearness == 0.0 {
    return;
  }
  let position = positionAt((vec2f(texel) + 0.5) / layer.size, ray.nearness);
  let sight = sightTo(position);
  let seed = texel.x | (texel.y << 16u);
  let outward = select(faceNormal(ray.face), ray.normal, ray.face == CURVED);
  let lift = BORDER_STEP + LIFT_PER_BLOCK * min(abs(sight.away), 100.0);
  let shrink = view.size.y / layer.size.y;
  var start = position;
  if layer.isWater == 1u && abs(outward.y) > STEEPEST_TOP {
    start = onTracedSurface(position);
  }
  var gaze = Gaze(start + outward * lift, sight.direction, pixelWidth(sight) * shrink, shrink * f32(view.isParallel == 0u) / view.pixelsPerUnit);
  if ray.bends {
    gaze.start = start - sight.direction * lift / max(-dot(sight.direction, outward), 0.1);
  } else {
    gaze.direction = mirrored(dithered(sight.direction, texel, gaze.spread, ray.roughness), scattered(ray.normal, ray.roughness, seed), outward);
  }
  // At a mirror's foot a texel's middle may lie in the floor. Its pixel then takes a neighbour's image.
  if isInDrawnBlock(view.origin + vec3i(floor(gaze.start))) {
    return;
  }
  let first = Path(gaze, vec3f(1.0), max(sight.away - environment.airStart, 0.0), layer.mostSurfaces + 2u * u32(ray.bends), false, false, false, 0.0);
  let followed = follow(first, ray.bends, seed);
  let blur = blurOf(position, sight, outward, ray.roughness, ray.bends, followed.a);
  textureStore(written, texel, vec4u(bouncePack(followed.rgb), mirrorKey(position, ray.face) | packBlur(blur), 0u, 0u));
}
