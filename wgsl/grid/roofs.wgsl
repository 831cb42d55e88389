import package::grid::window::{gridHolds, gridTexel, GridWindow};

// The first cell above whatever stops rain in a column, relative to the height `base`. Far below where nothing does.
fn roofHeight(roofs: texture_2d<i32>, window: GridWindow, column: vec2i, base: i32) -> f32 {
  const FAR = 100000;
  let local = vec3i(column.x, 0, column.y) - window.origin;
  let height = clamp(textureLoad(roofs, gridTexel(window, local).xy, 0).x, base - FAR, base + FAR) - base;
  return f32(select(-FAR, height, gridHolds(window, local)));
}
