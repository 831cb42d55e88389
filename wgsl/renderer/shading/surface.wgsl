// What a material makes of a point, for the light terms to fall on.

struct Surface {
  position: vec3f,
  normal: vec3f,
  // Premultiplied by alpha, as is `glow`.
  albedo: vec3f,
  alpha: f32,
  glow: vec3f,
  // The shares of a beam that it catches by facing it, as a wall does, and from any side, as a drop does.
  catches: vec2f,
  // The direction that the eye sees in the surface, and how much of the surface's colour that replaces.
  mirrorDirection: vec3f,
  mirrorShare: f32,
}

// What water and glass mirror when seen head on.
const LEAST_REFLECTANCE = 0.04;

fn mattSurface(position: vec3f, normal: vec3f, albedo: vec3f) -> Surface {
  return Surface(position, normal, albedo, 1.0, vec3f(), vec2f(1.0, 0.0), normal, 0.0);
}

// Coats a surface: a `roughness` of 0 is a clear film, and 1 is none. `sight` is the direction from the eye.
fn withSheen(bare: Surface, sheenNormal: vec3f, sight: vec3f, roughness: f32) -> Surface {
  let grazing = 1.0 - saturate(-dot(sheenNormal, sight));
  // Schlick's curve, one power flatter, so that a lake mirrors from where a player stands.
  let fresnel = mix(LEAST_REFLECTANCE, 1.0, grazing * grazing * grazing * grazing);
  var surface = bare;
  surface.mirrorDirection = reflect(sight, sheenNormal);
  surface.mirrorShare = fresnel * (1.0 - roughness);
  return surface;
}
