// The shadow of a patch of the sun, by percentage-closer soft shadows (Fernando 2005). Each sample of a still stands for
// one patch, so that a few samples give a smooth penumbra and not a few copies of a hard shadow.

import package::gpu::view::view;
import package::shadows::shadow_map::{ShadowFrame, ShadowPoint};

// From 0 in shadow to 1 in the light, for a map with parallel rays. Lengths are in the map's widths, as `uv` is.
fn penumbraTap(map: texture_depth_2d_array, comparing: sampler_comparison, frame: ShadowFrame, point: ShadowPoint, position: vec3f, normal: vec3f) -> f32 {
  const TAPS = 8u;
  // A shadow that is thrown farther than this share of the map's width, and than this many blocks, gets no softer.
  const THROW_SHARE = 0.4;
  const THROW_BLOCKS = 32.0;
  // In texels. It hides their steps where a shadow meets its caster.
  const LEAST_BLUR = 1.0;
  // The cosine below which a surface counts as no steeper to the light.
  const STEEPEST = 0.02;
  // Turns by the golden angle.
  const GOLDEN_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

  let side = f32(textureDimensions(map).x);
  // Always TAPS, but no constant. Unrolled, the loops would add twice as much code to every general pipeline.
  let taps = min(TAPS, textureDimensions(map).x);
  let width = frame.texelSize * side;
  let longestThrow = max(THROW_SHARE, THROW_BLOCKS / width);
  let rows = transpose(frame.toClip);
  let nearnessPerWidth = length(rows[2].xyz) * width;
  // How the surface rises towards the light along u and v. Taps follow it, or it would shade itself.
  let facing = dot(normalize(rows[2].xyz), normal);
  let leaning = vec2f(-dot(normalize(rows[0].xyz), normal), dot(normalize(rows[1].xyz), normal));
  let slope = leaning * sign(facing) / max(abs(facing), STEEPEST) * nearnessPerWidth;

  // Jimenez's interleaved gradient noise turns the taps pixel by pixel, or a wide patch would show each as a streak.
  let clip = view.toClip * vec4f(position, 1.0);
  let pixel = floor((0.5 + 0.5 * clip.xy / max(clip.w, 1e-6)) * view.size);
  let turn = frame.patchTurn + radians(360.0) * fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
  var direction = vec2f(cos(turn), sin(turn));
  var throwSum = 0.0;
  var blockers = 0.0;
  for (var tap = 0u; tap < taps; tap++) {
    // The search is denser in the middle, for thin casters and short throws.
    let offset = direction * (frame.patchRadius * longestThrow * f32(tap) / f32(TAPS - 1u));
    let texel = clamp((point.uv + offset) * side, vec2f(), vec2f(side - 1.0));
    let above = textureLoad(map, vec2u(texel), frame.layer, 0) - point.nearness;
    if above > max(dot(slope, offset), 0.0) {
      throwSum += min(above / nearnessPerWidth, longestThrow);
      blockers += 1.0;
    }
    direction = GOLDEN_TURN * direction;
  }

  let blur = max(frame.patchRadius * throwSum / max(blockers, 1.0), LEAST_BLUR / side);
  var lit = 0.0;
  for (var tap = 0u; tap < taps; tap++) {
    // Vogel's spiral.
    let offset = direction * (blur * sqrt((f32(tap) + 0.5) / f32(TAPS)));
    lit += textureSampleCompareLevel(map, comparing, point.uv + offset, frame.layer, point.nearness + max(dot(slope, offset), 0.0));
    direction = GOLDEN_TURN * direction;
  }
  return lit / f32(TAPS);
}
