// Rain and snow over a 2D map. Each particle falls to a spot that is fixed on the map, again and again at a new spot,
// and shows only if it rains or snows there. Lengths are in pixels of the picture.

import package::core::color::blendableColor;
import package::core::hash::{hashPair, hashToUnit};
import package::precipitation::sprite::{IS_SNOW, ParticlePoint, PARTICLES_PER_INSTANCE, shadeParticle};

struct FlatEmitter {
  size: vec2f,
  // Spots repeat after `period`. `shift` is where the pattern stands, as a fraction of that.
  shift: vec2f,
  period: f32,
  // The map's x in the picture.
  heading: vec2f,
  // The picture's pixels for one of the map's.
  zoom: f32,
  slant: f32,
  fallFraction: f32,
  falls: u32,
}

// Of a drop's time, this much is its fall and the rest its splash.
const FALL_SHARE = 0.7;
// In the map's pixels.
const RAIN_HEIGHT = 64.0;
const SNOW_HEIGHT = 46.0;
// Each particle has a dark copy beside it, by which it shows over a light background.
const SHADE_ALPHA = 0.3;
const SHADE_ACROSS = 1.4;
const SHADE_DOWN = 0.7;

@group(0) @binding(0) var<uniform> emitter: FlatEmitter;
@group(0) @binding(1) var<uniform> uvScale: vec2f;
@group(0) @binding(2) var light: texture_2d<f32>;
@group(0) @binding(3) var falling: texture_2d<f32>;

fn texelAt(pixel: vec2f) -> vec2u {
  let used = uvScale * vec2f(textureDimensions(light));
  return vec2u(clamp(pixel / emitter.size * used, vec2f(), max(used - 1.0, vec2f())));
}

@vertex
fn placeFlatParticle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ParticlePoint {
  let isShade = instance % 2u == 0u;
  let own = hashPair(u32(IS_SNOW), instance / 2u * PARTICLES_PER_INSTANCE + (vertex >> 2u));
  let phase = emitter.fallFraction + hashToUnit(own);
  let key = hashPair(own, emitter.falls + u32(phase));
  let random = unpack4x8unorm(hashPair(key, 2u));
  let onMap = (fract(vec2f(hashToUnit(hashPair(key, 0u)), hashToUnit(hashPair(key, 1u))) + emitter.shift) - 0.5) * emitter.period;
  let spot = onMap.x * emitter.heading + onMap.y * vec2f(-emitter.heading.y, emitter.heading.x) + 0.5 * emitter.size;
  let amounts = textureLoad(falling, texelAt(spot) >> vec2u(4u), 0);
  let exists = random.x < select(amounts.r, amounts.g, IS_SNOW);

  let corner = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u)) * 2.0 - 1.0;
  let age = fract(phase);
  let height = select(max(1.0 - age / FALL_SHARE, 0.0) * RAIN_HEIGHT, (1.0 - age) * SNOW_HEIGHT, IS_SNOW);
  let down = normalize(vec2f(emitter.slant, 1.0));
  let centre = spot + emitter.zoom * (vec2f(select(0.0, 4.0 * sin(9.0 * age + 6.3 * random.y), IS_SNOW), 0.0) - down * height);
  let radius = emitter.zoom * select(0.5, 1.0 + 1.4 * random.z, IS_SNOW);
  let drawnRadius = max(radius, 0.9);
  var offset = vec2f(down.y, -down.x) * corner.x * drawnRadius + down * corner.y * select(emitter.zoom * (6.0 + 5.0 * random.z), drawnRadius, IS_SNOW);
  var alpha = smoothstep(0.0, 0.2, age) * select(0.5, 0.9 * (1.0 - smoothstep(0.8, 1.0, age)), IS_SNOW) * radius / drawnRadius;
  let isRing = !IS_SNOW && age > FALL_SHARE;
  if isRing {
    let spread = (age - FALL_SHARE) / (1.0 - FALL_SHARE);
    offset = corner * vec2f(1.0, 0.6) * emitter.zoom * (1.5 + 4.0 * spread);
    alpha = 0.35 * (1.0 - spread);
  }
  let color = blendableColor(textureLoad(light, texelAt(centre), 0).rgb * select(vec3f(0.6, 0.7, 0.8), vec3f(1.0), IS_SNOW) + 0.01);
  let look = select(vec4f(color, select(0.5, 0.9, IS_SNOW)), vec4f(0.0, 0.0, 0.0, SHADE_ALPHA), isShade);
  offset += select(vec2f(), vec2f(SHADE_ACROSS, SHADE_DOWN) * max(0.5 * emitter.zoom, 1.0), isShade);
  let clip = vec4f(((centre + offset) / emitter.size - 0.5) * vec2f(2.0, -2.0), 0.0, 1.0);
  return ParticlePoint(select(vec4f(2.0, 2.0, 0.0, 1.0), clip, exists), corner, look * alpha, f32(isRing));
}
