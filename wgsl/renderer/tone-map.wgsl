// From linear HDR to the screen.

struct ToneMapping {
  exposure: f32,
}

// False where the target does the sRGB encoding itself, or holds floats.
override ENCODES_SRGB = true;

@group(0) @binding(0) var<uniform> toneMapping: ToneMapping;
@group(0) @binding(1) var scene: texture_2d<f32>;

// Leaves darker colours alone and scales brighter ones as a whole, which keeps their hue. What is far too bright to
// show turns white, as it does on film.
fn compress(color: vec3f) -> vec3f {
  const KNEE = 0.5;
  let peak = max(max(color.r, color.g), max(color.b, KNEE));
  let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
  let lost = peak - shown;
  return mix(color * (shown / peak), vec3f(shown), lost / (lost + 5.0));
}

@fragment
fn toneMap(point: ScreenPoint) -> @location(0) vec4f {
  let color = compress(textureLoad(scene, vec2u(point.pixel.xy), 0).rgb * toneMapping.exposure);
  if ENCODES_SRGB {
    return vec4f(linearToSrgb(color) + dither(point.pixel.xy), 1.0);
  }
  return vec4f(color, 1.0);
}
