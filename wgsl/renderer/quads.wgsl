// Pulls the mesher's quads from a buffer: four vertices each, in zigzag order.

import package::gpu::view::zigzagCorner;

const QUAD_LIT_FROM_WITHIN = 1u << 19u;
const QUAD_CUT = 1u << 20u;
const QUAD_CROSSED = 1u << 21u;
// src/world/quads.ts says what these two hold.
const QUAD_FACET = 1u << 22u;
const QUAD_SLOPE = 1u << 23u;
const SLOPE_STEPS = 64.0;
const SUBCELL = 256.0;

// Whether a pipeline meets facets and slopes: never, among other quads, or only those.
const NO_CELLS = 0u;
const ONLY_CELLS = 2u;
override CELLS = NO_CELLS;

@group(1) @binding(0) var<storage, read> quads: array<vec4u>;
@group(1) @binding(1) var<storage, read> meshOrigins: array<vec3i>;

struct Quad {
  meshOrigin: vec3i,
  // In cells from the mesh's origin.
  corner: vec3f,
  size: vec2f,
  u: vec3f,
  v: vec3f,
  face: u32,
  flags: u32,
  id: u32,
  // Of a facet or a slope.
  cell: vec3f,
  cellBits: u32,
}

fn axisVector(axis: u32) -> vec3f {
  return vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
}

fn faceNormal(face: u32) -> vec3f {
  return axisVector(face >> 1u) * (f32(face & 1u) * 2.0 - 1.0);
}

fn isFacet(flags: u32) -> bool {
  return CELLS != NO_CELLS && (flags & QUAD_FACET) != 0u;
}

fn isSlope(flags: u32) -> bool {
  return CELLS != NO_CELLS && (flags & QUAD_SLOPE) != 0u;
}

fn loadQuad(index: u32) -> Quad {
  let words = quads[index];
  let steps = vec3u(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu);
  let face = (words.y >> select(16u, 24u, isSlope(words.y))) & 7u;
  let axis = axisVector(face >> 1u);
  var quad = Quad(
    meshOrigins[words.w >> 16u],
    vec3f(steps) / SUBCELL,
    vec2f(vec2u(words.z & 0xffffu, words.z >> 16u)) / SUBCELL,
    axis.zxy,
    axis.yzx,
    face,
    words.y,
    words.w & 0xffffu,
    vec3f(steps >> vec3u(8u)),
    dot(steps & vec3u(255u), vec3u(1u, 1u << 8u, 1u << 16u)));
  if isSlope(words.y) {
    // The cell's whole face, which `cornerOf` lowers.
    quad.corner = quad.cell + axis * f32(face & 1u);
    quad.size = vec2f(1.0);
    quad.flags = (words.y & ~(7u << 16u)) | (face << 16u) | select(0u, QUAD_LIT_FROM_WITHIN, face == 3u);
  }
  if (quad.flags & QUAD_CROSSED) != 0u {
    let middle = quadPoint(quad, 0.5 * quad.size);
    let turn = mat3x3f(1.0, 0.0, 1.0, 0.0, 1.0, 0.0, -1.0, 0.0, 1.0);
    quad.u = turn * quad.u;
    quad.v = turn * quad.v;
    quad.corner = middle + turn * (quad.corner - middle);
  }
  return quad;
}

// Where a vertex lies on its quad, 0 or 1 along u and v, wound anticlockwise as seen from the front.
fn quadCorner(quad: Quad, vertex: u32) -> vec2f {
  return zigzagCorner(vertex, (quad.face & 1u) == 0u);
}

fn quadPoint(quad: Quad, along: vec2f) -> vec3f {
  return quad.corner + quad.u * along.x + quad.v * along.y;
}

// Along the quad's axis, the middle of the cell whose light it takes.
fn quadLightPlane(quad: Quad) -> f32 {
  let normal = faceNormal(quad.face);
  return floor(dot(quad.corner - normal / 512.0, abs(normal))) + 0.5
    + select(dot(normal, vec3f(1.0)), 0.0, (quad.flags & QUAD_LIT_FROM_WITHIN) != 0u);
}

// Pictures stand upright and unmirrored on the sides.
fn boxCoordinates(local: vec3f, normal: vec3f) -> vec2f {
  return select(vec2f(local.x * normal.z - local.z * normal.x, -local.y), local.xz * vec2f(1.0, normal.y), normal.y != 0.0);
}

// A crossed plane shows the whole of its picture, but stays just inside it, so that its foot does not wrap round to its top.
fn crossedCoordinates(onPlane: vec2f) -> vec2f {
  const MARGIN = 1.0 / 64.0;
  return mix(vec2f(MARGIN), vec2f(1.0 - MARGIN), onPlane);
}

fn textureCoordinates(quad: Quad, corner: vec2f) -> vec2f {
  let onBox = boxCoordinates(quadPoint(quad, corner * quad.size), faceNormal(quad.face));
  let onPlane = select(corner, corner.yx, quad.face == 1u) * vec2f(1.0, -1.0) + vec2f(0.0, 1.0);
  return select(onBox, crossedCoordinates(onPlane), (quad.flags & QUAD_CROSSED) != 0u);
}
