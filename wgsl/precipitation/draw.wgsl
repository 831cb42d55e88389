// Places the quads of 3D particles.

import caller::particleLight;
import package::core::color::blendableColor;
import package::gpu::view::{pixelWidth, sightTo, view};
import package::precipitation::emitter::{Emitter, Particle};
import package::precipitation::even_light::particleLight;
import package::precipitation::sprite::{IS_SNOW, ParticlePoint, PARTICLES_PER_INSTANCE, shadeParticle};

// A drop is drawn as long as it falls in this time.
const SHUTTER_SECONDS = 0.075;
// The smallest size's radius, and the step to the next. They are larger than life, or only the nearest would show.
const DROP_RADII = vec2f(0.003, 0.001);
const FLAKE_RADII = vec2f(0.022, 0.008);
const LEAST_RADIUS_PIXELS = 0.9;
// Between these distances a particle fades in, so that none fills the picture.
const LENS_FADE = vec2f(0.6, 2.5);
// A streak is a drop spread over its length. It fades more slowly than it thins, as it keeps that length.
const STREAK_ALPHA = 0.42;
const STREAK_THINNING = 0.75;
// A splash grows between these radii, and fades from this alpha.
const RING_RADII = vec2f(0.05, 0.22);
const RING_ALPHA = 0.8;
// A splash is drawn and lit just above what it landed on.
const RING_LIFT = 0.02;
const LIGHT_LIFT = 0.05;
// How much of the background each hides. A drop mostly adds the light that it catches.
const DROP_COVER = 0.3;
const FLAKE_COVER = 0.9;

@group(1) @binding(0) var<uniform> emitter: Emitter;
@group(1) @binding(1) var<storage, read> particles: array<Particle>;

@vertex
fn placeParticle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ParticlePoint {
  let particle = particles[instance * PARTICLES_PER_INSTANCE + (vertex >> 2u)];
  let corner = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u)) * 2.0 - 1.0;
  let position = vec3f(emitter.origin - view.origin) + particle.position;
  let sight = sightTo(position);
  let across = normalize(cross(particle.velocity, sight.direction) + vec3f(1e-5, 0.0, 0.0));

  // Nothing gets thinner than a pixel. It fades instead.
  let radius = dot(select(DROP_RADII, FLAKE_RADII, IS_SNOW), vec2f(1.0, particle.size));
  let drawnRadius = max(radius, LEAST_RADIUS_PIXELS * pixelWidth(sight));
  let thinning = radius / drawnRadius;
  var alpha = particle.presence * max(smoothstep(LENS_FADE.x, LENS_FADE.y, sight.away), f32(view.isParallel)) * select(STREAK_ALPHA * pow(thinning, STREAK_THINNING), thinning, IS_SNOW);
  // A streak trails behind its drop, so that it never pokes through a roof.
  let along = select(-particle.velocity * SHUTTER_SECONDS * (0.5 + 0.5 * corner.y), cross(sight.direction, across) * drawnRadius * corner.y, IS_SNOW);
  var offset = across * drawnRadius * corner.x + along;
  let isRing = particle.presence < 0.0;
  if isRing {
    offset = vec3f(corner.x, 0.0, corner.y) * mix(RING_RADII.x, RING_RADII.y, 1.0 + particle.presence) + vec3f(0.0, RING_LIFT, 0.0);
    alpha = -RING_ALPHA * particle.presence;
  }
  let light = blendableColor(particleLight(view.origin, position + vec3f(0.0, LIGHT_LIFT, 0.0)));
  let clip = select(vec4f(2.0, 2.0, 0.0, 1.0), view.toClip * vec4f(position + offset, 1.0), particle.presence != 0.0);
  return ParticlePoint(clip, corner, vec4f(light, select(DROP_COVER, FLAKE_COVER, IS_SNOW)) * alpha, f32(isRing));
}
