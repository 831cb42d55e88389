// Bolts in an engine's own pass, from the knots of src/engines/bolt-knots.ts. src/engines/bolt-glsl.ts is the same in GLSL.
//
// A core is a thick line, as in lines.wgsl. A glow is a blur kernel integrated along the segment, so the glows of
// a strand's segments add up to an even one.

import package::lines::capsule::{bisector, cedesToNeighbour, directionOf, keepInGuardBand, keepPositive, nearestOn};

const KNOTS_PER_ROW = 512;
// What starts at a knot. The last knot of a strand has 0.
const CORE = 1.0;
const GLOW = 2.0;
// The radius at which the blur kernel has fallen to about a third, as a share of the glow's.
const GLOW_KERNEL = 0.24;

struct BoltQuad {
  // In pixels.
  ends: vec4f,
  // The far ends of the segments before and after.
  neighbours: vec4f,
  // At the start and at the end. Zero where there is no joint.
  bisectors: vec4f,
  // Colour and radius. A glow's radius is negative.
  startLook: vec4f,
  endLook: vec4f,
}

struct BoltCorner {
  clip: vec4f,
  quad: BoltQuad,
}

// The visible part of a segment, in clip space, and where that begins and ends along it.
struct BoltStretch {
  start: vec4f,
  end: vec4f,
  range: vec2f,
}

// Texel 0 is position and width, and texel 1 colour and kind.
fn loadKnot(knots: texture_2d<f32>, index: i32, texel: i32) -> vec4f {
  return textureLoad(knots, vec2i(2 * (index % KNOTS_PER_ROW) + texel, index / KNOTS_PER_ROW), 0);
}

// Cut at both ends of the depth range, since either may be the near plane.
fn visibleStretch(a: vec4f, b: vec4f) -> BoltStretch {
  let range = keepInGuardBand(keepPositive(keepPositive(vec2f(0.0, 1.0), a.z, b.z), a.w - a.z, b.w - b.z), a, b);
  return BoltStretch(select(mix(a, b, range.x), a, range.x == 0.0), select(mix(a, b, range.y), b, range.y == 1.0), range);
}

fn pixelOf(clip: vec4f, viewport: vec4f) -> vec2f {
  return viewport.xy + (0.5 * clip.xy / clip.w + 0.5) * viewport.zw;
}

fn placeBoltCorner(knots: texture_2d<f32>, vertex: i32, toClip: mat4x4f, viewport: vec4f) -> BoltCorner {
  let index = vertex >> 2u;
  let start = loadKnot(knots, index, 0);
  let end = loadKnot(knots, index + 1, 0);
  let startColor = loadKnot(knots, index, 1);
  let endColor = loadKnot(knots, index + 1, 1);
  let a = toClip * vec4f(start.xyz, 1.0);
  let b = toClip * vec4f(end.xyz, 1.0);
  let own = visibleStretch(a, b);
  let ends = vec4f(pixelOf(own.start, viewport), pixelOf(own.end, viewport));

  let previous = max(index - 1, 0);
  let before = pixelOf(visibleStretch(toClip * vec4f(loadKnot(knots, previous, 0).xyz, 1.0), a).start, viewport);
  let after = pixelOf(visibleStretch(b, toClip * vec4f(loadKnot(knots, index + 2, 0).xyz, 1.0)).end, viewport);
  let hasBefore = index > 0 && own.range.x == 0.0 && loadKnot(knots, previous, 1).w == CORE;
  let hasAfter = own.range.y == 1.0 && endColor.w == CORE;
  let direction = directionOf(ends.zw - ends.xy, vec2f(1.0, 0.0));
  let startBisector = select(vec2f(), bisector(directionOf(ends.xy - before, direction), direction), hasBefore);
  let endBisector = select(vec2f(), bisector(direction, directionOf(after - ends.zw, direction)), hasAfter);

  let radii = 0.5 * mix(vec2f(start.w), vec2f(end.w), own.range);
  let reach = max(max(radii.x, radii.y), 0.5) + 0.6;
  let corner = vec2f(vec2i(vertex & 1, (vertex >> 1u) & 1)) * 2.0 - 1.0;
  let anchor = select(own.start, own.end, corner.x > 0.0);
  let offset = (direction * corner.x + vec2f(-direction.y, direction.x) * corner.y) * reach;
  let clip = vec4f(anchor.xy + 2.0 * anchor.w * offset / viewport.zw, clamp(anchor.z, 0.0, anchor.w), anchor.w);
  let isDrawn = startColor.w > 0.0 && own.range.x <= own.range.y && max(radii.x, radii.y) > 0.0;
  let signedRadii = select(radii, -radii, startColor.w == GLOW);
  return BoltCorner(
    select(vec4f(2.0, 2.0, 0.0, 1.0), clip, isDrawn),
    BoltQuad(
      ends,
      vec4f(before, after),
      vec4f(startBisector, endBisector),
      vec4f(mix(startColor.rgb, endColor.rgb, own.range.x), signedRadii.x),
      vec4f(mix(startColor.rgb, endColor.rgb, own.range.y), signedRadii.y)));
}

// The kernel (r² + s²)^(-3/2), integrated along the segment. It is 1 on an endless line, and is faded to 0 at `radius`.
fn glowShare(point: vec2f, ends: vec4f, distanceTo: f32, radius: f32) -> f32 {
  let direction = directionOf(ends.zw - ends.xy, vec2f(1.0, 0.0));
  let along = vec2f(dot(point - ends.xy, direction), dot(point - ends.zw, direction));
  let aside = dot(point - ends.xy, vec2f(-direction.y, direction.x));
  let kernel = GLOW_KERNEL * GLOW_KERNEL * radius * radius;
  let spread = aside * aside + kernel;
  let integrals = along * inverseSqrt(spread + along * along);
  return 0.5 * (integrals.x - integrals.y) * kernel / spread * (1.0 - smoothstep(0.0, 1.0, distanceTo / radius));
}

// A linear colour of at most 1, and the share of it that the pixel gets.
fn shadeBolt(pixel: vec2f, quad: BoltQuad) -> vec4f {
  // The odd offset keeps bisectors off pixel centres.
  let point = pixel + vec2f(0.0013, 0.0007);
  let own = nearestOn(point, quad.ends.xy, quad.ends.zw);
  let look = mix(quad.startLook, quad.endLook, saturate(own.y));
  if look.w < 0.0 {
    return vec4f(look.rgb, glowShare(point, quad.ends, own.x, max(-look.w, 0.01)));
  }
  let cedes = cedesToNeighbour(point, own, quad.ends, quad.neighbours, quad.bisectors);
  // A line thinner than a pixel stays a pixel wide, and fades instead.
  return vec4f(saturate(look.rgb * saturate(2.0 * look.w)), select(saturate(max(look.w, 0.5) + 0.5 - own.x), 0.0, cedes));
}

// On a transparent canvas, a bolt covers the page only as far as it shines.
fn toScreenBlend(encoded: vec3f, share: f32) -> vec4f {
  return vec4f(encoded, max(max(encoded.r, encoded.g), encoded.b)) * share;
}
