// From linear HDR to the screen.

struct ToneMapping {
  exposure: f32,
  bloom: f32,
}

@group(0) @binding(0) var<uniform> toneMapping: ToneMapping;
@group(0) @binding(1) var<uniform> meteredExposure: f32;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;
@group(0) @binding(4) var linear: sampler;

// Scales colours as a whole, which keeps their hue. What is far too bright to
// show turns white, as it does on film.
fn compress(exposed: vec3f) -> vec3f {
  const KNEE = 0.5;
  // A slight toe, so that shadows keep their depth under the bloom's veil.
  let color = exposed * (1.12 - 0.04 / (max(max(exposed.r, exposed.g), exposed.b) + 0.08));
  let peak = max(max(color.r, color.g), max(color.b, KNEE));
  let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  let lost = peak - shown;
  return mix(color * (shown / peak), vec3f(shown), lost * lost / (lost * lost + 36.0));
}

@fragment
fn toneMap(point: ScreenPoint) -> @location(0) vec4f {
  let sharp = min(textureLoad(scene, vec2u(point.pixel.xy), 0).rgb, vec3f(65504.0));
  let color = mix(sharp, textureSampleLevel(bloom, linear, point.uv, 0.0).rgb, toneMapping.bloom);
  return vec4f(encodeForTarget(compress(color * toneMapping.exposure * meteredExposure), point.pixel.xy), 1.0);
}
