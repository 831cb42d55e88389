// wgsl/grid/line.wgsl and penumbra.wgsl in GLSL ES 3.00. Those files explain the method.
import { constants } from '../../../wgsl/grid/penumbra.wgsl';

export const LINE_GLSL: string = `
struct TraceLine { ivec3 flip; ivec3 first; vec3 fraction; vec3 speeds; vec3 rates; float timeScale; };
struct TracePlace { ivec3 cell; float time; uint axis; };

const uint TRACE_NO_AXIS = 3u;
const uvec3 TRACE_AXES = uvec3(0u, 1u, 2u);
const float TRACE_LEAST_PENUMBRA = ${constants.TRACE_LEAST_PENUMBRA};

TraceLine traceLine(ivec3 origin, vec3 start, vec3 direction) {
  ivec3 flip = ivec3(greaterThanEqual(direction, vec3(0.0))) - 1;
  vec3 mirrored = start * vec3(flip | 1);
  vec3 speeds = max(abs(direction), 1e-9);
  vec3 rates = speeds.yzx * speeds.zxy;
  return TraceLine(flip, origin * (flip | 1) + ivec3(floor(mirrored)), mirrored - floor(mirrored), speeds, rates, rates.x * speeds.x);
}

vec3 traceTimes(TraceLine line, vec3 planes) {
  return (planes - line.fraction) * line.rates;
}

float traceEarliest(vec3 times) {
  return min(times.x, min(times.y, times.z));
}

float traceLatest(vec3 times) {
  return max(times.x, max(times.y, times.z));
}

uint traceFirstAxis(vec3 times, float time) {
  return times.x == time ? 0u : times.y == time ? 1u : 2u;
}

uint traceLastAxis(vec3 times, float time) {
  return times.z == time ? 2u : times.y == time ? 1u : 0u;
}

vec3 traceExits(TraceLine line, TracePlace place) {
  return traceTimes(line, vec3(place.cell + 1));
}

TracePlace traceStep(TraceLine line, TracePlace place) {
  vec3 exits = traceExits(line, place);
  float time = traceEarliest(exits);
  uint axis = traceFirstAxis(exits, time);
  return TracePlace(place.cell + ivec3(equal(TRACE_AXES, uvec3(axis))), time, axis);
}

vec3 traceHasCrossed(TraceLine line, vec3 planes, float time, uint axis) {
  vec3 times = traceTimes(line, planes);
  return mix(vec3(lessThan(times, vec3(time))), vec3(lessThanEqual(times, vec3(time))), lessThanEqual(TRACE_AXES, uvec3(axis)));
}

TracePlace traceLanding(TraceLine line, float time, uint axis) {
  vec3 guess = floor(line.fraction + line.speeds * (time / line.timeScale));
  vec3 cell = guess - 1.0 + traceHasCrossed(line, guess, time, axis) + traceHasCrossed(line, guess + 1.0, time, axis);
  return TracePlace(max(ivec3(cell), 0), time, axis);
}

TracePlace traceLeap(TraceLine line, ivec3 planes) {
  vec3 times = traceTimes(line, vec3(planes));
  float time = traceEarliest(times);
  return traceLanding(line, time, traceFirstAxis(times, time));
}

uint traceFace(TraceLine line, uint axis) {
  return 2u * axis + uint(line.flip * ivec3(equal(TRACE_AXES, uvec3(axis))) != ivec3(0));
}

float tracePenumbra(float radius, float share) {
  return TRACE_LEAST_PENUMBRA + 2.0 * radius * share;
}

vec3 traceEdgeSpeeds(vec3 a, vec3 b) {
  return a * b * inversesqrt(a * a + b * b);
}

float traceClearance(vec3 entries, vec3 exits, vec3 speeds, float penumbra) {
  vec3 scales = traceEdgeSpeeds(speeds, speeds.yzx) / penumbra;
  return traceLatest(max((entries - exits.yzx) * max(scales, speeds), (entries - exits.zxy) * max(scales.zxy, speeds)));
}
`;
