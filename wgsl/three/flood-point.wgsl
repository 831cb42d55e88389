fn fulgurFloodAtPoint(light: texture_3d<u32>, origin: vec3i, size: vec3i, wrap: vec3i, position: vec3f, normal: vec3f) -> vec4f {
  // A step off the surface keeps one that lies on a cell's border on its own side.
  return floodBrightness(floodSample(light, GridWindow(origin, size, wrap), vec3i(), position + 0.02 * normal));
}
