// Pulls the mesher's quads from a buffer: four vertices each, in zigzag order.

import package::gpu::view::zigzagCorner;

const QUAD_LIT_FROM_WITHIN = 1u << 19u;
const QUAD_CUT = 1u << 20u;
const QUAD_CROSSED = 1u << 21u;
const SUBCELL = 256.0;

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
}

fn axisVector(axis: u32) -> vec3f {
  return vec3f(vec3u(0u, 1u, 2u) == vec3u(axis));
}

fn faceNormal(face: u32) -> vec3f {
  return axisVector(face >> 1u) * (f32(face & 1u) * 2.0 - 1.0);
}

fn loadQuad(index: u32) -> Quad {
  let words = quads[index];
  let face = (words.y >> 16u) & 7u;
  let axis = axisVector(face >> 1u);
  var quad = Quad(
    meshOrigins[words.w >> 16u],
    vec3f(vec3u(words.x & 0xffffu, words.x >> 16u, words.y & 0xffffu)) / SUBCELL,
    vec2f(vec2u(words.z & 0xffffu, words.z >> 16u)) / SUBCELL,
    axis.zxy,
    axis.yzx,
    face,
    words.y,
    words.w & 0xffffu);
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

// A crossed plane shows the whole of its picture.
fn textureCoordinates(quad: Quad, corner: vec2f) -> vec2f {
  let onBox = boxCoordinates(quadPoint(quad, corner * quad.size), faceNormal(quad.face));
  // Just inside the picture, so that its foot does not wrap round to its top.
  const MARGIN = 1.0 / 64.0;
  let onPlane = select(corner, corner.yx, quad.face == 1u) * vec2f(1.0, -1.0) + vec2f(0.0, 1.0);
  return select(onBox, mix(vec2f(MARGIN), vec2f(1.0 - MARGIN), onPlane), (quad.flags & QUAD_CROSSED) != 0u);
}
