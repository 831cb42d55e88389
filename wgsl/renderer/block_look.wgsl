// What a block's pictures say of a point.

import package::renderer::block_point::{BlockPoint, normalOf};
import package::renderer::maps::{GLOW_MAPS, mappedGlow, MAPS, NORMAL_MAPS, ROUGHNESS_MAPS, TINT_MASKS, TINTS};
import package::renderer::palette::{FACET_IS_CLAMPED, samplePicture, tintAt, UNTINTED, WHITE_PICTURE};
import package::renderer::pictures::stepsOf;
import package::renderer::quads::{isFacet, QUAD_CROSSED};
import package::renderer::shading::finish::glowingShare;
import package::renderer::shading::reach::Reach;
import package::renderer::shading::relief::{noRelief, Relief, reliefAt, withRelief};

struct Look {
  // Not premultiplied.
  color: vec3f,
  alpha: f32,
  // As in a PictureSample.
  threshold: f32,
  glow: f32,
  roughness: f32,
  relief: Relief,
}

fn colorCoordinates(point: BlockPoint) -> vec2f {
  let halfTexel = vec2f(0.5 / f32(1u << (point.picture >> 24u)));
  return select(point.uv, clamp(point.uv, halfTexel, 1.0 - halfTexel), isFacet(point.bits) && (point.bits & FACET_IS_CLAMPED) != 0u);
}

// All but the normal map. `steps` are those of `stepsOf`.
fn flatLookAt(point: BlockPoint, steps: mat2x2f) -> Look {
  let texel = samplePicture(colorCoordinates(point), steps, point.picture);
  let color = texel.color.rgb / max(texel.color.a, 1e-3);
  var look = Look(
    min(color, vec3f(1.0)) * point.color.rgb,
    texel.color.a * point.color.a,
    texel.threshold,
    point.finish.x * glowingShare(color),
    point.finish.y,
    noRelief(normalOf(point)));
  if (MAPS & ROUGHNESS_MAPS) != 0u {
    look.roughness *= samplePicture(point.uv, steps, point.maps.y).color.r;
  }
  if (MAPS & GLOW_MAPS) != 0u {
    let mapped = mappedGlow(point.finish.x, samplePicture(point.uv, steps, point.maps.z).color.r);
    look.glow = select(mapped, look.glow, point.maps.z == WHITE_PICTURE);
  }
  if (MAPS & TINTS) != 0u {
    var share = f32(point.maps.w != UNTINTED);
    if (MAPS & TINT_MASKS) != 0u {
      share *= samplePicture(point.uv, steps, select(point.maps.w, WHITE_PICTURE, point.maps.w == UNTINTED)).color.r;
    }
    look.color *= mix(vec3f(1.0), tintAt(point.tint, point.meshOrigin.xz, point.local.xz), share);
  }
  return look;
}

// It takes derivatives, so call it before any branch.
fn lookAt(point: BlockPoint) -> Look {
  let steps = stepsOf(point.uv);
  var look = flatLookAt(point, steps);
  if (MAPS & NORMAL_MAPS) != 0u {
    let isMapped = point.maps.x != WHITE_PICTURE && (point.bits & QUAD_CROSSED) == 0u;
    let mapped = samplePicture(point.uv, steps, point.maps.x).color.rgb;
    look.relief = reliefAt(point.local, point.uv, normalOf(point), select(vec3f(0.5, 0.5, 1.0), mapped, isMapped));
  }
  return look;
}

// `flood` is the flood's own reach there.
fn reachWithLook(reach: Reach, flood: Reach, look: Look) -> Reach {
  if (MAPS & NORMAL_MAPS) != 0u {
    return withRelief(reach, flood, look.relief);
  }
  return reach;
}
