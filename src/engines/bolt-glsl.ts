// wgsl/engines/bolts.wgsl and wgsl/lines/capsule.wgsl in GLSL ES 3.00, with the same names. Their comments apply.
import { constants } from '../../wgsl/engines/bolts.wgsl';
import { constants as capsule } from '../../wgsl/lines/capsule.wgsl';

const VARYINGS = ['vEnds', 'vNeighbours', 'vBisectors', 'vStartLook', 'vEndLook'];

const common = (qualifier: 'in' | 'out'): string => `
${VARYINGS.map((name) => `flat ${qualifier} vec4 ${name};`).join('\n')}
const float SHORTEST = float(${capsule.SHORTEST});

vec2 directionOf(vec2 offset, vec2 otherwise) {
  float size = length(offset);
  return size < SHORTEST ? otherwise : offset / size;
}
`;

/** Declares `vec4 placeBoltCorner(mat4 toClip)`, and the uniforms `knots` and `viewport`. */
export const boltVertexGlsl = (): string => `${common('out')}
uniform highp sampler2D knots;
uniform vec4 viewport;
const int KNOTS_PER_ROW = ${constants.KNOTS_PER_ROW};
const float CORE = float(${constants.CORE});
const float GLOW = float(${constants.GLOW});
const float GUARD_BAND = float(${capsule.GUARD_BAND});

vec4 loadKnot(int index, int texel) {
  return texelFetch(knots, ivec2(2 * (index % KNOTS_PER_ROW) + texel, index / KNOTS_PER_ROW), 0);
}

vec2 keepPositive(vec2 range, float a, float b) {
  if (a < 0.0 && b < 0.0) return vec2(1.0, 0.0);
  if (a < 0.0) return vec2(max(range.x, a / (a - b)), range.y);
  if (b < 0.0) return vec2(range.x, min(range.y, a / (a - b)));
  return range;
}

vec2 visibleRange(vec4 a, vec4 b) {
  vec3 bounds = vec3(GUARD_BAND, GUARD_BAND, 1.0);
  vec2 range = vec2(0.0, 1.0);
  for (int axis = 0; axis < 3; axis++) {
    range = keepPositive(range, bounds[axis] * a.w + a[axis], bounds[axis] * b.w + b[axis]);
    range = keepPositive(range, bounds[axis] * a.w - a[axis], bounds[axis] * b.w - b[axis]);
  }
  return range;
}

vec4 pointAlong(vec4 a, vec4 b, float along) {
  return along == 0.0 ? a : along == 1.0 ? b : mix(a, b, along);
}

vec2 pixelOf(vec4 clip) {
  return viewport.xy + (0.5 * clip.xy / clip.w + 0.5) * viewport.zw;
}

vec2 bisector(vec2 first, vec2 second) {
  return directionOf(first + second, vec2(-first.y, first.x));
}

vec4 placeBoltCorner(mat4 toClip) {
  int index = gl_VertexID >> 2;
  vec4 start = loadKnot(index, 0);
  vec4 end = loadKnot(index + 1, 0);
  vec4 startColor = loadKnot(index, 1);
  vec4 endColor = loadKnot(index + 1, 1);
  vec4 a = toClip * vec4(start.xyz, 1.0);
  vec4 b = toClip * vec4(end.xyz, 1.0);
  vec2 range = visibleRange(a, b);
  vec4 first = pointAlong(a, b, range.x);
  vec4 last = pointAlong(a, b, range.y);
  vEnds = vec4(pixelOf(first), pixelOf(last));

  int previous = max(index - 1, 0);
  vec4 before = toClip * vec4(loadKnot(previous, 0).xyz, 1.0);
  vec4 after = toClip * vec4(loadKnot(index + 2, 0).xyz, 1.0);
  vNeighbours.xy = pixelOf(pointAlong(before, a, visibleRange(before, a).x));
  vNeighbours.zw = pixelOf(pointAlong(b, after, visibleRange(b, after).y));
  bool hasBefore = index > 0 && range.x == 0.0 && loadKnot(previous, 1).w == CORE;
  bool hasAfter = range.y == 1.0 && endColor.w == CORE;
  vec2 direction = directionOf(vEnds.zw - vEnds.xy, vec2(1.0, 0.0));
  vBisectors.xy = hasBefore ? bisector(directionOf(vEnds.xy - vNeighbours.xy, direction), direction) : vec2(0.0);
  vBisectors.zw = hasAfter ? bisector(direction, directionOf(vNeighbours.zw - vEnds.zw, direction)) : vec2(0.0);

  vec2 radii = 0.5 * mix(vec2(start.w), vec2(end.w), range);
  vec2 signedRadii = startColor.w == GLOW ? -radii : radii;
  vStartLook = vec4(mix(startColor.rgb, endColor.rgb, range.x), signedRadii.x);
  vEndLook = vec4(mix(startColor.rgb, endColor.rgb, range.y), signedRadii.y);
  float widest = max(radii.x, radii.y);
  if (startColor.w == 0.0 || range.x > range.y || widest == 0.0) return vec4(2.0, 2.0, 0.0, 1.0);

  vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  vec4 anchor = corner.x > 0.0 ? last : first;
  vec2 offset = (direction * corner.x + vec2(-direction.y, direction.x) * corner.y) * (max(widest, 0.5) + 0.6);
  return vec4(anchor.xy + 2.0 * anchor.w * offset / viewport.zw, clamp(anchor.z, -anchor.w, anchor.w), anchor.w);
}
`;

/** Declares `vec4 shadeBolt()`, and `vec4 toScreenBlend(vec3 encoded, float share)` for the pixel's value. */
export const boltFragmentGlsl = (): string => `${common('in')}
const float GLOW_KERNEL = float(${constants.GLOW_KERNEL});

vec2 nearestOn(vec2 point, vec2 start, vec2 end) {
  vec2 span = end - start;
  float along = dot(point - start, span) / max(dot(span, span), SHORTEST * SHORTEST);
  return vec2(distance(point, start + span * clamp(along, 0.0, 1.0)), along);
}

bool cedesToNeighbour(vec2 point, vec2 own) {
  bool toPrevious = dot(point - vEnds.xy, vBisectors.xy) < 0.0
    && (own.y <= 0.0 || nearestOn(point, vNeighbours.xy, vEnds.xy).x <= own.x + 0.01);
  bool toNext = dot(point - vEnds.zw, vBisectors.zw) > 0.0
    && (own.y >= 1.0 || nearestOn(point, vEnds.zw, vNeighbours.zw).x <= own.x + 0.01);
  return toPrevious || toNext;
}

float glowShare(vec2 point, float distanceTo, float radius) {
  vec2 direction = directionOf(vEnds.zw - vEnds.xy, vec2(1.0, 0.0));
  vec2 along = vec2(dot(point - vEnds.xy, direction), dot(point - vEnds.zw, direction));
  float aside = dot(point - vEnds.xy, vec2(-direction.y, direction.x));
  float kernel = GLOW_KERNEL * GLOW_KERNEL * radius * radius;
  float spread = aside * aside + kernel;
  vec2 integrals = along * inversesqrt(spread + along * along);
  return 0.5 * (integrals.x - integrals.y) * kernel / spread * (1.0 - smoothstep(0.0, 1.0, distanceTo / radius));
}

vec4 shadeBolt() {
  vec2 point = gl_FragCoord.xy + vec2(0.0013, 0.0007);
  vec2 own = nearestOn(point, vEnds.xy, vEnds.zw);
  vec4 look = mix(vStartLook, vEndLook, clamp(own.y, 0.0, 1.0));
  if (look.w < 0.0) return vec4(look.rgb, glowShare(point, own.x, max(-look.w, 0.01)));
  float coverage = cedesToNeighbour(point, own) ? 0.0 : clamp(max(look.w, 0.5) + 0.5 - own.x, 0.0, 1.0);
  return vec4(min(look.rgb * min(2.0 * look.w, 1.0), 1.0), coverage);
}

vec4 toScreenBlend(vec3 encoded, float share) {
  return vec4(encoded, max(max(encoded.r, encoded.g), encoded.b)) * share;
}
`;
