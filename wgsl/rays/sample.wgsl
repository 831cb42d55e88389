// Reads a RayLight's atlas.

// The atlas coordinates of a point on a quad. `along` is measured in cells along the quad's u and v, from the corner
// of the first cell that it touches. Sample with linear filtering.
fn rayAtlasCoordinates(atlas: texture_2d<f32>, place: u32, texelsPerBlock: f32, along: vec2f) -> vec2f {
  let inPatch = select(along, along.yx, (place & (1u << 28u)) != 0u) * texelsPerBlock + 1.0;
  return (vec2f(vec2u(place & 0x3fffu, (place >> 14u) & 0x3fffu)) + inPatch) / vec2f(textureDimensions(atlas));
}
