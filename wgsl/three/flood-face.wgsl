fn fulgurFloodOnFace(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  let inFront = position + 0.02 * normal;
  let axis = select(select(2u, 1u, abs(normal.y) > 0.7), 0u, abs(normal.x) > 0.7);
  let face = floodSampleFace(light, GridWindow(origin, size, wrap), vec3i(floor(inFront)), fract(inFront), axis);
  return floodBrightness(face.levels) * floodOcclusion(face.openness);
}
