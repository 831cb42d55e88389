// From quads to textured surface points, ready for lighting.

struct Material {
  color: vec4f,
  // By axis: the texture layers of the negative face and, above it, of the positive one.
  layers: vec3i,
  glow: f32,
}

// Merged quads meet in T-junctions, so opaque ones grow by this many pixels to close the cracks.
override CRACK_PIXELS = 0.0;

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
  // The texture layer, and above it the quad's face and flags.
  @location(7) @interpolate(flat) bits: u32,
  // Whatever the lighting mode's `vertexLight` gave.
  @location(8) @interpolate(perspective, centroid) light: vec4f,
}

// Pictures stand upright and unmirrored on the sides.
fn textureCoordinates(local: vec3f, face: u32) -> vec2f {
  let normal = faceNormal(face);
  return select(vec2f(local.x * normal.z - local.z * normal.x, -local.y), local.xz * vec2f(1.0, normal.y), normal.y != 0.0);
}

@vertex
fn placeQuad(@builtin(vertex_index) vertex: u32) -> BlockPoint {
  let quad = loadQuad(vertex >> 2u);
  let corner = quadCorner(quad, vertex);
  let offset = vec3f(quad.meshOrigin - view.origin);
  let pixelSize = distance(offset + quadPoint(quad, corner * quad.size), view.eye) / view.pixelsPerUnit;
  let local = quadPoint(quad, corner * quad.size + (corner * 2.0 - 1.0) * pixelSize * CRACK_PIXELS);

  let ahead = quadLightPlane(quad);
  let onAxis = faceNormal(quad.face) != vec3f();
  let material = materials[quad.id];
  let layers = u32(dot(material.layers, vec3i(onAxis)));
  return BlockPoint(
    view.toClip * vec4f(offset + local, 1.0),
    local,
    textureCoordinates(local, quad.face),
    quad.meshOrigin,
    select(quad.corner + 0.001, vec3f(ahead), onAxis),
    select(quadPoint(quad, quad.size) - 0.001, vec3f(ahead), onAxis),
    material.color,
    material.glow,
    (quad.flags & 0xffff0000u) | ((layers >> ((quad.face & 1u) * 16u)) & 0xffffu),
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

// Keeps texels square when magnified, and blends only the pixel on each seam.
fn samplePixelArt(uv: vec2f, layer: u32) -> vec4f {
  let side = vec2f(textureDimensions(pictures));
  let dx = dpdx(uv);
  let dy = dpdy(uv);
  let seam = floor(uv * side + 0.5);
  let footprint = clamp((abs(dx) + abs(dy)) * side, vec2f(1e-4), vec2f(1.0));
  let sharp = (seam + clamp((uv * side - seam) / footprint, vec2f(-0.5), vec2f(0.5))) / side;
  return textureSampleGrad(pictures, pictureSampler, sharp, layer, dx, dy);
}

fn surfaceOf(point: BlockPoint) -> Surface {
  let texel = samplePixelArt(point.uv, point.bits & 0xffffu);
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
