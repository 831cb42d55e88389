// src/engines/mesh-glsl.ts has the same in GLSL.

import package::engines::ground::groundSkyLevel;
import package::engines::meshes::{axisOf, floodWindowOf, STEP_OFF};
import package::flood::sample::{floodBrightness, floodOcclusion, floodSample, floodSampleFace};

// Linear brightness: the sky's, and then the lamps'.
fn fulgurFloodOnMesh(light: texture_3d<u32>, ground: texture_2d<u32>, place: mat4x4f, flood: mat4x4f, position: vec3f, normal: vec3f, isBlocks: bool) -> vec4f {
  let window = floodWindowOf(flood);
  let inFront = position + STEP_OFF * normal;
  let cell = vec3i(floor(inFront));
  // A sample in the window's last layer would blend in the open sky that lies past it.
  if any(cell <= window.origin) || any(cell >= window.origin + window.size - 1) {
    return floodBrightness(vec4f(groundSkyLevel(ground, place, cell), vec3f()));
  }
  if !isBlocks {
    return floodBrightness(floodSample(light, window, vec3i(), inFront));
  }
  let found = floodSampleFace(light, window, cell, fract(inFront), axisOf(normal));
  return floodBrightness(found.levels) * floodOcclusion(found.openness);
}
