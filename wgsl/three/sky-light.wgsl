fn fulgurSkyOnSurface(row: texture_2d<f32>, normal: vec3f) -> vec3f {
  // The row is a copy of the SkyLight buffer.
  var sky: SkyLight;
  sky.above = textureLoad(row, vec2(2, 0), 0).rgb;
  sky.below = textureLoad(row, vec2(3, 0), 0).rgb;
  sky.west = textureLoad(row, vec2(4, 0), 0).rgb;
  sky.east = textureLoad(row, vec2(5, 0), 0).rgb;
  sky.north = textureLoad(row, vec2(6, 0), 0).rgb;
  sky.south = textureLoad(row, vec2(7, 0), 0).rgb;
  let key = textureLoad(row, vec2(1, 0), 0).rgb * saturate(dot(normal, textureLoad(row, vec2(0, 0), 0).xyz));
  // The factor stands in for the light that neighbouring surfaces pass on.
  return 1.7 * skyAmbient(sky, normal) + key;
}
