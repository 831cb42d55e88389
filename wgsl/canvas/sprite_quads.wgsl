// Sprites as quads: one picture, copies of it, or a layer of tiles.

import package::core::color::srgbToLinear;

struct SpriteQuad {
  // Each has the images of the unit square's two sides, and then of its first corner. This is to clip space.
  areaSides: vec4f,
  areaCorner: vec2f,
  // To the place among the copies or tiles, each of which is a unit square.
  patternCorner: vec2f,
  patternSides: vec4f,
  // From one of those to the image, from 0 to 1 across it.
  frameSides: vec4f,
  frameCorner: vec2f,
  // Half a pixel of the frame, so that no neighbour in the sheet is filtered in.
  inset: vec2f,
  // Unit vectors on the screen, with y down, for the picture's own right and down.
  axes: vec4f,
  hasNormals: f32,
  glowStrength: f32,
  mask: u32,
  // Its place in `feetLights`, or LYING or UNLIT.
  lighting: i32,
  // Of a layer: how many tiles it has in view, their start in `tileIds`, and its tileset. The counts are -1 for copies.
  tileCounts: vec2i,
  tileStride: vec2f,
  firstTile: i32,
  firstId: u32,
  setColumns: u32,
  setCount: u32,
  alpha: f32,
}

const LYING = -1;
const UNLIT = -2;
// As the Tiled editor sets them in an id.
const FLIPPED_ACROSS = 0x80000000u;
const FLIPPED_DOWN = 0x40000000u;
const FLIPPED_DIAGONALLY = 0x20000000u;
const TILE_ID_BITS = 0x0fffffffu;

@group(0) @binding(0) var<storage, read> quads: array<SpriteQuad>;
@group(0) @binding(1) var<storage, read> tileIds: array<u32>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var normals: texture_2d<f32>;
@group(0) @binding(4) var glow: texture_2d<f32>;
@group(0) @binding(5) var filtering: sampler;

struct QuadPoint {
  @builtin(position) pixel: vec4f,
  @location(0) pattern: vec2f,
  @location(1) @interpolate(flat) quad: u32,
}

fn along(sides: vec4f, unit: vec2f) -> vec2f {
  return unit.x * sides.xy + unit.y * sides.zw;
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> QuadPoint {
  let quad = quads[vertex / 6u];
  let corner = array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u];
  let unit = vec2f(vec2u(corner & 1u, corner >> 1u));
  return QuadPoint(vec4f(quad.areaCorner + along(quad.areaSides, unit), 0.0, 1.0), quad.patternCorner + along(quad.patternSides, unit), vertex / 6u);
}

struct SpriteTexel {
  cover: f32,
  // With the screen's axes, and y down.
  normal: vec3f,
  glow: vec3f,
}

// Normals turn and mirror with their sprite, and with their tile.
fn spriteTexelAt(point: QuadPoint) -> SpriteTexel {
  let quad = quads[point.quad];
  var unit = select(point.pattern, fract(point.pattern), any(quad.tileCounts != vec2i()));
  var corner = quad.frameCorner;
  var flips = vec3(false);
  var exists = true;
  if quad.tileCounts.x > 0 {
    let tile = clamp(vec2i(floor(point.pattern)), vec2i(), quad.tileCounts - 1);
    let id = tileIds[quad.firstTile + tile.x + quad.tileCounts.x * tile.y];
    let place = (id & TILE_ID_BITS) - quad.firstId;
    exists = place < quad.setCount;
    flips = (vec3u(id) & vec3u(FLIPPED_ACROSS, FLIPPED_DOWN, FLIPPED_DIAGONALLY)) != vec3u();
    corner += vec2f(vec2u(place % quad.setColumns, place / quad.setColumns)) * quad.tileStride;
  }
  unit = select(unit, 1.0 - unit, flips.xy);
  let uv = corner + along(quad.frameSides, clamp(select(unit, unit.yx, flips.z), quad.inset, 1.0 - quad.inset));
  let stored = textureSampleLevel(normals, filtering, uv, 0.0);
  let own = mix(vec3f(0.0, 0.0, 1.0), (stored.rgb * 255.0 - 128.0) / vec3f(127.0, -127.0, 127.0), quad.hasNormals * stored.a);
  let swapped = select(own.xy, own.yx, flips.z);
  let shining = textureSampleLevel(glow, filtering, uv, 0.0);
  return SpriteTexel(
    select(0.0, textureSampleLevel(image, filtering, uv, 0.0).a * quad.alpha, exists),
    vec3f(along(quad.axes, select(swapped, -swapped, flips.xy)), own.z),
    srgbToLinear(shining.rgb) * shining.a * quad.glowStrength);
}
