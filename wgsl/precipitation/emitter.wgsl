// Rain and snow are closed-form in seed and time: each particle falls through a box around the eye, again and again,
// at a new place each time. Places are fixed in the world and wrap around the box, so the eye moves through them.

struct Emitter {
  // The cell from which particles are measured.
  origin: vec3i,
  count: u32,
  // The box's lowest corner and its size.
  corner: vec3f,
  key: u32,
  size: vec3f,
  // How far a flake swings from side to side.
  sway: f32,
  // For four sizes of particle: speed, and the falls completed, as a whole number and a fraction.
  speeds: vec4f,
  falls: vec4u,
  fallFractions: vec4f,
  // The intensity now and at equal steps back in time, the last of them one slowest fall ago.
  history: mat4x4f,
  wind: vec2f,
  // Where the wind has carried the pattern, as a fraction of the box.
  drift: vec2f,
}

struct Particle {
  position: vec3f,
  // From 0 to 1 while it falls, for how clearly it shows. From -1 to 0 while it splashes. 0 when there is nothing.
  presence: f32,
  velocity: vec3f,
  size: f32,
}
