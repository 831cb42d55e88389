import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{fillTerm, Flash, flashTerm, keyTerm, shade, skyTerm};
import package::sky::light::SkyLight;

fn fulgurSkyOnSurface(row: texture_2d<f32>, position: vec3f, normal: vec3f, flashTop: vec3f, flashFoot: vec3f, flash: vec3f, keyShare: f32) -> vec3f {
  // The row is a copy of the SkyLight buffer.
  var sky: SkyLight;
  sky.keyDirection = textureLoad(row, vec2(0, 0), 0).xyz;
  sky.key = textureLoad(row, vec2(1, 0), 0).rgb;
  sky.above = textureLoad(row, vec2(2, 0), 0).rgb;
  sky.below = textureLoad(row, vec2(3, 0), 0).rgb;
  sky.west = textureLoad(row, vec2(4, 0), 0).rgb;
  sky.east = textureLoad(row, vec2(5, 0), 0).rgb;
  sky.north = textureLoad(row, vec2(6, 0), 0).rgb;
  sky.south = textureLoad(row, vec2(7, 0), 0).rgb;
  let white = mattSurface(position, normal, vec3f(1.0));
  var light = skyTerm(white, sky, 1.0) + fillTerm(white, sky, 1.0) + keyTerm(white, sky, vec3f(keyShare));
  if any(flash > vec3f()) {
    light += flashTerm(white, Flash(flashTop, flashFoot, flash), 1.0, 1.0);
  }
  return shade(white, light).rgb;
}
