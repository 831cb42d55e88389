// The shaders of wgsl/engines in GLSL ES 3.00. Those files explain them. Here the textures and matrices are uniforms.
import { constants as ground } from '../../wgsl/engines/ground.wgsl';
import { constants as meshes } from '../../wgsl/engines/meshes.wgsl';
import { constants as shadow } from '../../wgsl/engines/shadow_on_mesh.wgsl';
import { floodSamplingGlsl } from '../webgl/sampling.js';
import { tracingGlsl } from '../webgl/tracing/trace.js';
import { BOTTOMLESS } from '../world/column-heights.js';

const { STEP_OFF, ALONG_AXIS, SUNLIT_SKY } = meshes;

/** `fulgurFloodOnMesh`. The matrices `fulgurPlace` and `fulgurFlood` must be declared before it. */
export const FLOOD_ON_MESH_GLSL: string = `
precision highp int;
uniform highp usampler2DArray fulgurLight;
uniform highp usampler2DArray fulgurGround;
${floodSamplingGlsl}
struct FulgurGroundCell { bool isUnderSky; bool isOpen; };

FulgurGroundCell fulgurGroundCell(ivec3 cell) {
  ivec4 known = ivec4(fulgurPlace[2]);
  if (any(lessThan(cell.xz, known.xy)) || any(greaterThanEqual(cell.xz, known.zw))) return FulgurGroundCell(true, true);
  ivec2 size = ivec2(fulgurPlace[3].zw);
  ivec2 shifted = cell.xz - ivec2(fulgurPlace[3].xy);
  ivec2 column = shifted - size * ivec2(greaterThanEqual(shifted, size));
  uvec4 pair = texelFetch(fulgurGround, ivec3(column.x >> 1, column.y, 0), 0);
  uvec2 words = (column.x & 1) != 0 ? pair.zw : pair.xy;
  int depth = int(words.x) - ${-BOTTOMLESS} - int(fulgurPlace[1].y) - 1 - cell.y;
  return FulgurGroundCell(depth < 0, depth < 0 || (depth < 32 && ((words.y >> (depth & 31)) & 1u) != 0u));
}

float fulgurGroundSkyLevel(ivec3 cell) {
  int level = 0;
  ivec3 heading = ivec3(1, 0, 0);
  int turns = 0;
  for (int steps = 0; turns < 4; steps++) {
    FulgurGroundCell found = fulgurGroundCell(cell + steps * heading);
    if (found.isUnderSky) level = max(level, 15 - steps);
    if (found.isUnderSky || !found.isOpen || steps == ${ground.GROUND_REACH}) {
      turns = steps == 0 ? 4 : turns + 1;
      heading = ivec3(-heading.z, 0, heading.x);
      steps = 0;
    }
  }
  return float(level);
}

FloodWindow fulgurFloodWindow() {
  return FloodWindow(ivec3(fulgurFlood[0].xyz), ivec3(fulgurFlood[1].xyz), ivec3(fulgurFlood[2].xyz));
}

vec4 fulgurFloodOnMesh(vec3 position, vec3 normal, bool isBlocks) {
  FloodWindow window = fulgurFloodWindow();
  vec3 inFront = position + ${STEP_OFF} * normal;
  ivec3 cell = ivec3(floor(inFront));
  if (any(lessThanEqual(cell, window.origin)) || any(greaterThanEqual(cell, window.origin + window.size - 1)))
    return floodBrightness(vec4(fulgurGroundSkyLevel(cell), vec3(0.0)));
  if (!isBlocks) return floodBrightness(floodSample(fulgurLight, window, ivec3(0), inFront));
  int axis = abs(normal.x) > ${ALONG_AXIS} ? 0 : abs(normal.y) > ${ALONG_AXIS} ? 1 : 2;
  FloodSample found = floodSampleFace(fulgurLight, window, cell, fract(inFront), axis);
  return floodBrightness(found.levels) * floodOcclusion(found.openness);
}
`;

/** `fulgurShadowOnMesh`. It goes after the flood's code, and needs the matrix `fulgurBlocks` too. */
export const SHADOW_ON_MESH_GLSL: string = `
uniform highp usampler2DArray fulgurBricks;
uniform highp usampler2DArray fulgurIds;
uniform highp usampler2DArray fulgurOptics;
${tracingGlsl}
bool fulgurWindowHolds(TraceWindow window, ivec3 cell) {
  return all(greaterThanEqual(cell, window.low)) && all(lessThan(cell, window.high));
}

vec3 fulgurShadowOnMesh(vec3 position, vec3 normal, vec4 toLight, float sky) {
  bool isSun = toLight.w == 0.0;
  if (!isSun && length(toLight.xyz) > toLight.w) return vec3(0.0);
  ivec3 base = ivec3(fulgurBlocks[2].xyz);
  ivec3 size = ivec3(fulgurBlocks[3].xyz);
  TraceWindow window = TraceWindow(ivec3(fulgurBlocks[0].xyz), ivec3(fulgurBlocks[1].xyz), base >> 2, size >> 2, base >> ivec3(3, 0, 0), size >> ivec3(3, 0, 0));
  vec3 start = position + ${STEP_OFF} * normal;
  ivec3 cell = ivec3(floor(start));
  if (isSun && !fulgurWindowHolds(window, cell)) return vec3(fulgurGroundCell(cell).isUnderSky);

  TraceRay ray = TraceRay(ivec3(0), start, normalize(toLight.xyz), float(${shadow.SUN_DISTANCE}));
  uint passes = 0u;
  if (!isSun) {
    ray.direction = toLight.xyz * fulgurPlace[0].w - ${STEP_OFF} * normal;
    ray.farthest = 1.0;
    ivec3 last = ivec3(floor(start + ray.direction));
    if (fulgurWindowHolds(window, last) && floodGlows(floodTexel(fulgurLight, fulgurFloodWindow(), last)) > 0.0)
      passes = traceId(fulgurIds, window, last);
  }
  float radius = isSun ? float(${shadow.SUN_RADIUS}) : ${shadow.LIGHT_RADIUS};
  TraceHit hit = traceWith(fulgurBricks, fulgurIds, fulgurOptics, window, ray, TraceOptions(TRACE_SOFT | TRACE_DAPPLED | TRACE_FREE_ENDS, passes, radius));
  vec3 share = traceLight(hit);
  if (isSun && !hit.isHit) {
    share *= float(fulgurGroundCell(ivec3(floor(start + ray.direction * hit.distance))).isUnderSky);
    if (sky < ${SUNLIT_SKY} && traceOptics(fulgurOptics, traceId(fulgurIds, window, cell)).tintsCell)
      share *= smoothstep(0.0, ${SUNLIT_SKY}, sky);
  }
  return share;
}
`;
