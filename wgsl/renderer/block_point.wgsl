// From quads to the points on them that are shaded.

import package::core::hash::{hashPair, hashToUnit};
import package::gpu::eye_plane::offEyePlane;
import package::gpu::view::{pixelWidth, Sight, sightTo, view};
import package::renderer::corners::{cornerOf, facetBounds, facetOf};
import package::renderer::environment::environment;
import package::renderer::palette::{facets, materials};
import package::renderer::quads::{boxCoordinates, faceNormal, isFacet, isSlope, loadQuad, Quad, QUAD_CROSSED, QUAD_CUT, QUAD_FACET, quadCorner, quadLightPlane, quadPoint};
import package::renderer::shading::finish::tracesWetGround;

// Merged quads meet in T-junctions, so they grow to close the cracks. Not where they are blended, since they then overlap.
override CLOSES_CRACKS = 0u;
const ON_FRONTS = 1u;
const ON_BACKS = 2u;
const ON_BOTH_SIDES = 3u;
// For cut-outs.
override THINS_OUT = false;
// Which quads a pipeline draws: all, the glass that does not bend, that which does, or the solid ones that may mirror.
override PICKS = 0u;
const PICKS_WINDOWS = 1u;
const PICKS_LENSES = 2u;
const PICKS_MIRRORS = 3u;
// A little more than the coarsest rasterisers move an edge when they snap its ends.
const CRACK_PIXELS = 0.07;
// Keeps a sharp corner from growing a spike.
const LEAST_CORNER_SINE = 0.03;
const LEAST_FACING = 0.05;
// A plant's top leans this far for a wind of a block a second, and no farther than the most.
const LEAN_PER_WIND = 0.07;
const MOST_LEAN = 0.3;
// Gusts roll over a meadow: their waves in 64 blocks along x and z, and their swings a second.
const GUST_WAVES = vec2f(5.0, 3.0);
const GUST_HERTZ = 0.375;
// Keeps a point on a quad's edge in the quad's own cell.
const QUAD_INSET = 0.001;

// Where a pixel is wider than this many blocks, nothing can be made out through a cut-out's holes. Its far side is then
// left out, and its near side stands for both.
const ONE_SIDED_PIXEL = 0.15;
const STANDS_FOR_BOTH_SIDES = 1u << 31u;

const ID_BITS = 0xffffu;

struct BlockPoint {
  @builtin(position) @invariant pixel: vec4f,
  // From the mesh's origin.
  @location(0) local: vec3f,
  @location(1) uv: vec2f,
  @location(2) @interpolate(flat) meshOrigin: vec3i,
  // The box in which to read light: in front of the quad, and no wider. A multisampled pixel is shaded at its centre,
  // which may lie off the quad and behind a wall.
  @location(3) @interpolate(flat) low: vec3f,
  @location(4) @interpolate(flat) high: vec3f,
  @location(5) color: vec4f,
  // Glow, roughness and metal.
  @location(6) @interpolate(flat) finish: vec3f,
  // The block's id, and the quad's face and flags.
  @location(7) @interpolate(flat) bits: u32,
  @location(8) @interpolate(flat) picture: u32,
  @location(9) @interpolate(flat) quad: u32,
  // Where the quad lies along its normal, from the view's origin.
  @location(10) @interpolate(flat) plane: f32,
  // Of a facet or a slope.
  @location(11) normal: vec3f,
  // As in a Material.
  @location(12) @interpolate(flat) maps: vec4u,
  @location(13) @interpolate(flat) tint: u32,
}

// Moves a corner across the line of sight, so that both its edges move outward by the same width on the screen.
// Growth within the quad's plane would shrink to nothing at a grazing angle.
fn crackGrowth(quad: Quad, corner: vec2f, sight: Sight, showsBack: bool) -> vec3f {
  let u = normalize(quad.u - sight.direction * dot(quad.u, sight.direction) + 1e-9);
  let v = normalize(quad.v - sight.direction * dot(quad.v, sight.direction) + 1e-9);
  let outward = corner * 2.0 - 1.0;
  let across = (u * outward.x + v * outward.y) * (CRACK_PIXELS * pixelWidth(sight) / max(length(cross(u, v)), LEAST_CORNER_SINE));
  // Then along that line, back into the plane, or a floor would come up through a rug.
  let normal = faceNormal(quad.face) * select(1.0, -1.0, showsBack);
  return across + sight.direction * dot(across, normal) / max(-dot(sight.direction, normal), LEAST_FACING);
}

// Where the wind has moved the top of a plant.
fn windLean(cell: vec3i) -> vec3f {
  let own = hashToUnit(hashPair(bitcast<u32>(cell.x), bitcast<u32>(cell.z)));
  let phase = fract(dot(vec2f(cell.xz & vec2i(63)), GUST_WAVES) / 64.0 - environment.time * GUST_HERTZ + 0.25 * own);
  let gust = 0.4 + 0.6 * sin(radians(360.0) * (phase - 0.5));
  let lean = environment.wind * gust * min(LEAN_PER_WIND, MOST_LEAN / max(length(environment.wind), 1e-6));
  return vec3f(lean.x, 0.0, lean.y);
}

fn isPicked(point: BlockPoint) -> bool {
  if PICKS == PICKS_MIRRORS {
    let isWetGround = tracesWetGround() && !THINS_OUT && (point.normal.y > 0.0 || isFacet(point.bits));
    return materials[idOf(point)].mirrors == 1u || isWetGround;
  }
  let bends = materials[idOf(point)].ior > 1.0 && (point.bits & (QUAD_FACET | QUAD_CUT)) == 0u;
  return PICKS == 0u || bends == (PICKS == PICKS_LENSES);
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> BlockPoint {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  let placed = cornerOf(quad, vertex);
  let ahead = vec3f(quadLightPlane(quad));
  let onAxis = faceNormal(quad.face) != vec3f();
  var point = BlockPoint(
    vec4f(),
    placed.local,
    placed.uv,
    quad.meshOrigin,
    select(quad.corner + QUAD_INSET, ahead, onAxis),
    select(quadPoint(quad, quad.size) - QUAD_INSET, ahead, onAxis),
    placed.color,
    placed.finish,
    (quad.flags & ~ID_BITS) | quad.id,
    placed.picture,
    vertex >> 2u,
    dot(vec3f(quad.meshOrigin - view.origin) + quad.corner, faceNormal(quad.face)),
    placed.normal,
    placed.maps,
    materials[quad.id].tint);
  if isFacet(quad.flags) {
    let bounds = facetBounds(quad);
    point.low = bounds[0];
    point.high = bounds[1];
    point.bits |= facets[facetOf(quad)].flags;
  }
  var position = vec3f(quad.meshOrigin - view.origin) + point.local;
  if (quad.flags & QUAD_CROSSED) != 0u {
    // A plant is lit like the ground that it stands on, as one face that points up.
    let cell = floor(quadPoint(quad, 0.5 * quad.size));
    point.low = cell + QUAD_INSET;
    point.high = cell + 1.0 - QUAD_INSET;
    point.bits = (point.bits & ~(7u << 16u)) | (3u << 16u);
    position += windLean(quad.meshOrigin + vec3i(cell)) * materials[quad.id].sway * (point.local.y - cell.y);
  }
  let showsBack = (CLOSES_CRACKS & ON_BACKS) != 0u && dot(sightTo(position).direction, point.normal) > 0.0;
  if (CLOSES_CRACKS & ON_FRONTS) != 0u || showsBack {
    position += crackGrowth(quad, corner, sightTo(position), showsBack);
  }
  if THINS_OUT && (quad.flags & QUAD_CROSSED) == 0u {
    let sight = sightTo(vec3f(quad.meshOrigin - view.origin) + quad.corner);
    let isFar = pixelWidth(sight) > ONE_SIDED_PIXEL;
    point.bits |= select(0u, STANDS_FOR_BOTH_SIDES, isFar);
    position = select(position, vec3f(), isFar && dot(sight.direction, faceNormal(quad.face)) > 0.0);
  }
  position = select(vec3f(), position, isPicked(point));
  point.pixel = offEyePlane(view.toClip * vec4f(position, 1.0), view.isParallel);
  return point;
}

fn idOf(point: BlockPoint) -> u32 {
  return point.bits & ID_BITS;
}

fn faceOf(point: BlockPoint) -> u32 {
  return (point.bits >> 16u) & 7u;
}

// A normal of no length counts as pointing up. A level one stays exactly level, as water tells its sides by that.
fn normalOf(point: BlockPoint) -> vec3f {
  if isFacet(point.bits) || isSlope(point.bits) {
    return normalize(select(point.normal, vec3f(0.0, 1.0, 0.0), dot(point.normal, point.normal) < 1e-24));
  }
  return faceNormal(faceOf(point));
}

// Where the pixel's ray meets an upright quad's plane. What is interpolated is off by the growth that closes cracks, and differs
// between the quad's two triangles.
fn exactPoint(rough: BlockPoint) -> BlockPoint {
  let normal = faceNormal(faceOf(rough));
  let plane = vec4f(normal, -rough.plane);
  // Two homogeneous points of the ray, and the blend of them that lies in the plane.
  let across = (rough.pixel.xy / view.size - 0.5) * vec2f(2.0, -2.0);
  let far = environment.fromClip * vec4f(across, 0.0, 1.0);
  let near = environment.fromClip[2];
  let met = far * dot(plane, near) - near * dot(plane, far);
  let position = select(met.xyz / met.w, rough.plane * normal, normal != vec3f());
  // Parallel rays start too far off. A pixel's centre may lie past a plane's horizon.
  let isMet = view.isParallel == 0u && dot(plane, near) * met.w > 0.0 && !isFacet(rough.bits) && !isSlope(rough.bits);
  var point = rough;
  point.local = select(rough.local, position - vec3f(rough.meshOrigin - view.origin), isMet);
  point.uv = select(rough.uv, boxCoordinates(point.local, normal), isMet);
  return point;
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

// From the view's origin, on the pixel's ray.
fn seenAt(point: BlockPoint) -> vec3f {
  return vec3f(point.meshOrigin - view.origin) + point.local;
}

// From the view's origin. It is held on the quad, like `inFrontOf`.
fn positionOf(point: BlockPoint) -> vec3f {
  let isOwn = (faceNormal(faceOf(point)) != vec3f()) & vec3(!isFacet(point.bits));
  return vec3f(point.meshOrigin - view.origin) + select(inFrontOf(point), point.local, isOwn);
}
