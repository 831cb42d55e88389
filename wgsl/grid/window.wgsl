// A box of the world in a wrap-around 3D texture.

struct GridWindow {
  origin: vec3i,
  size: vec3i,
  // Where the origin is stored: origin modulo size.
  wrap: vec3i,
}

// Whether a cell, given relative to the window's origin, lies in the window.
fn gridHolds(window: GridWindow, local: vec3i) -> bool {
  return all(vec3u(local) < vec3u(window.size));
}

// The texel of a cell in the window, given relative to its origin.
fn gridTexel(window: GridWindow, local: vec3i) -> vec3i {
  let shifted = local + window.wrap;
  return select(shifted, shifted - window.size, shifted >= window.size).xzy;
}
