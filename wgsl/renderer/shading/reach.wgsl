// What reaches a point through the world. This is all that a lighting mode decides.

import package::bounce::sample::BounceSample;
import package::flood::sample::{floodBrightness, floodOcclusion, FloodSample};

struct Reach {
  // From 0 to 1: whether the sky reaches it at all.
  isOpen: f32,
  // From 0 to 1 for the share of the open sky's light, occlusion included.
  sky: f32,
  // 1 at level 15.
  lamps: vec3f,
  // The share of moving lights and of ambient light that corners leave. 0 where no lamp counts.
  movingShare: f32,
  // 1 to make up for light that bounces. 0 where the flood only stands in for bounced light, which has no such gain in the open.
  fill: f32,
  // As far as it is known, it replaces the light of `sky` and `lamps`.
  bounced: BounceSample,
}

// From this level of the sky's light on, a place is as open to sun and haze as any.
const OPEN_SKY_LEVEL = 5.0;
// The sky levels between which a side of the bounds opens to the sky. Shade under trees still counts as open.
const OPENS_TO_AIR = vec2f(7.0, 11.0);

fn opennessAt(skyLevel: f32) -> f32 {
  return smoothstep(0.0, OPEN_SKY_LEVEL, skyLevel);
}

fn reachOfLevels(levels: vec4f) -> Reach {
  let brightness = floodBrightness(levels);
  return Reach(opennessAt(levels.x), brightness.x, brightness.yzw, 1.0, 1.0, BounceSample());
}

fn reachOfFace(face: FloodSample) -> Reach {
  let reach = reachOfLevels(face.levels);
  let occlusion = floodOcclusion(face.openness);
  return Reach(reach.isOpen, reach.sky * occlusion, reach.lamps * occlusion, occlusion, 1.0, BounceSample());
}
