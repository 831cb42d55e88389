// What the cascades' rays can meet besides tiles: glowing sprites, and the light that walls give back.

import package::core::color::srgbToLinear;
import package::lights2d::bounce_grid::{cells, faces, fadeAt, glow, grid, headingOf, indexOf, isInGrid, isOpen, lampLight, octantAt, toStored};
import package::lights2d::cell::{cellColor, packGlow, unpackGlow};

// Half the integral of the cosine over an octant, by its angle: for one next to a face's normal, and one next to the face.
const STEEP_SHARE = 0.450158;
const SHALLOW_SHARE = 0.186462;
// A cell takes the square of this many samples of glowing sprites.
const GLOW_SAMPLES = 4;
// A sprite counts as covering what is behind it where its glow is at least this.
const COVERING_GLOW = 0.03;

// A solid cell glows too, since a sprite may be drawn over its own occluder.
@compute @workgroup_size(8, 8)
fn addGlowingSprites(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  var sum = vec4f();
  for (var tap = 0; tap < GLOW_SAMPLES * GLOW_SAMPLES; tap++) {
    let at = vec2f(cell) + (vec2f(vec2i(tap % GLOW_SAMPLES, tap / GLOW_SAMPLES)) + 0.5) / f32(GLOW_SAMPLES);
    let texel = vec2i(floor(grid.glowCorner + at.x * grid.glowStep + at.y * vec2f(-grid.glowStep.y, grid.glowStep.x)));
    if all(vec2u(texel) < textureDimensions(glow)) {
      let stored = max(textureLoad(glow, texel, 0).rgb, vec3f());
      let color = select(stored, srgbToLinear(stored), grid.glowEncoding == 2u);
      sum += vec4f(color, saturate(max(color.r, max(color.g, color.b)) / COVERING_GLOW));
    }
  }
  let mean = sum / f32(GLOW_SAMPLES * GLOW_SAMPLES);
  let index = indexOf(cell);
  if mean.a > 0.0 {
    cells[index].glow = packGlow(unpackGlow(cells[index].glow) + mean.rgb);
    cells[index].cover = max(cells[index].cover, mean.a);
  }
}

// A wall gives off its glow, and its colour times the lamps' light and what the last pass gathered in front of it.
@compute @workgroup_size(8, 8)
fn reflectLight(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isOpen(cell) {
    return;
  }
  let index = indexOf(cell);
  for (var quadrant = 0; quadrant < 4; quadrant++) {
    let wall = cell + headingOf(quadrant);
    if !isInGrid(wall) || isOpen(wall) {
      continue;
    }
    let away = 2 * (quadrant ^ 1);
    let aside = 2 * (~quadrant & 2) + (quadrant & 1);
    let gathered = STEEP_SHARE * (octantAt(index, away) + octantAt(index, away + 1))
      + SHALLOW_SHARE * (octantAt(index, aside) + octantAt(index, aside + 2));
    let received = textureLoad(lampLight, cell, 0).rgb + max(gathered, vec3f());
    let solid = cells[indexOf(wall)];
    faces[4 * index + quadrant] = toStored(fadeAt(wall) * (unpackGlow(solid.glow) + cellColor(solid.look) * received));
  }
}
