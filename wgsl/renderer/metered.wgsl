// What the light meter found.

struct Metered {
  exposure: f32,
  // How open to the sky the eye's own place is, from 0 to 1. Haze shows only in the open.
  eyeSky: f32,
}
