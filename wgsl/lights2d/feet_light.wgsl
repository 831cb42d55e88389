// The light at the feet of a standing sprite, kept by direction, so that its normal map can take it up.

import package::lights2d::shine::relief;

// Lamps that lie in one of this many directions count as one.
const LOBES = 8u;

struct Lobe {
  light: vec3f,
  // Of the lamps' peaks, and of their slants times those.
  weight: f32,
  slant: vec2f,
}

struct FeetLight {
  // What comes from all around.
  even: vec3f,
  lobes: array<Lobe, LOBES>,
}

// `normal` has the picture's axes, with y down.
fn lobeLight(lobe: Lobe, normal: vec3f) -> vec3f {
  return lobe.light * relief(normal, lobe.slant / max(lobe.weight, 1e-20));
}
