// The air, and the layout of its tables, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
// Technique" (2020). Lengths are in kilometres. Formulas use altitude, never the difference of two radii, which f32
// cannot resolve near the ground.

struct Atmosphere {
  rayleighScattering: vec3f,
  mieAnisotropy: f32,
  mieScattering: vec3f,
  groundAlbedo: f32,
  mieExtinction: vec3f,
  ozoneAbsorption: vec3f,
}

const PI = 3.14159265;
const GROUND_KM = 6360.0;
const TOP_KM = 100.0;
const RAYLEIGH_HEIGHT_KM = 8.0;
const MIE_HEIGHT_KM = 1.2;

struct Medium {
  rayleigh: vec3f,
  mie: vec3f,
  extinction: vec3f,
}

fn mediumAt(air: Atmosphere, altitudeKm: f32) -> Medium {
  let rayleigh = air.rayleighScattering * exp(-altitudeKm / RAYLEIGH_HEIGHT_KM);
  let aerosols = exp(-altitudeKm / MIE_HEIGHT_KM);
  let ozone = max(0.0, 1.0 - abs(altitudeKm - 25.0) / 15.0);
  return Medium(rayleigh, air.mieScattering * aerosols, rayleigh + air.mieExtinction * aerosols + air.ozoneAbsorption * ozone);
}

fn rayleighPhase(cosine: f32) -> f32 {
  return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Cornette and Shanks's phase function.
fn miePhase(g: f32, cosine: f32) -> f32 {
  let base = 1.0 + g * g - 2.0 * g * cosine;
  return 3.0 / (8.0 * PI) * (1.0 - g * g) * (1.0 + cosine * cosine) / ((2.0 + g * g) * base * sqrt(base));
}

// The square of the distance to the horizon.
fn horizonSquared(altitudeKm: f32) -> f32 {
  return altitudeKm * (2.0 * GROUND_KM + altitudeKm);
}

// Here and below, `rise` is the cosine of a ray's angle to the zenith.
fn distanceToTopKm(altitudeKm: f32, rise: f32) -> f32 {
  let along = (GROUND_KM + altitudeKm) * rise;
  return sqrt(max(along * along + horizonSquared(TOP_KM) - horizonSquared(altitudeKm), 0.0)) - along;
}

// Negative if the ray misses the ground.
fn distanceToGroundKm(altitudeKm: f32, rise: f32) -> f32 {
  let along = (GROUND_KM + altitudeKm) * rise;
  let discriminant = along * along - horizonSquared(altitudeKm);
  let hits = rise < 0.0 && discriminant >= 0.0;
  return select(-1.0, horizonSquared(altitudeKm) / max(sqrt(max(discriminant, 0.0)) - along, 1e-9), hits);
}

fn altitudeAfterKm(altitudeKm: f32, rise: f32, distanceKm: f32) -> f32 {
  let squared = max(horizonSquared(altitudeKm) + distanceKm * (distanceKm + 2.0 * (GROUND_KM + altitudeKm) * rise), 0.0);
  return squared / (sqrt(squared + GROUND_KM * GROUND_KM) + GROUND_KM);
}

// Tables put 0 and 1 on the centres of their outermost texels.
fn tableCoordinates(unit: vec2f, size: vec2u) -> vec2f {
  return (saturate(unit) * (vec2f(size) - 1.0) + 0.5) / vec2f(size);
}

// Bruneton's mapping, which spends its texels near the horizon.
fn transmittanceUnit(altitudeKm: f32, rise: f32) -> vec2f {
  let horizon = sqrt(horizonSquared(altitudeKm));
  let shortest = TOP_KM - altitudeKm;
  let longest = horizon + sqrt(horizonSquared(TOP_KM));
  return vec2f((distanceToTopKm(altitudeKm, rise) - shortest) / (longest - shortest), horizon / sqrt(horizonSquared(TOP_KM)));
}

// The share of a light in space that reaches a point, the planet's shadow included.
fn lightReaching(table: texture_2d<f32>, linear: sampler, altitudeKm: f32, rise: f32) -> vec3f {
  let horizonRise = -sqrt(horizonSquared(altitudeKm)) / (GROUND_KM + altitudeKm);
  let uv = tableCoordinates(transmittanceUnit(altitudeKm, rise), textureDimensions(table));
  return textureSampleLevel(table, linear, uv, 0.0).rgb * smoothstep(-0.01, 0.01, rise - horizonRise);
}

// The sky-view table has a layer per light. Across it runs the sine of half the azimuth from that light, and up it
// the root of the elevation.
fn skyViewUnit(direction: vec3f, light: vec3f) -> vec2f {
  let cosine = dot(direction.xz, light.xz) * inverseSqrt(max(dot(direction.xz, direction.xz) * dot(light.xz, light.xz), 1e-12));
  return sqrt(saturate(vec2f(0.5 - 0.5 * cosine, asin(saturate(direction.y)) / (0.5 * PI))));
}
