// What the light meter found.

struct Metered {
  exposure: f32,
  // How open to the sky the eye's own place is, from 0 to 1. Haze shows only in the open.
  eyeSky: f32,
  // The light on a mote at the eye, for the colour of water around it.
  eyeLight: vec3f,
}

// As the meter writes it.
@group(1) @binding(0) var<storage, read_write> reading: Metered;
