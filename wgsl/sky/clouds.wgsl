// A layer of cloud, marched through tiling noise.

import package::sky::look::{look, noise, repeating, scene, sky};
import package::sky::scene::CLOUD_BASE_KM;

override FINE_CLOUDS = true;

const CLOUD_DEPTH_KM = 0.8;
// The layer bends like this small planet's, which brings it down to the horizon within sight.
const CLOUD_CURVE_KM = 900.0;
// The noise repeats after this far, at every scale.
const CLOUD_TILE_KM = 36.0;
const CLOUD_EXTINCTION_PER_KM = 16.0;
// For the bulk, the lumps and the wisps: how often the noise repeats in a tile, and the longest step that still follows it.
const CLOUD_REPEATS = vec3f(4.0, 19.0, 61.0);
const CLOUD_LONGEST_STEPS_KM = vec3f(0.2, 0.045, 0.014);

fn distanceToLayerKm(rise: f32, heightKm: f32) -> f32 {
  let along = CLOUD_CURVE_KM * rise;
  return 2.0 * CLOUD_CURVE_KM * heightKm / (sqrt(along * along + 2.0 * CLOUD_CURVE_KM * heightKm) + along);
}

fn cloudNoise(pointKm: vec3f, repeats: f32) -> f32 {
  return textureSampleLevel(noise, repeating, pointKm * (repeats / CLOUD_TILE_KM), 0.0).r;
}

// How far the large shapes reach past the threshold of cloud: negative in clear air. y is the height in the layer.
fn cloudBulk(pointKm: vec3f) -> f32 {
  let height = pointKm.y / CLOUD_DEPTH_KM;
  let underside = 1.0 - saturate(height / mix(0.1, 0.7, sky.overcast));
  let profile = underside * mix(0.16, 0.62, sky.overcast) + 0.3 * height * height;
  return cloudNoise(pointKm, CLOUD_REPEATS.x) - mix(0.8, 0.09, scene.cloudCover) - profile;
}

fn henyeyGreenstein(g: f32, cosine: f32) -> f32 {
  let base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (base * sqrt(base));
}

// The mean of saturate(x) as x runs evenly from a to b.
fn meanFirmness(a: f32, b: f32) -> f32 {
  let ends = vec2f(min(a, b), max(a, b) + 1e-3);
  let held = saturate(ends);
  let areas = 0.5 * held * held + max(ends - 1.0, vec2f());
  return (areas.y - areas.x) / (ends.y - ends.x);
}

// The light of the clouds in a direction, and in alpha the share of the sky behind that still shows. Jittered steps
// would show as a pattern and even ones as slices. So the density is integrated between steps, and noise that is too
// fine for them is drawn out along the line of sight, which the eye cannot see.
fn marchClouds(direction: vec3f, pixelsPerRadian: f32) -> vec4f {
  let rise = max(direction.y, 0.0);
  let nearKm = distanceToLayerKm(rise, CLOUD_BASE_KM);
  let spanKm = distanceToLayerKm(rise, CLOUD_BASE_KM + CLOUD_DEPTH_KM) - nearKm;
  // Under a closed layer nothing is seen of its top, so the steps go to its underside.
  let stride = mix(1.0, 0.75, sky.overcast) / f32(max(look.cloudSteps, 1u));
  let towardsKey = dot(direction, sky.cloudKeyDirection);
  let phase = 0.62 + 0.22 * henyeyGreenstein(0.62, towardsKey);
  let keyLight = sky.cloudKey * phase * (1.0 - 0.93 * sky.overcast) * (1.0 - 0.6 * scene.cloudDarkness);
  let flashKm = look.flashDirection.xz * distanceToLayerKm(max(look.flashDirection.y, 0.0), CLOUD_BASE_KM + 0.3);

  // Few steps cannot resolve a hard edge.
  let sharpness = min(3.0 + 0.2 * f32(look.cloudSteps), 11.0);
  let stepKm = vec3f(direction.x * spanKm, CLOUD_DEPTH_KM, direction.z * spanKm) * stride;
  let follows = min(CLOUD_LONGEST_STEPS_KM / length(stepKm), vec3f(1.0));
  let baseKm = vec3f(direction.x * nearKm - look.cloudDriftKm.x, 0.0, direction.z * nearKm - look.cloudDriftKm.y);
  // Far off, what is finer than a pixel would sparkle.
  let pixelKm = nearKm / (pixelsPerRadian * (rise + 0.05));
  let shows = 1.0 - smoothstep(0.6 * CLOUD_LONGEST_STEPS_KM, 3.0 * CLOUD_LONGEST_STEPS_KM, vec3f(pixelKm));

  var light = vec3f();
  var through = 1.0;
  var firmnessBefore = -1.0;
  var shineBefore = vec3f();
  for (var step = 0u; step < look.cloudSteps && through > 0.01; step++) {
    let steps = f32(step) + 0.5;
    let height = steps * stride;
    let pointKm = baseKm + stepKm * steps * vec3f(follows.x, 1.0, follows.x);
    let bulk = cloudBulk(pointKm);
    var detail = shows.y * (cloudNoise(baseKm + stepKm * steps * follows.y, CLOUD_REPEATS.y) - 0.5);
    if FINE_CLOUDS {
      detail += 0.45 * shows.z * (cloudNoise(baseKm + stepKm * steps * follows.z, CLOUD_REPEATS.z) - 0.5);
    }
    let firmness = (bulk + 0.33 * detail) * sharpness;
    let mean = meanFirmness(firmnessBefore, firmness);
    let density = mean * mean;
    let inTheWay = max(cloudBulk(pointKm + sky.cloudKeyDirection * 0.2) + 0.22 * detail + 0.03, 0.0) + 0.5 * max(bulk, 0.0);
    // Lumps that hang lowest have the most cloud above them.
    let openness = max(mix(0.62 + 0.8 * height, 0.26 + 2.4 * height * height + 0.7 * height, sky.overcast) - 0.4 * detail, 0.08);
    let fromFlash = direction.xz * (nearKm + spanKm * height) - flashKm;
    let flash = look.flash * openness * (0.035 + 1.5 * openness / (1.0 + 3.5 * dot(fromFlash, fromFlash)));
    let isCeiling = step + 1u == look.cloudSteps;
    let absorbed = max(1.0 - exp(-density * CLOUD_EXTINCTION_PER_KM * min(spanKm, 3.0) * stride), f32(isCeiling) * sky.overcast * sky.overcast);
    let shine = keyLight * exp(-9.0 * inTheWay) + sky.cloudAmbient * openness + flash;
    // Where along the step the cloud that is seen lies: nearer, the firmer it is.
    let seenAt = select(1.0 - 0.5 * mean * (1.0 + absorbed), 1.0, step == 0u);
    light += through * absorbed * mix(shineBefore, shine, seenAt);
    firmnessBefore = firmness;
    shineBefore = shine;
    through *= 1.0 - absorbed;
  }
  // Far clouds sink into the haze.
  let clarity = exp(-nearKm * 0.035) * smoothstep(0.0, 0.05, direction.y) * shows.x;
  return vec4f(light * clarity, mix(1.0, through, clarity));
}
