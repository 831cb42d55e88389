// A vertex of any quad, with its look: of an upright rectangle, of a model's facet, or of a fluid's slope.

import package::renderer::palette::{facets, materials, pictureOn};
import package::renderer::quads::{boxCoordinates, faceNormal, isFacet, isSlope, Quad, quadCorner, quadPoint, SLOPE_STEPS, textureCoordinates};

struct Corner {
  // From the mesh's origin.
  local: vec3f,
  normal: vec3f,
  uv: vec2f,
  color: vec4f,
  // These three are as in a Facet.
  finish: vec3f,
  picture: u32,
  maps: vec4u,
}

fn facetOf(quad: Quad) -> u32 {
  return materials[quad.id].firstFacet + quad.cellBits;
}

fn facetCorner(quad: Quad, vertex: u32) -> Corner {
  let facet = facetOf(quad);
  let position = facets[facet].positions[vertex & 3u];
  let normal = facets[facet].normals[vertex & 3u];
  return Corner(quad.cell + position.xyz, normal.xyz, vec2f(position.w, normal.w), facets[facet].colors[vertex & 3u], facets[facet].finish, facets[facet].picture, facets[facet].maps);
}

// Brings a corner of a cell's top down to the fluid's surface.
fn lowered(quad: Quad, whole: Corner) -> Corner {
  let heights = vec4f(((vec4u(quad.cellBits) >> vec4u(0u, 6u, 12u, 18u)) & vec4u(63u)) + 1u) / SLOPE_STEPS;
  let within = whole.local - quad.cell;
  let alongX = mix(heights.xy, heights.zw, within.z);
  let alongZ = mix(heights.xz, heights.yw, within.x);
  var corner = whole;
  corner.local.y = quad.cell.y + within.y * mix(alongX.x, alongX.y, within.x);
  corner.uv = boxCoordinates(corner.local, whole.normal);
  corner.normal = select(whole.normal, vec3f(alongX.x - alongX.y, 1.0, alongZ.x - alongZ.y), quad.face == 3u);
  return corner;
}

fn cornerOf(quad: Quad, vertex: u32) -> Corner {
  if isFacet(quad.flags) {
    return facetCorner(quad, vertex);
  }
  let along = quadCorner(quad, vertex);
  let id = quad.id;
  let corner = Corner(
    quadPoint(quad, along * quad.size),
    faceNormal(quad.face),
    textureCoordinates(quad, along),
    materials[id].color,
    vec3f(materials[id].glow, materials[id].roughness, materials[id].metal),
    pictureOn(id, quad.face),
    materials[id].maps[quad.face]);
  if isSlope(quad.flags) {
    return lowered(quad, corner);
  }
  return corner;
}

// The low and the high corner of the box around a facet, from the mesh's origin.
fn facetBounds(quad: Quad) -> mat2x3f {
  let positions = facets[facetOf(quad)].positions;
  let low = min(min(positions[0], positions[1]), min(positions[2], positions[3]));
  let high = max(max(positions[0], positions[1]), max(positions[2], positions[3]));
  return mat2x3f(quad.cell + low.xyz, quad.cell + high.xyz);
}
