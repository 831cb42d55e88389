// Places the quads of 3D particles.

import caller::particleLight;
import package::core::color::blendableColor;
import package::gpu::view::{pixelWidth, sightTo, view};
import package::precipitation::emitter::{Emitter, Particle};
import package::precipitation::sprite::{IS_SNOW, ParticlePoint, PARTICLES_PER_INSTANCE, shadeParticle};

// A drop is drawn as long as it falls in this time.
const SHUTTER_SECONDS = 0.075;

@group(1) @binding(0) var<uniform> emitter: Emitter;
@group(1) @binding(1) var<storage, read> particles: array<Particle>;

@vertex
fn placeParticle(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> ParticlePoint {
  let particle = particles[instance * PARTICLES_PER_INSTANCE + (vertex >> 2u)];
  let corner = vec2f(vec2u(vertex & 1u, (vertex >> 1u) & 1u)) * 2.0 - 1.0;
  let position = vec3f(emitter.origin - view.origin) + particle.position;
  let sight = sightTo(position);
  let across = normalize(cross(particle.velocity, sight.direction) + vec3f(1e-5, 0.0, 0.0));

  // Nothing gets thinner than a pixel. It fades instead, and so does what is about to hit the lens.
  let radius = select(0.003 + 0.001 * particle.size, 0.022 + 0.008 * particle.size, IS_SNOW);
  let drawnRadius = max(radius, 0.9 * pixelWidth(sight));
  let thinning = radius / drawnRadius;
  var alpha = particle.presence * smoothstep(0.6, 2.5, sight.away) * select(0.42 * sqrt(thinning) * sqrt(sqrt(thinning)), thinning, IS_SNOW);
  // A streak trails behind its drop, so that it never pokes through a roof.
  let along = select(-particle.velocity * SHUTTER_SECONDS * (0.5 + 0.5 * corner.y), cross(sight.direction, across) * drawnRadius * corner.y, IS_SNOW);
  var offset = across * drawnRadius * corner.x + along;
  let isRing = particle.presence < 0.0;
  if isRing {
    offset = vec3f(corner.x, 0.0, corner.y) * (0.05 + 0.17 * (1.0 + particle.presence)) + vec3f(0.0, 0.02, 0.0);
    alpha = -0.8 * particle.presence;
  }
  let light = blendableColor(particleLight(view.origin, position + vec3f(0.0, 0.05, 0.0)));
  let clip = select(vec4f(2.0, 2.0, 0.0, 1.0), view.toClip * vec4f(position + offset, 1.0), particle.presence != 0.0);
  // A drop hides next to nothing: it mostly adds the light that it catches.
  return ParticlePoint(clip, corner, vec4f(light, select(0.3, 0.9, IS_SNOW)) * alpha, f32(isRing));
}
