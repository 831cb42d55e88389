// Lights a block surface.

struct Lighting {
  skyLight: vec3f,
  lampLight: f32,
  sunLight: vec3f,
  minimumLight: f32,
  sunDirection: vec3f,
}

const GLOW = 2.5;

@group(2) @binding(0) var<uniform> lighting: Lighting;
@group(2) @binding(1) var<uniform> lightWindow: GridWindow;
@group(2) @binding(2) var light: texture_3d<u32>;

fn floodAt(point: BlockPoint) -> FloodSample {
  let inFront = clamp(point.local, point.low, point.high);
  let flood = floodSampleFace(light, lightWindow, point.meshOrigin + vec3i(floor(inFront)), fract(inFront), (point.bits >> 17u) & 3u);
  let isCut = (point.bits & QUAD_CUT) != 0u;
  return FloodSample(select(flood.levels, vec4f(13.0, 0.0, 0.0, 0.0), isCut), select(flood.openness, 1.0, isCut));
}

@fragment
fn shadeBlock(point: BlockPoint) -> @location(0) vec4f {
  let surface = surfaceOf(point);
  let flood = floodAt(point);
  let brightness = floodBrightness(flood.levels);
  let occlusion = mix(0.12, 1.0, flood.openness * (0.5 + 0.5 * flood.openness));
  let sky = lighting.skyLight * (0.7 + 0.3 * surface.normal.y)
    + lighting.sunLight * saturate(dot(surface.normal, lighting.sunDirection)) * brightness.x;
  let incoming = (sky * brightness.x + lighting.lampLight * brightness.yzw + lighting.minimumLight) * occlusion;
  return vec4f(surface.albedo * incoming + surface.glow * GLOW * lighting.lampLight, surface.alpha);
}

// The levels as they are stored, cell by cell: lamps in their colours, the sky in grey.
@fragment
fn showLevels(point: BlockPoint) -> @location(0) vec4f {
  let inFront = clamp(point.local, point.low, point.high);
  let levels = vec4f(floodLevels(floodTexel(light, lightWindow, point.meshOrigin + vec3i(floor(inFront))))) / 15.0;
  let shown = max(levels.yzw, vec3f(0.55 * levels.x));
  let edge = abs(fract(inFront) - 0.5);
  let line = smoothstep(0.44, 0.5, max(edge.x, max(edge.y, edge.z)));
  return vec4f(mix(shown * shown, vec3f(0.02), 0.5 * line), 1.0) * point.color.a;
}
