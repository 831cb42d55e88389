// Thick lines. Each segment is a quad around a capsule in screen space. Where two segments share a point, the line
// that bisects their angle deals each pixel to one of them, so joints are round and never drawn twice.

import package::core::color::blendableColor;
import package::gpu::segments::{Segment, SegmentBatch, SEGMENTS_PER_INSTANCE};
import package::gpu::view::view;
import package::lines::capsule::{bisector, cedesToNeighbour, directionOf, keepInGuardBand, keepPositive, nearestOn};

override WORLD_WIDTHS = false;
override ADDITIVE = false;
override KEEPS_NEARNESS = false;

@group(1) @binding(0) var<storage, read> segments: array<Segment>;
@group(1) @binding(1) var<storage, read> batch: SegmentBatch;

// The visible part of a segment.
struct Stretch {
  // Pixel coordinates, depth and clip w.
  start: vec4f,
  end: vec4f,
  // Where it begins and ends along the segment, from 0 to 1. It is empty if x > y.
  range: vec2f,
}

fn toPixels(clip: vec4f) -> vec4f {
  return vec4f((clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * view.size, saturate(clip.z / clip.w), clip.w);
}

fn project(start: vec3f, end: vec3f) -> Stretch {
  let offset = vec3f(batch.origin - view.origin);
  let a = view.toClip * vec4f(start + offset, 1.0);
  let b = view.toClip * vec4f(end + offset, 1.0);
  let toNear = (vec2f(a.z, b.z) - view.nearDepth * vec2f(a.w, b.w)) * (1.0 - 2.0 * view.nearDepth);
  let range = keepInGuardBand(keepPositive(vec2f(0.0, 1.0), toNear.x, toNear.y), a, b);
  // An uncut end is taken as it is, so that both segments of a joint get the very same point.
  return Stretch(toPixels(select(mix(a, b, range.x), a, range.x == 0.0)), toPixels(select(mix(a, b, range.y), b, range.y == 1.0)), range);
}

fn colorAt(segment: Segment, along: f32) -> vec4f {
  let start = vec4f(unpack2x16float(segment.startColor.x), unpack2x16float(segment.startColor.y));
  let end = vec4f(unpack2x16float(segment.endColor.x), unpack2x16float(segment.endColor.y));
  return mix(vec4f(blendableColor(start.rgb), 1.0) * start.a, vec4f(blendableColor(end.rgb), 1.0) * end.a, along);
}

struct LinePoint {
  @builtin(position) pixel: vec4f,
  @location(0) @interpolate(flat) ends: vec4f,
  // The far ends of the segments before and after.
  @location(1) @interpolate(flat) neighbours: vec4f,
  // At the start and at the end. Zero where there is no joint.
  @location(2) @interpolate(flat) bisectors: vec4f,
  @location(3) @interpolate(flat) radii: vec2f,
  @location(4) @interpolate(flat) startColor: vec4f,
  @location(5) @interpolate(flat) endColor: vec4f,
}

@vertex
fn stretchQuad(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> LinePoint {
  let last = max(batch.segmentCount, 1u) - 1u;
  let wanted = instance * SEGMENTS_PER_INSTANCE + (vertex >> 2u);
  let index = min(wanted, last);
  let segment = segments[index];
  let own = project(segment.start, segment.end);
  let previous = &segments[max(index, 1u) - 1u];
  let next = &segments[min(index + 1u, last)];
  let before = project((*previous).start, segment.start).start.xy;
  let after = project(segment.end, (*next).end).end.xy;
  let hasBefore = index > 0u && own.range.x == 0.0 && all((*previous).end == segment.start);
  let hasAfter = index < last && own.range.y == 1.0 && all((*next).start == segment.end);

  let entering = directionOf(own.start.xy - before, vec2f(1.0, 0.0));
  let direction = directionOf(own.end.xy - own.start.xy, select(vec2f(1.0, 0.0), entering, hasBefore));
  let startBisector = bisector(directionOf(own.start.xy - before, direction), direction);
  let endBisector = bisector(direction, directionOf(after - own.end.xy, direction));

  var radii = 0.5 * mix(vec2f(segment.startWidth), vec2f(segment.endWidth), own.range);
  if WORLD_WIDTHS {
    radii *= view.pixelsPerUnit / vec2f(own.start.w, own.end.w);
  }
  let reach = max(max(radii.x, radii.y), 0.5) + 0.6;
  let isOnScreen = all(max(own.start.xy, own.end.xy) > vec2f(-reach)) && all(min(own.start.xy, own.end.xy) < view.size + reach);
  let isDrawn = wanted < batch.segmentCount && own.range.x <= own.range.y && max(radii.x, radii.y) > 0.0 && isOnScreen;

  let corner = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u)) * 2.0 - 1.0;
  let anchor = select(own.start, own.end, corner.x > 0.0);
  let pixel = anchor.xy + (direction * corner.x + vec2f(-direction.y, direction.x) * corner.y) * reach;
  return LinePoint(
    select(vec4f(2.0, 2.0, 0.0, 1.0), vec4f((pixel / view.size - 0.5) * vec2f(2.0, -2.0), anchor.z, 1.0), isDrawn),
    vec4f(own.start.xy, own.end.xy),
    vec4f(before, after),
    vec4f(select(vec2f(), startBisector, hasBefore), select(vec2f(), endBisector, hasAfter)),
    radii,
    colorAt(segment, own.range.x),
    colorAt(segment, own.range.y));
}

@fragment
fn shadeLine(line: LinePoint) -> @location(0) vec4f {
  // The odd offset keeps bisectors off pixel centres, where rounding could deal a pixel to both segments or to neither.
  let point = line.pixel.xy + vec2f(0.0013, 0.0007);
  let own = nearestOn(point, line.ends.xy, line.ends.zw);
  let cedes = cedesToNeighbour(point, own, line.ends, line.neighbours, line.bisectors);

  let radius = mix(line.radii.x, line.radii.y, saturate(own.y));
  // A line thinner than a pixel stays a pixel wide, and fades instead.
  let coverage = saturate(max(radius, 0.5) + 0.5 - own.x) * saturate(2.0 * radius);
  let color = mix(line.startColor, line.endColor, saturate(own.y)) * select(coverage, 0.0, cedes);
  if KEEPS_NEARNESS {
    return vec4f(color.rgb, select(0.0, abs(1.0 - view.nearDepth - line.pixel.z), color.a > 0.0));
  }
  return vec4f(color.rgb, select(color.a, 0.0, ADDITIVE));
}
