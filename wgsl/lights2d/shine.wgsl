// The light of one lamp and the share of one region at a point.

import package::lights2d::scene::{Area2D, edges, has, lamps, scene, texels, TEXTURES};
import package::lights2d::shadows::{Casters, Spared, visibility};

const TEXEL_ROW = 1024u;
const TEXEL_LAYER_ROWS = 2048u;
// How much brighter than a flat surface one that is turned to a low light may get.
const MOST_RELIEF = 3.0;

// A region's rectangle, blurred. Blurs of rectangles that abut add up to the blur of their union, so no seam shows.
fn areaShare(area: Area2D, point: vec2f) -> f32 {
  let ramps = smoothstep(vec4f(-0.5), vec4f(0.5), (point.xyxy - vec4f(area.low, area.high)) / scene.blend);
  return (ramps.x - ramps.z) * (ramps.y - ramps.w);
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

// Lambert's cosine over that of a flat surface, which is why a flat normal changes nothing. `slant` is the way to the
// light in the picture's plane, over its height.
fn relief(normal: vec3f, slant: vec2f) -> f32 {
  return clamp(normal.z + dot(normal.xy, slant), 0.0, MOST_RELIEF);
}

// 1 within an outline and 0 outside, with a ramp one texel wide.
fn withinOutline(outline: vec2u, point: vec2f) -> f32 {
  var gap = 1.0;
  var side = -1.0;
  for (var index = outline.x; index < outline.y; index++) {
    let ends = edges[index].ends - point.xyxy;
    let along = ends.zw - ends.xy;
    gap = min(gap, length(ends.xy + along * saturate(-dot(ends.xy, along) / max(dot(along, along), 1e-9))));
    let isCrossed = (ends.y > 0.0) != (ends.w > 0.0) && (ends.x * along.y > ends.y * along.x) == (along.y > 0.0);
    side = select(side, -side, isCrossed);
  }
  return saturate(0.5 + side * gap);
}

// A lamp's light with no cone, texture or shadow.
fn plainShine(index: u32, point: vec2f) -> vec3f {
  let lamp = &lamps[index];
  let inside = 1.0 - length((point - (*lamp).centre) / (*lamp).radius);
  return (*lamp).color * select(0.0, pow(max(inside, 1e-9), (*lamp).falloff), inside > 0.0);
}

fn shine(index: u32, casters: Casters, point: vec2f, normal: vec3f, underFeet: vec4u) -> vec3f {
  let lamp = &lamps[index];
  let offset = point - (*lamp).centre;
  let direction = (*lamp).direction;
  var light = plainShine(index, point) * relief(normal, -offset / (*lamp).height);
  // Within a texel of the centre a cone has no direction, and fades out.
  light *= smoothstep(0.0, 1.0, (dot(offset, direction) / max(length(offset), 1.0) - (*lamp).cone.y) / ((*lamp).cone.x - (*lamp).cone.y));
  if has(TEXTURES) && (*lamp).textureSize != 0u {
    let unit = offset / (*lamp).radius;
    light *= textureAt((*lamp).textureStart, (*lamp).textureSize, vec2f(dot(unit, direction), unit.y * direction.x - unit.x * direction.y));
  }
  if any(light > vec3f()) {
    light *= visibility(casters, point, (*lamp).bulb, (*lamp).softness, Spared((*lamp).hosts, (*lamp).shadowMask, underFeet));
  }
  return light;
}
