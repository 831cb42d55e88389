// The sky's light on the world. Every colour is the radiance of a white surface that faces its source.

struct SkyLight {
  // The sun, or at night the moon, under the clouds.
  keyDirection: vec3f,
  // How much of the sky the clouds have closed, from 0 to 1.
  overcast: f32,
  key: vec3f,
  above: vec3f,
  below: vec3f,
  // The horizon towards -x, +x, -z and +z.
  west: vec3f,
  east: vec3f,
  north: vec3f,
  south: vec3f,
  // What lights the clouds from above, and the mean colour of their underside.
  cloudKeyDirection: vec3f,
  cloudKey: vec3f,
  cloudAmbient: vec3f,
}

fn skyHorizon(sky: SkyLight, direction: vec3f) -> vec3f {
  let weights = direction.xz * direction.xz + 1e-6;
  let sum = select(sky.west, sky.east, direction.x > 0.0) * weights.x + select(sky.north, sky.south, direction.z > 0.0) * weights.y;
  return sum / (weights.x + weights.y);
}

// The light of the open sky on a surface, without the key light.
fn skyAmbient(sky: SkyLight, normal: vec3f) -> vec3f {
  // A wall sees about half ground. Of its half of the sky, the horizon is the smaller part.
  const SHARES = vec3f(0.3, 0.25, 0.45);
  let side = mat3x3f(sky.above, skyHorizon(sky, normal), sky.below) * SHARES;
  return mix(side, select(sky.below, sky.above, normal.y > 0.0), normal.y * normal.y);
}
