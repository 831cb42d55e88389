// What the cascades' rays can meet besides tiles: glowing sprites, and the light that walls give back.

import package::core::color::srgbToLinear;
import package::lights2d::bounce_grid::{cells, coverOf, faces, fadeAt, glow, grid, headingOf, indexOf, isInGrid, isOpen, joins, lampLight, octantAt, radianceOf, sums, toStored};
import package::lights2d::cell::{cellColor, FILTER, packGlow, peakOf, unpackGlow};

// Half the integral of the cosine over an octant, by its angle: for one next to a face's normal, and one next to the face.
const STEEP_SHARE = 0.450158;
const SHALLOW_SHARE = 0.186462;
// A sprite counts as covering what is behind it where its glow is at least this.
const COVERING_GLOW = 0.03;
// In cells: a part of a sprite that is wider than this is covered well enough by its area.
const THIN_WIDTH = 1.5;
// A quarter, and a tenth more for the cells of a blurred sprite that hide each other.
const OUTLINE_COVER = 0.275;

// The sprites' glow at one of a cell's samples, which may lie beyond it, and how far that covers.
fn spriteAt(cell: vec2i, sample: vec2i) -> vec4f {
  let at = vec2f(cell) + (vec2f(sample) + 0.5) / f32(grid.glowSamples);
  let texel = vec2i(floor(grid.glowCorner + at.x * grid.glowStep + at.y * vec2f(-grid.glowStep.y, grid.glowStep.x)));
  if any(vec2u(texel) >= textureDimensions(glow)) {
    return vec4f();
  }
  var color = max(textureLoad(glow, texel, 0).rgb, vec3f());
  if grid.glowEncoding == 2u && any(color > vec3f()) {
    color = srgbToLinear(color);
  }
  return vec4f(color, saturate(peakOf(color) / COVERING_GLOW));
}

// Leaves in `sums` each cell's mean glow, the share of its area that sprites cover, and the outline of their thin parts.
@compute @workgroup_size(8, 8)
fn measureSprites(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  let count = grid.glowSamples;
  let inward = i32(THIN_WIDTH * f32(count));
  var sum = vec4f();
  var outline = 0.0;
  for (var y = 0; y < count; y++) {
    for (var x = 0; x < count; x++) {
      let sprite = spriteAt(cell, vec2i(x, y));
      sum += sprite;
      for (var side = 0; side < 4 && sprite.a > 0.0; side++) {
        let edge = sprite.a - spriteAt(cell, vec2i(x, y) + headingOf(side)).a;
        if edge > 0.0 {
          outline += edge * (1.0 - spriteAt(cell, vec2i(x, y) - inward * headingOf(side)).a);
        }
      }
    }
  }
  let mean = sum / f32(count * count);
  sums[indexOf(cell)] = array(mean.r, mean.g, mean.b, mean.a, outline / f32(count));
}

// A small sprite stops rays by its width, not by its area. That is a quarter of its outline, as measured along the axes.
// It is blurred, or it would have spokes and pulse. A solid cell glows too: a sprite may be drawn over its own occluder.
@compute @workgroup_size(8, 8)
fn addGlowingSprites(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isInGrid(cell) {
    return;
  }
  let own = sums[indexOf(cell)];
  var around = vec4f();
  var outline = 0.0;
  for (var tap = 0; tap < 9; tap++) {
    let step = vec2i(tap % 3, tap / 3) - 1;
    let other = sums[indexOf(select(cell, cell + step, isOpen(cell) && joins(cell, step)))];
    let weight = f32((2 - abs(step.x)) * (2 - abs(step.y))) / 16.0;
    around += weight * vec4f(other[0], other[1], other[2], other[3]);
    outline += weight * other[4];
  }
  if around.a > 0.0 {
    // A straight band one cell wide has half of the blur, and counts by its area in full.
    let body = own[3] * saturate(4.0 * around.a - 1.0);
    let cover = max(body, min(OUTLINE_COVER * outline, 1.0));
    let radiance = select(around.rgb / around.a, vec3f(own[0], own[1], own[2]) / max(own[3], 1e-9), own[3] > 0.0);
    let index = indexOf(cell);
    cells[index].glow = packGlow(unpackGlow(cells[index].glow) + cover * radiance);
    cells[index].cover = max(cells[index].cover, cover);
  }
}

// A wall or a cover gives off its glow, and its colour times the lamps' light and what the last pass gathered in front of it.
@compute @workgroup_size(8, 8)
fn reflectLight(@builtin(global_invocation_id) thread: vec3u) {
  let cell = vec2i(thread.xy);
  if !isOpen(cell) {
    return;
  }
  let index = indexOf(cell);
  for (var quadrant = 0; quadrant < 4; quadrant++) {
    let wall = cell + headingOf(quadrant);
    if !isInGrid(wall) || coverOf(cells[indexOf(wall)]) == 0.0 {
      continue;
    }
    let away = 2 * (quadrant ^ 1);
    let aside = 2 * (~quadrant & 2) + (quadrant & 1);
    let gathered = STEEP_SHARE * (octantAt(index, away) + octantAt(index, away + 1))
      + SHALLOW_SHARE * (octantAt(index, aside) + octantAt(index, aside + 2));
    let received = textureLoad(lampLight, cell, 0).rgb + max(gathered, vec3f());
    let met = cells[indexOf(wall)];
    let color = select(cellColor(met.look), vec3f(), (met.look & FILTER) != 0u);
    faces[4 * index + quadrant] = toStored(fadeAt(wall) * (radianceOf(met) + color * received));
  }
}
