// From quads to textured surface points, ready for lighting.

struct Material {
  color: vec4f,
  // By axis: where each face's picture lies.
  negativeFaces: vec3i,
  glow: f32,
  positiveFaces: vec3i,
}

// Merged quads meet in T-junctions, so opaque ones grow to close the cracks.
override CLOSES_CRACKS = false;
// A little more than the coarsest rasterisers move an edge when they snap its ends.
const CRACK_PIXELS = 0.07;
// Keeps a sharp corner from growing a spike.
const LEAST_CORNER_SINE = 0.03;

@group(1) @binding(2) var<storage, read> materials: array<Material>;
@group(1) @binding(3) var pictures: texture_2d_array<f32>;
@group(1) @binding(4) var pictureSampler: sampler;
// A few words for each quad, which the lighting mode fills.
@group(1) @binding(5) var<storage, read> quadLight: array<u32>;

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
  @location(9) @interpolate(flat) picture: u32,
  // Whatever the lighting mode's `vertexLight` gave.
  @location(8) @interpolate(perspective, centroid) light: vec4f,
}

// Pictures stand upright and unmirrored on the sides.
fn textureCoordinates(local: vec3f, face: u32) -> vec2f {
  let normal = faceNormal(face);
  return select(vec2f(local.x * normal.z - local.z * normal.x, -local.y), local.xz * vec2f(1.0, normal.y), normal.y != 0.0);
}

// Moves a corner across the line of sight, so that both its edges move outward by the same width on the screen.
// Growth within the quad's plane would shrink to nothing at a grazing angle.
fn crackGrowth(quad: Quad, corner: vec2f, fromEye: vec3f) -> vec3f {
  let away = max(length(fromEye), 1e-6);
  let sight = fromEye / away;
  let u = normalize(quad.u - sight * dot(quad.u, sight) + 1e-9);
  let v = normalize(quad.v - sight * dot(quad.v, sight) + 1e-9);
  let outward = corner * 2.0 - 1.0;
  return (u * outward.x + v * outward.y) * (CRACK_PIXELS * away / view.pixelsPerUnit / max(length(cross(u, v)), LEAST_CORNER_SINE));
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> BlockPoint {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  let local = quadPoint(quad, corner * quad.size);
  var position = vec3f(quad.meshOrigin - view.origin) + local;
  if CLOSES_CRACKS {
    position += crackGrowth(quad, corner, position - view.eye);
  }

  let ahead = quadLightPlane(quad);
  let onAxis = faceNormal(quad.face) != vec3f();
  let material = materials[quad.id];
  return BlockPoint(
    view.toClip * vec4f(position, 1.0),
    local,
    textureCoordinates(local, quad.face),
    quad.meshOrigin,
    select(quad.corner + 0.001, vec3f(ahead), onAxis),
    select(quadPoint(quad, quad.size) - 0.001, vec3f(ahead), onAxis),
    material.color,
    material.glow,
    quad.flags,
    u32(dot(select(material.negativeFaces, material.positiveFaces, (quad.face & 1u) == 1u), vec3i(onAxis))),
    vertexLight(quad, vertex, corner));
}

struct Surface {
  // Relative to the view's origin.
  position: vec3f,
  normal: vec3f,
  // Premultiplied by alpha, as is `glow`.
  albedo: vec3f,
  alpha: f32,
  glow: vec3f,
}

// Keeps texels square when magnified, and blends only the pixel on each seam. `place` holds half the x and y of the
// picture's tile, its page and its last mip, a byte each. The tile holds it 2×2 times, and the middle is read.
fn samplePicture(uv: vec2f, place: u32) -> vec4f {
  let tile = (vec4u(place) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
  let side = f32(1u << tile.w);
  let dx = dpdxCoarse(uv) * side;
  let dy = dpdyCoarse(uv) * side;
  let texel = (fract(uv + 0.5) + 0.5) * side;
  let seam = floor(texel + 0.5);
  let sharp = seam + clamp((texel - seam) / clamp(abs(dx) + abs(dy), vec2f(1e-4), vec2f(1.0)), vec2f(-0.5), vec2f(0.5));
  let mip = min(0.5 * log2(max(max(dot(dx, dx), dot(dy, dy)), 1.0)), f32(tile.w));
  return textureSampleLevel(pictures, pictureSampler, (vec2f(2u * tile.xy) + sharp) / vec2f(textureDimensions(pictures)), tile.z, mip);
}

fn surfaceOf(point: BlockPoint) -> Surface {
  let texel = samplePicture(point.uv, point.picture);
  let albedo = texel.rgb * point.color.rgb * point.color.a;
  // Only an emitter's bright texels glow, so a lantern keeps its dark frame.
  let glowing = smoothstep(0.2, 0.7, max(texel.r, max(texel.g, texel.b)));
  return Surface(
    vec3f(point.meshOrigin - view.origin) + point.local,
    faceNormal((point.bits >> 16u) & 7u),
    albedo,
    texel.a * point.color.a,
    albedo * point.glow * glowing);
}
