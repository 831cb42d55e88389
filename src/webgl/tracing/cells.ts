// wgsl/grid/cells.wgsl in GLSL ES 3.00. That file says what the textures hold.
import { constants } from '../../../wgsl/grid/cells.wgsl';

export const CELLS_GLSL: string = `
struct TraceWindow { ivec3 low; ivec3 high; ivec3 brickBase; ivec3 brickSize; ivec3 idBase; ivec3 idSize; };

uvec4 traceTexel(highp usampler2DArray volume, ivec3 local, ivec3 size) {
  return texelFetch(volume, (local - size * ivec3(greaterThanEqual(local, size))).xzy, 0);
}

uvec4 traceBrick(highp usampler2DArray bricks, TraceWindow window, ivec3 brick) {
  return traceTexel(bricks, brick - window.brickBase, window.brickSize);
}

bool traceHasCell(uvec2 bits, ivec3 cell) {
  int bit = (cell.x & 3) | ((cell.z & 3) << 2) | ((cell.y & 1) << 4);
  return ((((cell.y & 2) != 0 ? bits.y : bits.x) >> bit) & 1u) != 0u;
}

uint traceId(highp usampler2DArray ids, TraceWindow window, ivec3 cell) {
  uvec4 row = traceTexel(ids, ivec3(cell.x >> 3, cell.yz) - window.idBase, window.idSize);
  uvec2 four = (cell.x & 4) != 0 ? row.zw : row.xy;
  return (((cell.x & 2) != 0 ? four.y : four.x) >> ((cell.x & 1) * 16)) & 0xffffu;
}

uvec4 traceTableTexel(highp usampler2DArray optics, uint at) {
  return texelFetch(optics, ivec3(at % ${constants.TRACE_TABLE_WIDTH}u, at / ${constants.TRACE_TABLE_WIDTH}u, 0), 0);
}

vec3 traceTriple(uint word) {
  return vec3((uvec3(word) >> uvec3(0u, 10u, 20u)) & 1023u);
}

struct TraceOptics { vec3 tint; bool tintsCell; bool isCutout; uint firstBox; uint endBox; uvec2 mask; };

TraceOptics traceOptics(highp usampler2DArray optics, uint id) {
  uvec4 row = traceTableTexel(optics, id);
  uint firstBox = row.y >> 8;
  return TraceOptics(traceTriple(row.x) / 1023.0, (row.x & (1u << 30)) != 0u, (row.x >> 31) != 0u, firstBox, firstBox + (row.y & 255u), row.zw);
}

struct TraceBox { vec3 low; vec3 high; bool stops; };

TraceBox traceBox(highp usampler2DArray optics, uint at) {
  uvec4 texel = traceTableTexel(optics, at);
  return TraceBox(traceTriple(texel.x) / 256.0, traceTriple(texel.y) / 256.0, texel.z != 0u);
}
`;
