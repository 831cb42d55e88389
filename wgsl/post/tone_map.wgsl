// From linear HDR to the screen.

import package::core::color::encodeForTarget;
import package::gpu::fullscreen::{coverScreen, ScreenPoint};

struct ToneMapping {
  exposure: f32,
  bloom: f32,
  // 1 to keep the scene's alpha, and 0 for an opaque picture.
  keepsAlpha: f32,
}

@group(0) @binding(0) var<uniform> toneMapping: ToneMapping;
@group(0) @binding(1) var<uniform> meteredExposure: f32;
@group(0) @binding(2) var scene: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;
@group(0) @binding(4) var linear: sampler;

// Colours pass unchanged up to here, and then bend towards 1.
const KNEE = 0.5;
// A slight toe, so that shadows keep their depth under the bloom's veil: a gain, less a dip that halves at this value.
const TOE_GAIN = 1.12;
const TOE_DIP = 0.5;
const TOE_WIDTH = 0.08;
// A colour is half bleached when it is this far over what can be shown.
const BLEACH_EXCESS = 8.0;
const MAX_HALF_FLOAT = 65504.0;

// Scales colours as a whole, which keeps their hue. What is far too bright to show turns white, as it does on film. The
// white is mixed into the colour's root, which is about what the eye sees: in linear light, orange would turn pink.
fn compress(exposed: vec3f) -> vec3f {
  let color = exposed * (TOE_GAIN - TOE_DIP / (1.0 + max(max(exposed.r, exposed.g), exposed.b) / TOE_WIDTH));
  let peak = max(max(color.r, color.g), max(color.b, KNEE));
  let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  let lost = peak - shown;
  let bleach = lost * lost / (lost * lost + BLEACH_EXCESS * BLEACH_EXCESS);
  let root = mix(sqrt(color / peak), vec3f(1.0), bleach);
  return root * root * shown;
}

@fragment
fn toneMap(point: ScreenPoint) -> @location(0) vec4f {
  let sharp = min(textureLoad(scene, vec2u(point.uv * vec2f(textureDimensions(scene))), 0), vec4f(MAX_HALF_FLOAT));
  let alpha = mix(1.0, saturate(sharp.a), toneMapping.keepsAlpha);
  let color = mix(sharp.rgb / max(alpha, 1e-4), textureSampleLevel(bloom, linear, point.uv, 0.0).rgb, toneMapping.bloom);
  return vec4f(encodeForTarget(compress(max(color, vec3f()) * toneMapping.exposure * meteredExposure), point.pixel.xy), 1.0) * alpha;
}
