// Lights a block surface. `vertexLight` and `blockLight` come from the file of the lighting mode.

override IS_TRANSLUCENT = false;
// Soft edges for the sun's shadow, and a shadow for strikes.
override FINE_SHADOWS = true;

struct BlockLight {
  // From 0 to 15.
  skyLevel: f32,
  // From 0 to 1 for the share of the open sky's light, occlusion included.
  sky: f32,
  lamps: vec3f,
  // Shown whatever the surface's colour.
  marker: vec3f,
}

// An emitter's own brightness, relative to the light that it gives.
const GLOW = 1.7;

fn fromFlood(flood: FloodSample) -> BlockLight {
  let brightness = floodBrightness(flood.levels) * floodOcclusion(flood.openness);
  return BlockLight(flood.levels.x, brightness.x, brightness.yzw, vec3f());
}

fn floodAt(point: BlockPoint) -> FloodSample {
  let inFront = clamp(point.local, point.low, point.high);
  let flood = floodSampleFace(light, lightWindow, point.meshOrigin + vec3i(floor(inFront)), fract(inFront), (point.bits >> 17u) & 3u);
  let isCut = (point.bits & QUAD_CUT) != 0u;
  return FloodSample(select(flood.levels, CUT_LEVELS, isCut), select(flood.openness, 1.0, isCut));
}

fn keyVisibility(surface: Surface) -> f32 {
  let point = shadowPoint(keyFrame, view.origin, surface.position, surface.normal);
  if !FINE_SHADOWS {
    return shadowTap(keyShadows, comparing, keyFrame, point, vec2f());
  }
  return 0.25 * (shadowTap(keyShadows, comparing, keyFrame, point, vec2f(0.65, 0.25))
    + shadowTap(keyShadows, comparing, keyFrame, point, vec2f(-0.25, 0.65))
    + shadowTap(keyShadows, comparing, keyFrame, point, vec2f(-0.65, -0.25))
    + shadowTap(keyShadows, comparing, keyFrame, point, vec2f(0.25, -0.65)));
}

struct Beam {
  direction: vec3f,
  color: vec3f,
}

// The channel as one light: at the point nearest the surface, but well above it, as most of the channel is.
fn flashBeam(surface: Surface) -> Beam {
  let channel = environment.flashTop - environment.flashFoot;
  let away = distance(surface.position, environment.flashFoot);
  let toLight = environment.flashFoot + channel * saturate((2.0 + 0.7 * away) / (length(channel) + 1e-3)) - surface.position;
  var color = environment.flash * 60.0 / (length(toLight) + 25.0);
  if FINE_SHADOWS {
    color *= shadowTap(flashShadows, comparing, flashFrame, shadowPoint(flashFrame, view.origin, surface.position, surface.normal), vec2f());
  }
  return Beam(normalize(toLight), color);
}

// Waves of whole periods per 16 blocks, so that they continue across the view's origin.
fn rippled(surface: Surface) -> vec3f {
  let at = (surface.position.xz + vec2f(view.origin.xz & vec2i(15))) / 16.0;
  let phases = vec4f(dot(at, vec2f(5.0, 3.0)), dot(at, vec2f(-4.0, 7.0)), dot(at, vec2f(11.0, -6.0)), dot(at, vec2f(3.0, 17.0)));
  let saw = 2.0 * fract(phases + environment.rippleTime * vec4f(0.25, 0.3125, 0.375, 0.5)) - 1.0;
  let waves = saw * (1.0 - abs(saw));
  let slope = vec2f(dot(waves, vec4f(0.9, -0.5, 0.5, 0.1)), dot(waves, vec4f(0.5, 0.9, -0.3, 0.5)));
  return normalize(surface.normal + vec3f(slope.x, 0.0, slope.y) * 0.11 * saturate(surface.normal.y));
}

// The sky as a mirror sees it, and how strongly, with glints of the key light and the flash.
fn reflection(normal: vec3f, towardsEye: vec3f, key: Beam, flash: Beam, skyShare: f32) -> vec4f {
  let mirrored = reflect(-towardsEye, normal);
  let grazing = 1.0 - saturate(dot(normal, towardsEye));
  let fresnel = 0.04 + 0.96 * grazing * grazing * grazing * grazing;
  let dome = mix(skyHorizon(sky, mirrored), sky.above, sqrt(saturate(mirrored.y))) + environment.flash * FLASH_SPREAD;
  let glints = pow(max(vec2f(dot(mirrored, key.direction), dot(mirrored, flash.direction)), vec2f(1e-3)), vec2f(180.0, 14.0));
  return vec4f(dome * skyShare + key.color * glints.x * 24.0 + flash.color * glints.y * 1.6, 1.0) * fresnel;
}

@fragment
fn shadeBlock(point: BlockPoint) -> @location(0) vec4f {
  let surface = surfaceOf(point);
  let block = blockLight(point);
  // Where the flood says that no sky reaches, nothing from the sky does, whatever a shadow map misses.
  let isOpen = opennessAt(block.skyLevel);
  let key = Beam(sky.keyDirection, sky.key * keyVisibility(surface) * isOpen);
  var flash = flashBeam(surface);
  flash.color *= select(block.sky, isOpen, FINE_SHADOWS);

  let column = point.meshOrigin.xz + vec2i(floor(clamp(point.local, point.low, point.high).xz));
  let isExposed = surface.position.y + 1.01 > roofHeight(roofs, roofWindow, column, view.origin.y) + 0.1;
  let wetness = environment.wetness * f32(isExposed);
  let snow = environment.snowCover * f32(isExposed && !IS_TRANSLUCENT && point.glow == 0.0) * snowLine(point, surface);
  let albedo = mix(surface.albedo * (1.0 - 0.3 * wetness), vec3f(0.78, 0.8, 0.84), snow);

  let incoming = (skyAmbient(sky, surface.normal) * SKY_BOUNCE + environment.flash * FLASH_SPREAD) * block.sky
    + key.color * saturate(dot(surface.normal, key.direction))
    + flash.color * saturate(dot(surface.normal, flash.direction))
    + LAMP_LIGHT * block.lamps + LEAST_LIGHT;
  // The eye forgives a window that outshines the night, but not one that has lost its colour.
  let glow = surface.glow * GLOW * LAMP_LIGHT * min(1.0, 1.9 / metered.exposure);
  var color = vec4f(albedo * incoming + glow + block.marker / metered.exposure, surface.alpha);

  let towardsEye = normalize(view.eye - surface.position);
  let gloss = select(wetness * 0.55 * saturate(surface.normal.y) * (1.0 - snow), 1.0, IS_TRANSLUCENT);
  let mirror = reflection(select(surface.normal, rippled(surface), IS_TRANSLUCENT), towardsEye, key, flash, block.sky) * gloss;
  color = color * (1.0 - mirror.a) + mirror;

  return throughAir(vec4f(color.rgb, select(1.0, color.a, IS_TRANSLUCENT)), surface.position, isOpen, IS_TRANSLUCENT);
}

// Stands in for the light that neighbouring surfaces pass on.
const SKY_BOUNCE = 1.7;

// 1 on top faces, and on a ragged fringe at the top of each side, with a dusting below it.
fn snowLine(point: BlockPoint, surface: Surface) -> f32 {
  let fringe = 0.55 + 0.25 * fract(floor(point.uv.x * 8.0) * 0.618);
  return select(select(0.12, 1.0, fract(clamp(point.local.y, point.low.y, point.high.y)) > fringe), f32(surface.normal.y > 0.0), surface.normal.y != 0.0);
}

// The levels as they are stored, cell by cell: lamps in their colours, the sky in grey.
@fragment
fn showLevels(point: BlockPoint) -> @location(0) vec4f {
  let inFront = clamp(point.local, point.low, point.high);
  let levels = vec4f(floodLevels(floodTexel(light, lightWindow, point.meshOrigin + vec3i(floor(inFront))))) / 15.0;
  let shown = max(levels.yzw, vec3f(0.55 * levels.x));
  let edge = abs(fract(inFront) - 0.5);
  let line = smoothstep(0.44, 0.5, max(edge.x, max(edge.y, edge.z)));
  return vec4f(mix(shown * shown, vec3f(0.02), 0.5 * line) / metered.exposure, 1.0) * point.color.a;
}
