// A layer of cloud, marched through tiling noise.

override FINE_CLOUDS = true;

const CLOUD_DEPTH_KM = 0.8;
// The layer bends like this small planet's, which brings it down to the horizon within sight.
const CLOUD_CURVE_KM = 900.0;
// The noise repeats after this far, at every scale.
const CLOUD_TILE_KM = 36.0;
const CLOUD_EXTINCTION_PER_KM = 16.0;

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
  return cloudNoise(pointKm, 4.0) - mix(0.85, 0.16, scene.cloudCover) - profile;
}

fn henyeyGreenstein(g: f32, cosine: f32) -> f32 {
  let base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (base * sqrt(base));
}

// The light of the clouds in a direction, and in alpha the share of the sky behind that still shows.
fn marchClouds(direction: vec3f, jitter: f32) -> vec4f {
  let rise = max(direction.y, 0.0);
  let nearKm = distanceToLayerKm(rise, CLOUD_BASE_KM);
  let spanKm = distanceToLayerKm(rise, CLOUD_BASE_KM + CLOUD_DEPTH_KM) - nearKm;
  // Under a closed layer nothing is seen of its top, so the steps go to its underside.
  let stride = mix(1.0, 0.75, sky.overcast) / f32(max(look.cloudSteps, 1u));
  let towardsKey = dot(direction, sky.cloudKeyDirection);
  let phase = 0.62 + 0.22 * henyeyGreenstein(0.62, towardsKey);
  let keyLight = sky.cloudKey * phase * (1.0 - 0.93 * sky.overcast) * (1.0 - 0.6 * scene.cloudDarkness);
  let flashKm = look.flashDirection.xz * distanceToLayerKm(max(look.flashDirection.y, 0.0), CLOUD_BASE_KM + 0.3);

  // Few steps cannot resolve a hard edge, and would show their jitter in it.
  let sharpness = min(3.0 + 0.2 * f32(look.cloudSteps), 11.0);

  var light = vec3f();
  var through = 1.0;
  for (var step = 0u; step < look.cloudSteps && through > 0.01; step++) {
    let height = (f32(step) + mix(0.5, jitter, select(0.45, 0.8, FINE_CLOUDS))) * stride;
    let overKm = direction.xz * (nearKm + spanKm * height);
    let pointKm = vec3f(overKm.x - look.cloudDriftKm.x, height * CLOUD_DEPTH_KM, overKm.y - look.cloudDriftKm.y);
    let bulk = cloudBulk(pointKm);
    var detail = cloudNoise(pointKm, 19.0) - 0.5;
    if FINE_CLOUDS {
      detail += 0.45 * (cloudNoise(pointKm, 61.0) - 0.5);
    }
    let firmness = saturate((bulk + 0.33 * detail) * sharpness);
    let density = firmness * select(firmness, 1.0, FINE_CLOUDS);
    let inTheWay = max(cloudBulk(pointKm + sky.cloudKeyDirection * 0.2) + 0.22 * detail + 0.03, 0.0) + 0.5 * max(bulk, 0.0);
    // Lumps that hang lowest have the most cloud above them.
    let openness = max(mix(0.62 + 0.8 * height, 0.26 + 2.4 * height * height + 0.7 * height, sky.overcast) - 0.4 * detail, 0.08);
    let fromFlash = overKm - flashKm;
    let flash = look.flash * openness * (0.035 + 1.5 * openness / (1.0 + 3.5 * dot(fromFlash, fromFlash)));
    let isCeiling = step + 1u == look.cloudSteps;
    let absorbed = max(1.0 - exp(-density * CLOUD_EXTINCTION_PER_KM * min(spanKm, 3.0) * stride), f32(isCeiling) * sky.overcast * sky.overcast);
    light += through * absorbed * (keyLight * exp(-9.0 * inTheWay) + sky.cloudAmbient * openness + flash);
    through *= 1.0 - absorbed;
  }
  // Far clouds sink into the haze.
  let clarity = exp(-nearKm * 0.035) * smoothstep(0.0, 0.05, direction.y);
  return vec4f(light * clarity, mix(1.0, through, clarity));
}
