// Draws the sky on its dome.

struct SkyLook {
  // The dome's centre, from the view's origin or, if it follows, from the eye.
  centre: vec3i,
  followsEye: u32,
  centreFraction: vec3f,
  exposure: f32,
  flash: vec3f,
  cloudSteps: u32,
  flashDirection: vec3f,
  starAngle: f32,
  pole: vec3f,
  moonDisc: f32,
  cloudDriftKm: vec2f,
  inset: f32,
}

// Both are drawn larger than life, or they would be a few pixels.
const SUN_RADIUS = 0.012;
const MOON_RADIUS = 0.021;

@group(1) @binding(0) var<uniform> scene: SkyScene;
@group(1) @binding(1) var<uniform> look: SkyLook;
@group(1) @binding(2) var<uniform> sky: SkyLight;
@group(1) @binding(3) var linear: sampler;
@group(1) @binding(4) var repeating: sampler;
@group(1) @binding(5) var transmittance: texture_2d<f32>;
@group(1) @binding(6) var skyView: texture_2d_array<f32>;
@group(1) @binding(7) var noise: texture_3d<f32>;
@group(1) @binding(8) var<storage, read> domePoints: array<vec3f>;

@vertex
fn placeDome(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  let centre = select(vec3f(look.centre - view.origin) + look.centreFraction - view.eye, vec3f(), look.followsEye == 1u);
  let fromEye = centre + domePoints[vertex];
  // As a direction, with the farthest depth there is, the dome cannot cross the far plane whatever its size.
  let clip = view.toClip * vec4f(fromEye, 0.0);
  // A hair inside it, which also puts the near plane in front of the eye: clipping at w = 0 goes wrong.
  let hair = look.inset * length(fromEye);
  return vec4f(clip.xy, select(clip.w - hair, hair, view.nearDepth == 1.0), clip.w);
}

// Taken from the pixel, not from the mesh, whose huge clipped triangles some adapters interpolate badly.
fn directionAt(pixel: vec2f) -> vec3f {
  let rows = transpose(view.toClip);
  let screen = (pixel / view.size - 0.5) * vec2f(2.0, -2.0);
  let along = cross(rows[0].xyz - screen.x * rows[3].xyz, rows[1].xyz - screen.y * rows[3].xyz);
  return normalize(select(along, -along, dot(along, rows[3].xyz) < 0.0));
}

fn discCoverage(direction: vec3f, centre: vec3f, radius: f32) -> f32 {
  return saturate((radius - distance(direction, centre)) * view.pixelsPerUnit + 0.5);
}

// A ball lit from the sun's direction, which gives it its phase.
fn moonSurface(direction: vec3f) -> vec3f {
  let across = (direction - scene.moon) / MOON_RADIUS;
  let normal = across - scene.moon * sqrt(saturate(1.0 - dot(across, across)));
  let seas = smoothstep(0.3, 0.62, textureSampleLevel(noise, repeating, normal * 0.22, 0.0).r);
  return vec3f(0.95, 0.95, 0.9) * (0.55 + 0.45 * seas) * (smoothstep(-0.03, 0.22, dot(normal, scene.sun)) + 0.004);
}

// One star in some cells of a grid that the unit sphere cuts.
fn stars(direction: vec3f) -> vec3f {
  const CELLS = 70.0;
  let turned = mix(look.pole * dot(look.pole, direction), direction, cos(look.starAngle)) + cross(look.pole, direction) * sin(look.starAngle);
  let cell = vec3u(vec3i(floor(turned * CELLS)) + 128);
  let key = hash(cell.x | (cell.y << 8u) | (cell.z << 16u));
  let random = unpack4x8unorm(key);
  let star = normalize(vec3f(cell) - 128.0 + 0.25 + 0.5 * random.xyz);
  let sharpness = min(view.pixelsPerUnit, 900.0);
  let offset = distance(turned, star) * sharpness;
  let rank = hashToUnit(hash(key));
  let brightness = select(0.0, 0.004 / (rank * 3.0 + 0.012), rank < 0.22) * min(sharpness * sharpness / 250000.0, 1.5);
  return mix(vec3f(0.7, 0.82, 1.0), vec3f(1.0, 0.85, 0.68), random.w) * brightness * exp(-1.6 * offset * offset);
}

fn beyondTheAir(direction: vec3f) -> vec3f {
  let moon = discCoverage(direction, scene.moon, MOON_RADIUS) * look.moonDisc;
  let sun = min(scene.sunIlluminance * 20.0, vec3f(400.0)) * discCoverage(direction, scene.sun, SUN_RADIUS);
  return mix(stars(direction) * scene.night * scene.night, moonSurface(direction) * 0.55, moon) + sun;
}

@fragment
fn shadeSky(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  let direction = directionAt(pixel.xy);
  let far = beyondTheAir(direction) * lightReaching(transmittance, linear, scene.altitudeKm, max(direction.y, 0.0)) * smoothstep(0.0, 0.012, direction.y);
  let flashOnAir = look.flash * 0.03 * (1.6 + dot(direction, look.flashDirection));
  let air = mix(clearSky(skyView, linear, scene, direction) + far, sky.cloudAmbient, sky.overcast * sky.overcast) + flashOnAir;
  let clouds = marchClouds(direction);
  // Below the horizon, the haze thins out over the ground.
  let ground = mix(sky.below, skyHorizon(sky, direction), 0.3) + flashOnAir;
  let color = mix(clouds.rgb + air * clouds.a, ground, 1.0 - exp(min(direction.y, 0.0) * 5.0));
  return vec4f(encodeForTarget(color * look.exposure, pixel.xy), 1.0);
}
