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
  // How much of what it mirrors is traced. The light terms guess the rest.
  mirrorKnown: f32,
}

// Of glass that is given none, and of any polish.
const COMMON_IOR = 1.5;
// Between these, a traced mirror image gives way to the light terms' guess. It would be too blurred to tell from that.
const BLURRED_ROUGHNESS = 0.35;
const MATT_ROUGHNESS = 0.5;

fn mattSurface(position: vec3f, normal: vec3f, albedo: vec3f) -> Surface {
  return Surface(position, normal, albedo, 1.0, vec3f(), vec3f(1.0, 0.0, 0.0), 1.0, normal, 0.0, vec3f(1.0), 0.0);
}

// The share of unpolarised light that a border mirrors. `ior` is that of the far side over that of the near one.
fn fresnel(cosine: f32, ior: f32) -> f32 {
  let far = sqrt(max(ior * ior + cosine * cosine - 1.0, 0.0));
  let near = vec2f(1.0, ior * ior) * max(cosine, 1e-4);
  let amplitudes = (near - far) / (near + far);
  return 0.5 * dot(amplitudes, amplitudes);
}

fn tracedShare(roughness: f32) -> f32 {
  return 1.0 - smoothstep(BLURRED_ROUGHNESS, MATT_ROUGHNESS, roughness);
}

// What a traced mirror image is multiplied by.
fn mirrorWeight(surface: Surface) -> vec3f {
  return surface.mirrorTint * (surface.mirrorShare * surface.mirrorKnown);
}

// Makes a surface mirror, unless it is wholly rough and no metal. `sight` is the direction from the eye.
fn withSheen(bare: Surface, sheenNormal: vec3f, sight: vec3f, roughness: f32, metal: f32, ior: f32) -> Surface {
  let film = fresnel(-dot(sheenNormal, sight), ior) * (1.0 - roughness);
  var surface = bare;
  surface.roughness = roughness;
  surface.mirrorDirection = reflect(sight, sheenNormal);
  surface.mirrorShare = mix(film, 1.0, metal);
  surface.mirrorTint = mix(bare.albedo, vec3f(1.0), film / max(surface.mirrorShare, 1e-6));
  return surface;
}
