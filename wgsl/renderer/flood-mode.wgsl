// The flood, sampled for each pixel.

fn floodAt(point: BlockPoint) -> FloodSample {
  let inFront = clamp(point.local, point.low, point.high);
  let flood = floodSampleFace(light, lightWindow, point.meshOrigin + vec3i(floor(inFront)), fract(inFront), (point.bits >> 17u) & 3u);
  let isCut = (point.bits & QUAD_CUT) != 0u;
  return FloodSample(select(flood.levels, vec4f(14.0, 0.0, 0.0, 0.0), isCut), select(flood.openness, 1.0, isCut));
}

fn blockLight(point: BlockPoint) -> BlockLight {
  return fromFlood(floodAt(point));
}
