// The kernels that fill the atmosphere's tables, and the one that sums the sky into its light.

import package::core::color::luminance;
import package::sky::atmosphere::{altitudeAfterKm, Atmosphere, distanceToGroundKm, distanceToTopKm, GROUND_KM, horizonSquared, lightReaching, mediumAt, miePhase, PI, rayleighPhase, tableCoordinates, TOP_KM};
import package::sky::light::SkyLight;
import package::sky::scene::{clearSky, CLOUD_BASE_KM, SkyScene};

const TRANSMITTANCE_STEPS = 40u;
const BOUNCE_STEPS = 20u;
const BOUNCE_RINGS = 12u;
const BOUNCE_SECTORS = 4u;
const VIEW_STEPS = 28u;
// Of the ground nearby, which lights things from below.
const NEAR_ALBEDO = 0.25;
const MOON_LEADS_BELOW = -0.02;

@group(0) @binding(0) var<uniform> air: Atmosphere;
@group(0) @binding(1) var<uniform> scene: SkyScene;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var transmittance: texture_2d<f32>;
@group(0) @binding(4) var multipleScattering: texture_2d<f32>;
@group(0) @binding(5) var skyView: texture_2d_array<f32>;
@group(0) @binding(6) var tableOut: texture_storage_2d<rgba16float, write>;
@group(0) @binding(7) var skyViewOut: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(8) var<storage, read_write> skyLight: SkyLight;

// Multiple scattering is stored this much larger, or twilight would vanish in half floats.
const SCATTERING_SCALE = 4096.0;

@compute @workgroup_size(8, 8)
fn tabulateTransmittance(@builtin(global_invocation_id) texel: vec3u) {
  let unit = vec2f(texel.xy) / vec2f(textureDimensions(tableOut) - 1u);
  let horizon = unit.y * sqrt(horizonSquared(TOP_KM));
  let altitudeKm = horizon * horizon / (sqrt(horizon * horizon + GROUND_KM * GROUND_KM) + GROUND_KM);
  let lengthKm = max(mix(TOP_KM - altitudeKm, horizon + sqrt(horizonSquared(TOP_KM)), unit.x), 1e-3);
  let rise = (horizonSquared(TOP_KM) - horizon * horizon - lengthKm * lengthKm) / (2.0 * (GROUND_KM + altitudeKm) * lengthKm);
  var depth = vec3f();
  for (var step = 0u; step < TRANSMITTANCE_STEPS; step++) {
    let stride = strideOf(step, TRANSMITTANCE_STEPS) * lengthKm;
    depth += mediumAt(air, altitudeAfterKm(altitudeKm, clamp(rise, -1.0, 1.0), stride.x)).extinction * stride.y;
  }
  textureStore(tableOut, texel.xy, vec4f(exp(-depth), 1.0));
}

// The middle and the length of a step, as fractions of the ray. Steps grow, since the air thins.
fn strideOf(step: u32, steps: u32) -> vec2f {
  let ends = (f32(step) + vec2f(0.0, 1.0)) / f32(steps);
  return vec2f(0.5 * dot(ends, ends), ends.y * ends.y - ends.x * ends.x);
}

struct Ray {
  altitudeKm: f32,
  rise: f32,
  lightRise: f32,
  // The cosine of the angle between the ray and the light.
  towardsLight: f32,
}

// x: the altitude of a point along a ray. y: the light's rise there.
fn pointOn(ray: Ray, distanceKm: f32) -> vec2f {
  let altitudeKm = altitudeAfterKm(ray.altitudeKm, ray.rise, distanceKm);
  return vec2f(altitudeKm, ((GROUND_KM + ray.altitudeKm) * ray.lightRise + distanceKm * ray.towardsLight) / (GROUND_KM + altitudeKm));
}

// The length of air that a step amounts to, given that it dims its own light. The series avoids 0 / 0 in thin air.
fn effectiveLength(extinction: vec3f, lengthKm: f32) -> vec3f {
  let depth = extinction * lengthKm;
  return lengthKm * select((1.0 - exp(-depth)) / max(depth, vec3f(1e-6)), 1.0 - 0.5 * depth, depth < vec3f(0.01));
}

// Across: the light's rise, with more texels near the horizon. Up: the root of the altitude.
fn scatteringUnit(point: vec2f) -> vec2f {
  return vec2f(0.5 + 0.5 * sign(point.y) * sqrt(abs(point.y)), sqrt(point.x / TOP_KM));
}

// Light scattered twice arrives from all round. Each further bounce returns the same share, so all sum as a series.
@compute @workgroup_size(8, 8)
fn tabulateMultipleScattering(@builtin(global_invocation_id) texel: vec3u) {
  let unit = vec2f(texel.xy) / vec2f(textureDimensions(tableOut) - 1u);
  let altitudeKm = clamp(unit.y * unit.y * TOP_KM, 0.01, TOP_KM - 0.01);
  let lightRise = (2.0 * unit.x - 1.0) * abs(2.0 * unit.x - 1.0);
  var arriving = vec3f();
  var returned = vec3f();
  for (var index = 0u; index < BOUNCE_RINGS * BOUNCE_SECTORS; index++) {
    // Rings crowd towards the horizon, where the air is longest.
    let ring = (2.0 * f32(index / BOUNCE_SECTORS) + 1.0) / f32(BOUNCE_RINGS) - 1.0;
    let rise = ring * abs(ring);
    let weight = 2.0 * abs(ring) / f32(BOUNCE_RINGS * BOUNCE_SECTORS);
    let around = cos(PI * (f32(index % BOUNCE_SECTORS) + 0.5) / f32(BOUNCE_SECTORS));
    let ray = Ray(altitudeKm, rise, lightRise, rise * lightRise + around * sqrt(saturate((1.0 - rise * rise) * (1.0 - lightRise * lightRise))));
    let groundKm = distanceToGroundKm(altitudeKm, rise);
    let lengthKm = select(distanceToTopKm(altitudeKm, rise), groundKm, groundKm >= 0.0);
    var through = vec3f(weight);
    for (var step = 0u; step < BOUNCE_STEPS; step++) {
      let stride = strideOf(step, BOUNCE_STEPS) * lengthKm;
      let point = pointOn(ray, stride.x);
      let medium = mediumAt(air, point.x);
      let scattered = through * (medium.rayleigh + medium.mie) * effectiveLength(medium.extinction, stride.y);
      arriving += scattered * lightReaching(transmittance, linear, point.x, point.y) / (4.0 * PI);
      returned += scattered;
      through *= exp(-medium.extinction * stride.y);
    }
    let groundRise = pointOn(ray, lengthKm).y;
    let bounced = through * lightReaching(transmittance, linear, 0.0, groundRise) * saturate(groundRise) * air.groundAlbedo / PI;
    arriving += select(vec3f(), bounced, groundKm >= 0.0);
  }
  textureStore(tableOut, texel.xy, vec4f(SCATTERING_SCALE * arriving / max(1.0 - returned, vec3f(0.05)), 1.0));
}

@compute @workgroup_size(8, 8)
fn tabulateSkyView(@builtin(global_invocation_id) texel: vec3u) {
  let unit = vec2f(texel.xy) / vec2f(textureDimensions(skyViewOut) - 1u);
  let lightRise = select(scene.sun.y, scene.moon.y, texel.z == 1u);
  // A polynomial for the sine of the elevation, since WGSL's own may be off by more than the lowest rows are apart.
  let elevation = 0.5 * PI * unit.y * unit.y;
  let squared = elevation * elevation;
  let rise = min(elevation * (1.0 - squared / 6.0 * (1.0 - squared / 20.0 * (1.0 - squared / 42.0 * (1.0 - squared / 72.0)))), 1.0);
  let around = 1.0 - 2.0 * unit.x * unit.x;
  let ray = Ray(scene.altitudeKm, rise, lightRise, rise * lightRise + around * sqrt(saturate((1.0 - rise * rise) * (1.0 - lightRise * lightRise))));
  let phases = vec2f(rayleighPhase(ray.towardsLight), miePhase(air.mieAnisotropy, ray.towardsLight));
  let lengthKm = distanceToTopKm(ray.altitudeKm, rise);
  var radiance = vec3f();
  var through = vec3f(1.0);
  for (var step = 0u; step < VIEW_STEPS; step++) {
    let stride = strideOf(step, VIEW_STEPS) * lengthKm;
    let point = pointOn(ray, stride.x);
    let medium = mediumAt(air, point.x);
    let uv = tableCoordinates(scatteringUnit(point), textureDimensions(multipleScattering));
    let source = (medium.rayleigh * phases.x + medium.mie * phases.y) * lightReaching(transmittance, linear, point.x, point.y)
      + (medium.rayleigh + medium.mie) * textureSampleLevel(multipleScattering, linear, uv, 0.0).rgb / SCATTERING_SCALE;
    radiance += through * source * effectiveLength(medium.extinction, stride.y);
    through *= exp(-medium.extinction * stride.y);
  }
  let illuminance = select(scene.sunIlluminance, scene.moonIlluminance, texel.z == 1u);
  textureStore(skyViewOut, texel.xy, texel.z, vec4f(radiance * illuminance, 1.0));
}

// The clear sky is looked at in this many directions over the dome, and then in three towards each side of the horizon.
const DOME_LOOKS = 36u;
const SKY_LOOKS = DOME_LOOKS + 12u;

var<workgroup> skyLooks: array<vec3f, SKY_LOOKS>;

fn skyLookDirection(index: u32) -> vec3f {
  if index < DOME_LOOKS {
    // Directions spread evenly over a disc and lifted onto the dome are weighted by their cosine.
    let disc = (vec2f(vec2u(index % 6u, index / 6u)) - 2.5) / 3.0;
    let flat = disc * sqrt(1.0 - 0.5 * disc.yx * disc.yx);
    return vec3f(flat.x, sqrt(1.0 - dot(flat, flat)), flat.y);
  }
  let side = (index - DOME_LOOKS) / 3u;
  let ahead = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), side >= 2u) * (2.0 * f32(side & 1u) - 1.0);
  let turned = ahead + 0.5 * (f32(index % 3u) - 1.0) * ahead.yx;
  return normalize(vec3f(turned.x, 0.07, turned.y));
}

// Towards -x, +x, -z or +z.
fn horizonTowards(side: u32) -> vec3f {
  let first = DOME_LOOKS + 3u * side;
  return (skyLooks[first] + skyLooks[first + 1u] + skyLooks[first + 2u]) / 3.0;
}

struct KeyLight {
  direction: vec3f,
  color: vec3f,
}

// The moon fades in once the sun has sunk below `handOver`, where it no longer lights that altitude.
fn keyLight(handOver: f32, altitudeKm: f32) -> KeyLight {
  let moonLeads = scene.sun.y < handOver;
  let direction = select(scene.sun, scene.moon, moonLeads);
  let illuminance = select(scene.sunIlluminance, scene.moonIlluminance * saturate((handOver - scene.sun.y) * 12.0), moonLeads);
  return KeyLight(direction, illuminance * lightReaching(transmittance, linear, altitudeKm, direction.y) / PI);
}

@compute @workgroup_size(SKY_LOOKS)
fn gatherSkyLight(@builtin(local_invocation_index) lane: u32) {
  skyLooks[lane] = clearSky(skyView, linear, scene, skyLookDirection(lane));
  workgroupBarrier();
  if lane > 0u {
    return;
  }
  var clear = vec3f();
  for (var index = 0u; index < DOME_LOOKS; index++) {
    clear += skyLooks[index] / f32(DOME_LOOKS);
  }

  let key = keyLight(MOON_LEADS_BELOW, scene.altitudeKm);
  let cloudKey = keyLight(-0.05, 3.0 * CLOUD_BASE_KM);

  let overcast = smoothstep(0.45, 0.92, scene.cloudCover);
  let onClouds = clear + cloudKey.color * (0.03 + 0.5 * saturate(cloudKey.direction.y));
  let grey = luminance(onClouds) * vec3f(0.86, 1.0, 1.26);
  let cloudAmbient = mix(onClouds, grey, 0.3 + 0.45 * overcast) * mix(0.8, 0.16 + 0.45 * scene.night, scene.cloudDarkness);
  let shaded = key.color * (1.0 - overcast) * (1.0 - 0.3 * scene.cloudCover);
  let above = mix(clear, cloudAmbient, max(overcast, 0.6 * scene.cloudCover));
  skyLight = SkyLight(
    key.direction,
    overcast,
    shaded,
    above,
    NEAR_ALBEDO * (above + shaded * saturate(key.direction.y)),
    mix(horizonTowards(0u), cloudAmbient, overcast),
    mix(horizonTowards(1u), cloudAmbient, overcast),
    mix(horizonTowards(2u), cloudAmbient, overcast),
    mix(horizonTowards(3u), cloudAmbient, overcast),
    cloudKey.direction,
    cloudKey.color,
    cloudAmbient);
}
