// A frame's fog. Unlike haze it has a colour of its own, and fills caves too.

import package::renderer::environment::{environment, has, metered, NO_SKY_TERM};

// Under a sky the fog ends this many blocks above the eye, so a thin one leaves the sky overhead to be seen.
const FOG_HEIGHT = 32.0;

// The exposure is undone, so the fog does not brighten and darken as the eye adapts.
fn fogColor() -> vec3f {
  return environment.fog / metered.exposure;
}

// How much the fog hides of a thing this far away. `rise` is the y of the direction to it.
fn fogShare(away: f32, rise: f32) -> f32 {
  let toTop = FOG_HEIGHT / max(rise, 1e-6);
  let inFog = select(min(away, toTop), away, has(NO_SKY_TERM));
  return smoothstep(0.0, 1.0, inFog * environment.perFogDistance);
}

// The same for what lies behind everything.
fn fogShareOfSky(direction: vec3f) -> f32 {
  const ENDLESS = 1e9;
  return select(fogShare(ENDLESS, direction.y), 1.0, has(NO_SKY_TERM));
}
