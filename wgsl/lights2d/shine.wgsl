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
}

struct Area2D {
  low: vec2f,
  high: vec2f,
  ambient: vec3f,
  falling: vec2f,
}

// False if no lamp in the picture has a cone, a texture or a wall near it.
override IS_RICH = true;

@group(0) @binding(0) var<uniform> scene: Scene2D;
@group(0) @binding(1) var<storage, read> lamps: array<Lamp2D>;
@group(0) @binding(2) var<storage, read> areas: array<Area2D>;
@group(0) @binding(3) var<storage, read> edges: array<vec4f>;
@group(0) @binding(4) var<storage, read> texels: array<u32>;

// A region's rectangle, blurred. Blurs of rectangles that abut add up to the blur of their union, so no seam shows.
fn areaShare(area: Area2D, point: vec2f) -> f32 {
  let ramps = smoothstep(vec4f(-0.5), vec4f(0.5), (point.xyxy - vec4f(area.low, area.high)) / scene.blend);
  return (ramps.x - ramps.z) * (ramps.y - ramps.w);
}

// The share of a lamp that a wall's edge hides from a point. Both ends are projected onto the lamp's diameter, which
// gives the exact penumbra, and the edges of one wall add up without gap or overlap. Only edges that face the point
// count, so a wall is itself lit.
fn hiddenBy(edge: vec4f, point: vec2f, toLamp: vec2f, softness: f32) -> f32 {
  let away = max(length(toLamp), 1e-3);
  let ends = edge - point.xyxy;
  let depths = vec2f(dot(ends.xy, toLamp), dot(ends.zw, toLamp)) / (away * away);
  let sides = (ends.yw * toLamp.x - ends.xz * toLamp.y) / away;
  let held = clamp(depths, vec2f(1e-6), vec2f(1.0));
  let rise = depths.y - depths.x;
  let heldSides = sides + (held - depths) * (sides.y - sides.x) / select(rise, 1.0, abs(rise) < 1e-9);
  let covered = smoothstep(vec2f(-1.0), vec2f(1.0), heldSides / (held * softness));
  // Fading in over the first texel outside the wall smooths its outline.
  let along = edge.zw - edge.xy;
  let outside = (along.x * ends.y - along.y * ends.x) / (abs(along.x) + abs(along.y));
  let isBetween = max(depths.x, depths.y) > 1e-6 && min(depths.x, depths.y) < 1.0;
  return select(0.0, saturate(covered.x - covered.y) * saturate(outside), isBetween);
}

fn texelAt(start: u32, size: vec2i, at: vec2i) -> vec3f {
  let held = clamp(at, vec2i(), size - 1);
  return vec3f((vec3u(texels[start + u32(held.x + size.x * held.y)]) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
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
  let softness = (*lamp).softness;
  let first = (*lamp).firstEdge;
  let end = first + select(0u, (*lamp).edgeCount, any(light > vec3f()));
  var hidden = 0.0;
  for (var edge = first; edge < end && hidden < 1.0; edge++) {
    hidden += hiddenBy(edges[edge], point, -offset, softness);
  }
  return light * saturate(1.0 - hidden);
}
