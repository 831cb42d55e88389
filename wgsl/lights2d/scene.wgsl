// What the lighting kernels read. Lengths are in texels of the view's picture, along the map's axes.

struct Scene2D {
  ambient: vec3f,
  blend: f32,
  falling: vec2f,
  areaCount: u32,
  lampCount: u32,
  // The picture that is being lit: where its corner lies, and the step from one of its texels to the next along a row.
  size: vec2u,
  corner: vec2f,
  step: vec2f,
  tiles: vec2u,
  tileShift: u32,
  // The map's tiles: their side, and the corner of the one that is counted as (0, 0).
  tileSide: f32,
  tileCorner: vec2f,
  // The first and last tile that `tileCells` holds.
  cellBox: vec4i,
  // Added to a tile and masked, for its place in that ring.
  cellOffset: vec2i,
  cellMask: vec2i,
  // The squares by which occluders' edges are sorted. Each edge is listed once, and may stand half a side out.
  edgeCorner: vec2f,
  edgeSquares: vec2i,
  edgeSide: f32,
}

struct Lamp2D {
  centre: vec2f,
  radius: f32,
  falloff: f32,
  color: vec3f,
  // 0 for a lamp without shadows.
  softness: f32,
  direction: vec2f,
  // The cosines at which the cone begins to fade and has faded.
  cone: vec2f,
  // The disc of radius `softness` that casts the shadows. It lies clear of all walls.
  bulb: vec2f,
  textureStart: u32,
  // Width and height, 16 bits each. 0 for no texture.
  textureSize: u32,
  // The first and end in `edgeStarts` of the occluders that it is inside of, which do not shade it.
  hosts: vec2u,
  // The first and end of some edges. With any, this is no lamp but the glow of the shape within them.
  outline: vec2u,
  height: f32,
  // The sprites that it lights, and the occluders that shade it, each have one of these bits.
  mask: u32,
  shadowMask: u32,
}

// A rectangle of a region, with what it adds to the values outdoors.
struct Area2D {
  low: vec2f,
  high: vec2f,
  ambient: vec3f,
  falling: vec2f,
  // The daylight that its roof takes away, as a negative. Bounced light applies that, and `ambient` then leaves it out.
  shade: vec3f,
}

struct OccluderEdge {
  // From and to, with the inside on the right.
  ends: vec4f,
  // How deep light gets into the occluder.
  thickness: f32,
  owner: u32,
  mask: u32,
}

// What a scene may have. A pipeline leaves out the code for the rest.
const FILTERS = 1u;
const GLOWING_SHAPES = 2u;
const OCCLUDERS = 4u;
const SURFACES = 8u;
const TEXTURES = 16u;
// A lamp with more than two hosts.
const CROWDS = 32u;
override FEATURES = 63u;

@group(0) @binding(0) var<uniform> scene: Scene2D;
@group(0) @binding(1) var<storage, read> lamps: array<Lamp2D>;
@group(0) @binding(2) var<storage, read> areas: array<Area2D>;
@group(0) @binding(3) var<storage, read> tileCells: array<vec2u>;
@group(0) @binding(4) var<storage, read> edges: array<OccluderEdge>;
// Where each square's edges start. The lamps' hosts follow, since a ninth buffer would pass the default limit.
@group(0) @binding(5) var<storage, read> edgeStarts: array<u32>;
@group(0) @binding(6) var texels: texture_2d_array<u32>;

fn has(feature: u32) -> bool {
  return (FEATURES & feature) != 0u;
}

// From the picture's axes to the map's.
fn turn(offset: vec2f) -> vec2f {
  return offset.x * scene.step + offset.y * vec2f(-scene.step.y, scene.step.x);
}

fn pointAt(texel: vec2f) -> vec2f {
  return scene.corner + turn(texel);
}

fn inTiles(point: vec2f) -> vec2f {
  return (point - scene.tileCorner) / scene.tileSide;
}

// For a tile within `scene.cellBox`. The ring is stored in chunks of 16×16.
fn cellIndex(tile: vec2i) -> i32 {
  let at = (tile + scene.cellOffset) & scene.cellMask;
  return (at.y & ~15) * (scene.cellMask.x + 1) + ((at.x & ~15) + (at.y & 15)) * 16 + (at.x & 15);
}

fn cellAt(tile: vec2i) -> vec2u {
  return select(vec2u(), tileCells[cellIndex(tile)], all(tile >= scene.cellBox.xy) && all(tile <= scene.cellBox.zw));
}
