// From quads to the points on them that are shaded.

import package::gpu::view::{pixelWidth, Sight, sightTo, view};
import package::renderer::palette::materials;
import package::renderer::quads::{faceNormal, loadQuad, Quad, quadCorner, quadLightPlane, quadPoint};

// Merged quads meet in T-junctions, so opaque ones grow to close the cracks.
override CLOSES_CRACKS = false;
// A little more than the coarsest rasterisers move an edge when they snap its ends.
const CRACK_PIXELS = 0.07;
// Keeps a sharp corner from growing a spike.
const LEAST_CORNER_SINE = 0.03;
// Keeps a point on a quad's edge in the quad's own cell.
const QUAD_INSET = 0.001;

struct BlockPoint {
  @builtin(position) pixel: vec4f,
  // From the mesh's origin.
  @location(0) local: vec3f,
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) meshOrigin: vec3i,
  // The box in which to read light: in front of the quad, and no wider. A multisampled pixel is shaded at its centre,
  // which may lie off the quad and behind a wall.
  @location(3) @interpolate(flat) low: vec3f,
  @location(4) @interpolate(flat) high: vec3f,
  @location(5) @interpolate(flat) color: vec4f,
  @location(6) @interpolate(flat) glow: f32,
  // The quad's face and flags.
  @location(7) @interpolate(flat) bits: u32,
  @location(8) @interpolate(flat) picture: u32,
  @location(9) @interpolate(flat) quad: u32,
}

// Pictures stand upright and unmirrored on the sides.
fn textureCoordinates(local: vec3f, face: u32) -> vec2f {
  let normal = faceNormal(face);
  return select(vec2f(local.x * normal.z - local.z * normal.x, -local.y), local.xz * vec2f(1.0, normal.y), normal.y != 0.0);
}

// Moves a corner across the line of sight, so that both its edges move outward by the same width on the screen.
// Growth within the quad's plane would shrink to nothing at a grazing angle.
fn crackGrowth(quad: Quad, corner: vec2f, sight: Sight) -> vec3f {
  let u = normalize(quad.u - sight.direction * dot(quad.u, sight.direction) + 1e-9);
  let v = normalize(quad.v - sight.direction * dot(quad.v, sight.direction) + 1e-9);
  let outward = corner * 2.0 - 1.0;
  return (u * outward.x + v * outward.y) * (CRACK_PIXELS * pixelWidth(sight) / max(length(cross(u, v)), LEAST_CORNER_SINE));
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> BlockPoint {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  let local = quadPoint(quad, corner * quad.size);
  var position = vec3f(quad.meshOrigin - view.origin) + local;
  if CLOSES_CRACKS {
    position += crackGrowth(quad, corner, sightTo(position));
  }

  let ahead = quadLightPlane(quad);
  let onAxis = faceNormal(quad.face) != vec3f();
  let material = materials[quad.id];
  return BlockPoint(
    view.toClip * vec4f(position, 1.0),
    local,
    textureCoordinates(local, quad.face),
    quad.meshOrigin,
    select(quad.corner + QUAD_INSET, vec3f(ahead), onAxis),
    select(quadPoint(quad, quad.size) - QUAD_INSET, vec3f(ahead), onAxis),
    material.color,
    material.glow,
    quad.flags,
    u32(dot(select(material.negativeFaces, material.positiveFaces, (quad.face & 1u) == 1u), vec3i(onAxis))),
    vertex >> 2u);
}

fn faceOf(point: BlockPoint) -> u32 {
  return (point.bits >> 16u) & 7u;
}

// Where the point takes its light, from the mesh's origin.
fn inFrontOf(point: BlockPoint) -> vec3f {
  return clamp(point.local, point.low, point.high);
}

fn cellInFrontOf(point: BlockPoint) -> vec3i {
  return point.meshOrigin + vec3i(floor(inFrontOf(point)));
}

// The parts of a vector along the u and v of the point's quad.
fn alongQuad(point: BlockPoint, vector: vec3f) -> vec2f {
  let axis = faceOf(point) >> 1u;
  return select(select(vector.xy, vector.zx, axis == 1u), vector.yz, axis == 0u);
}
