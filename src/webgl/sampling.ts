// wgsl/flood/sample.wgsl in GLSL ES 3.00. Both are held to src/flood/cpu-sampling.ts.
import { TEXEL_CLOSED_SHIFT, TEXEL_OPEN_SKY, TEXEL_SOLID } from '../flood/layout.js';
import { LEVEL_FALLOFF } from '../world/block.js';

/**
 * GLSL to put before your own: `floodSample`, `floodSampleFace`, `floodBrightness`, `floodOcclusion`, `floodTexel` and the
 * `FloodWindow` struct. It declares no uniforms.
 */
export const floodSamplingGlsl: string = `
struct FloodWindow { highp ivec3 origin; highp ivec3 size; highp ivec3 wrap; };
struct FloodSample { vec4 levels; float openness; };

highp uint floodTexel(highp usampler2DArray light, FloodWindow window, highp ivec3 cell) {
  highp ivec3 local = cell - window.origin;
  if (any(greaterThanEqual(uvec3(local), uvec3(window.size)))) return ${TEXEL_OPEN_SKY}u;
  return texelFetch(light, ((local + window.wrap) % window.size).yxz, 0).x;
}

vec4 floodLevels(highp uint texel) {
  return vec4((uvec4(texel) >> uvec4(12u, 8u, 4u, 0u)) & 15u);
}

bool floodCanStep(highp uint start, highp uint next, int face) {
  const highp uint closed = 1u << ${TEXEL_CLOSED_SHIFT};
  return ((start & (closed << face)) | (next & (${TEXEL_SOLID}u | (closed << (face ^ 1))))) == 0u;
}

float floodGlows(highp uint texel) {
  return float((texel & ${TEXEL_SOLID}u) != 0u && (texel & 0xfffu) != 0u);
}

FloodSample floodCorner(highp uvec4 cells, int faceU, int faceV) {
  bool toU = floodCanStep(cells.x, cells.y, faceU);
  bool toV = floodCanStep(cells.x, cells.z, faceV);
  bool hasDiagonal = (toU && floodCanStep(cells.y, cells.w, faceV)) || (toV && floodCanStep(cells.z, cells.w, faceU));
  bool hasU = toU || (hasDiagonal && floodCanStep(cells.w, cells.y, faceV ^ 1));
  bool hasV = toV || (hasDiagonal && floodCanStep(cells.w, cells.z, faceU ^ 1));
  vec4 counts = vec4(true, hasU, hasV, hasDiagonal);
  float count = dot(counts, vec4(1.0));
  float glowing = floodGlows(cells.y) + floodGlows(cells.z) + floodGlows(cells.w) * float(toU || toV);
  mat4 levels = mat4(floodLevels(cells.x), floodLevels(cells.y), floodLevels(cells.z), floodLevels(cells.w));
  return FloodSample(levels * counts / count, (count + glowing) * 0.25);
}

FloodSample floodSampleFace(highp usampler2DArray light, FloodWindow window, highp ivec3 cell, vec3 offset, int axis) {
  ivec3 normal = ivec3(equal(ivec3(0, 1, 2), ivec3(axis)));
  vec2 along = vec2(dot(offset, vec3(normal.zxy)), dot(offset, vec3(normal.yzx)));
  highp uint own = floodTexel(light, window, cell);
  FloodSample sum = FloodSample(vec4(0.0), 0.0);
  for (int corner = 0; corner < 4; corner++) {
    ivec2 isFar = ivec2(corner & 1, corner >> 1);
    ivec3 u = normal.zxy * (2 * isFar.x - 1);
    ivec3 v = normal.yzx * (2 * isFar.y - 1);
    highp uvec4 cells = uvec4(own, floodTexel(light, window, cell + u), floodTexel(light, window, cell + v), floodTexel(light, window, cell + u + v));
    FloodSample found = floodCorner(cells, 2 * ((axis + 1) % 3) + isFar.x, 2 * ((axis + 2) % 3) + isFar.y);
    vec2 shares = mix(1.0 - along, along, vec2(isFar));
    sum = FloodSample(sum.levels + found.levels * shares.x * shares.y, sum.openness + found.openness * shares.x * shares.y);
  }
  return sum;
}

vec4 floodSample(highp usampler2DArray light, FloodWindow window, highp ivec3 origin, highp vec3 position) {
  highp ivec3 cell = origin + ivec3(floor(position));
  vec3 offset = fract(position) - 0.5;
  ivec3 isAhead = ivec3(greaterThan(offset, vec3(0.0)));
  ivec3 faces = ivec3(0, 2, 4) + isAhead;
  // A corner is reached from one that has a step fewer, and so comes before it.
  highp uint texels[8];
  bool isReached[8];
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int corner = 0; corner < 8; corner++) {
    ivec3 steps = (ivec3(corner) >> ivec3(0, 1, 2)) & 1;
    texels[corner] = floodTexel(light, window, cell + steps * (2 * isAhead - 1));
    isReached[corner] = corner == 0;
    for (int axis = 0; axis < 3; axis++) {
      int before = corner & ~(1 << axis);
      if (before != corner && isReached[before] && floodCanStep(texels[before], texels[corner], faces[axis])) isReached[corner] = true;
    }
    vec3 shares = mix(1.0 - abs(offset), abs(offset), vec3(steps));
    float weight = shares.x * shares.y * shares.z * float(isReached[corner]);
    sum += floodLevels(texels[corner]) * weight;
    total += weight;
  }
  return sum / total;
}

float floodOcclusion(float openness) {
  return mix(0.12, 1.0, openness * (0.5 + 0.5 * openness));
}

vec4 floodBrightness(vec4 levels) {
  vec4 fade = smoothstep(0.0, 4.0, vec4(levels.x, vec3(max(levels.y, max(levels.z, levels.w)))));
  return exp2((15.0 - levels) * log2(${LEVEL_FALLOFF})) * fade;
}
`;
