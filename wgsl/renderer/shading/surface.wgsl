// What a material makes of a point, for the light terms to fall on.

struct Surface {
  position: vec3f,
  normal: vec3f,
  // Premultiplied by alpha, as is `glow`.
  albedo: vec3f,
  alpha: f32,
  glow: vec3f,
  // The shares of a beam that it catches by facing it, as a wall does; from any side, as a drop does; and from behind,
  // as a leaf does.
  catches: vec3f,
  roughness: f32,
  // The direction that the eye sees in the surface, how much of the surface's colour that replaces, and its tint.
  mirrorDirection: vec3f,
  mirrorShare: f32,
  mirrorTint: vec3f,
  // How much of what it mirrors its material knows. The light terms guess the rest.
  mirrorKnown: f32,
}

// What water and glass mirror when seen head on.
const LEAST_REFLECTANCE = 0.04;

fn mattSurface(position: vec3f, normal: vec3f, albedo: vec3f) -> Surface {
  return Surface(position, normal, albedo, 1.0, vec3f(), vec3f(1.0, 0.0, 0.0), 1.0, normal, 0.0, vec3f(1.0), 0.0);
}

// Makes a surface mirror, unless it is wholly rough and no metal. `sight` is the direction from the eye.
fn withSheen(bare: Surface, sheenNormal: vec3f, sight: vec3f, roughness: f32, metal: f32) -> Surface {
  let grazing = 1.0 - saturate(-dot(sheenNormal, sight));
  // Schlick's curve, one power flatter, so that a lake mirrors from where a player stands.
  let film = mix(LEAST_REFLECTANCE, 1.0, grazing * grazing * grazing * grazing) * (1.0 - roughness);
  var surface = bare;
  surface.roughness = roughness;
  surface.mirrorDirection = reflect(sight, sheenNormal);
  surface.mirrorShare = mix(film, 1.0, metal);
  surface.mirrorTint = mix(bare.albedo, vec3f(1.0), film / max(surface.mirrorShare, 1e-6));
  return surface;
}
