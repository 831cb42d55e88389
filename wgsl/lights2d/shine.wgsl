// The light of one lamp and the share of one region at a point. Lengths are in texels of the picture.

struct Scene2D {
  ambient: vec3f,
  blend: f32,
  size: vec2u,
  falling: vec2f,
  tiles: vec2u,
  tileShift: u32,
  areaCount: u32,
  lampCount: u32,
  // Of the map's tiles.
  tileSide: f32,
}

struct Lamp2D {
  centre: vec2f,
  radius: f32,
  falloff: f32,
  color: vec3f,
  softness: f32,
  direction: vec2f,
  cone: vec2f,
  firstEdge: u32,
  edgeCount: u32,
  textureStart: u32,
  textureSize: u32,
  // The disc of radius `softness` that casts the shadows. It lies clear of all walls.
  bulb: vec2f,
}

struct Area2D {
  low: vec2f,
  high: vec2f,
  ambient: vec3f,
  falling: vec2f,
}

const TEXEL_ROW = 1024u;
const TEXEL_LAYER_ROWS = 2048u;
// In tiles: how deep a wall is fully lit, and where its light has gone.
const WALL_LIT_DEPTH = 0.6;
const WALL_DARK_DEPTH = 1.15;

// False if no lamp in the picture has a cone, a texture or a wall near it.
override IS_RICH = true;

@group(0) @binding(0) var<uniform> scene: Scene2D;
@group(0) @binding(1) var<storage, read> lamps: array<Lamp2D>;
@group(0) @binding(2) var<storage, read> areas: array<Area2D>;
@group(0) @binding(3) var<storage, read> edges: array<vec4f>;
@group(0) @binding(4) var texels: texture_2d_array<u32>;

// A region's rectangle, blurred. Blurs of rectangles that abut add up to the blur of their union, so no seam shows.
fn areaShare(area: Area2D, point: vec2f) -> f32 {
  let ramps = smoothstep(vec4f(-0.5), vec4f(0.5), (point.xyxy - vec4f(area.low, area.high)) / scene.blend);
  return (ramps.x - ramps.z) * (ramps.y - ramps.w);
}

// How far a point lies on the open side of an edge's line.
fn heightOver(edge: vec4f, point: vec2f) -> f32 {
  let along = edge.zw - edge.xy;
  return (along.x * (edge.y - point.y) - along.y * (edge.x - point.x)) / (abs(along.x) + abs(along.y));
}

// The share of a bulb that an edge covers as seen from a point: positive if the edge faces the point, else negative.
// Both ends are projected onto the bulb's diameter, which gives the exact penumbra, and the edges of one wall add up
// without gap or overlap.
fn coveredBy(edge: vec4f, point: vec2f, toBulb: vec2f, softness: f32) -> f32 {
  let away = max(length(toBulb), 1e-3);
  let ends = edge - point.xyxy;
  let depths = vec2f(dot(ends.xy, toBulb), dot(ends.zw, toBulb)) / (away * away);
  let sides = (ends.yw * toBulb.x - ends.xz * toBulb.y) / away;
  let held = clamp(depths, vec2f(1e-9), vec2f(1.0));
  let rise = depths.y - depths.x;
  let heldSides = sides + (held - depths) * (sides.y - sides.x) / select(rise, 1.0, abs(rise) < 1e-9);
  // An end behind the point lies off to one side, which rounding must not decide.
  let behind = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), heightOver(edge, point) > 0.0);
  let covered = select(smoothstep(vec2f(-1.0), vec2f(1.0), heldSides / (held * softness)), behind, depths <= vec2f());
  let isBetween = max(depths.x, depths.y) > 0.0 && min(depths.x, depths.y) < 1.0;
  return select(0.0, covered.x - covered.y, isBetween);
}

// In tiles, from a point to an edge that the bulb shines on. One that it only grazes counts as far away.
fn depthBehind(edge: vec4f, point: vec2f, bulb: vec2f, softness: f32) -> f32 {
  let nearest = clamp(point, min(edge.xy, edge.zw), max(edge.xy, edge.zw));
  return distance(point, nearest) / scene.tileSide + WALL_DARK_DEPTH * saturate(1.0 - heightOver(edge, bulb) / softness);
}

// Only edges that face a point hide the bulb from it, so a wall is itself lit, to about a tile's depth.
fn visibility(first: u32, end: u32, point: vec2f, bulb: vec2f, softness: f32) -> f32 {
  var hidden = 0.0;
  // The way from the bulb enters one more wall than it leaves if the point is inside one.
  var inside = 0.0;
  var depth = WALL_DARK_DEPTH;
  for (var index = first; index < end && hidden < 1.0; index++) {
    let edge = edges[index];
    let covered = coveredBy(edge, point, bulb - point, softness);
    hidden += max(covered, 0.0);
    inside -= covered;
    depth = min(depth, depthBehind(edge, point, bulb, softness));
  }
  return saturate(1.0 - hidden) * select(1.0, 1.0 - smoothstep(WALL_LIT_DEPTH, WALL_DARK_DEPTH, depth), inside > 0.5);
}

fn texelAt(start: u32, size: vec2i, at: vec2i) -> vec3f {
  let held = clamp(at, vec2i(), size - 1);
  let index = start + u32(held.x + size.x * held.y);
  let row = index / TEXEL_ROW;
  let texel = textureLoad(texels, vec2u(index % TEXEL_ROW, row % TEXEL_LAYER_ROWS), row / TEXEL_LAYER_ROWS, 0).x;
  return vec3f((vec3u(texel) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
}

// `unit` runs from -1 to 1 across the picture.
fn textureAt(start: u32, packedSize: u32, unit: vec2f) -> vec3f {
  let size = max(vec2i(vec2u(packedSize & 0xffffu, packedSize >> 16u)), vec2i(1));
  let at = (0.5 * clamp(unit, vec2f(-1.0), vec2f(1.0)) + 0.5) * vec2f(size) - 0.5;
  let corner = vec2i(floor(at));
  let upper = mix(texelAt(start, size, corner), texelAt(start, size, corner + vec2i(1, 0)), fract(at.x));
  let lower = mix(texelAt(start, size, corner + vec2i(0, 1)), texelAt(start, size, corner + 1), fract(at.x));
  return mix(upper, lower, fract(at.y));
}

fn shine(index: u32, point: vec2f) -> vec3f {
  let lamp = &lamps[index];
  let offset = point - (*lamp).centre;
  let unit = offset / (*lamp).radius;
  let inside = 1.0 - length(unit);
  var light = (*lamp).color * select(0.0, pow(max(inside, 1e-9), (*lamp).falloff), inside > 0.0);
  if !IS_RICH {
    return light;
  }
  let direction = (*lamp).direction;
  // Within a texel of the centre a cone has no direction, and fades out.
  light *= smoothstep(0.0, 1.0, (dot(offset, direction) / max(length(offset), 1.0) - (*lamp).cone.y) / ((*lamp).cone.x - (*lamp).cone.y));
  if (*lamp).textureSize != 0u {
    light *= textureAt((*lamp).textureStart, (*lamp).textureSize, vec2f(dot(unit, direction), unit.y * direction.x - unit.x * direction.y));
  }
  let first = (*lamp).firstEdge;
  let end = first + select(0u, (*lamp).edgeCount, any(light > vec3f()));
  return light * visibility(first, end, point, (*lamp).bulb, (*lamp).softness);
}
