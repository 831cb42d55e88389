// An endless studio: the colour of the open floor, all round the picture and fading in over the rim of the real one.

import package::gpu::eye_plane::offEyePlane;
import package::gpu::view::{sightTo, view};
import package::renderer::environment::sky;
import package::renderer::shading::surface::mattSurface;
import package::renderer::shading::terms::{fillTerm, keyTerm, shade, skyTerm};

struct Studio {
  // Of the model's footprint, from the floor's corner.
  low: vec2f,
  high: vec2f,
  corner: vec3i,
  margin: f32,
  albedo: vec3f,
}

@group(1) @binding(0) var<uniform> studio: Studio;

// The floor is real up to this share of its margin.
const REAL_SHARE = 0.3;

fn openFloor() -> vec4f {
  let floor = mattSurface(vec3f(), vec3f(0.0, 1.0, 0.0), studio.albedo);
  return shade(floor, skyTerm(floor, sky, 1.0) + fillTerm(floor, sky, 1.0) + keyTerm(floor, sky, vec3f(1.0)));
}

struct RimPoint {
  @builtin(position) pixel: vec4f,
  @location(0) along: vec2f,
}

struct RimPixel {
  @location(0) color: vec4f,
  @builtin(frag_depth) depth: f32,
}

fn onFloor(along: vec2f) -> vec3f {
  return vec3f(studio.corner - view.origin) + vec3f(along.x, 0.0, along.y);
}

// It is wide enough to hide the floor's sides from any height.
@vertex
fn placeRim(@builtin(vertex_index) vertex: u32) -> RimPoint {
  const OVERHANG = 400.0;
  let along = mix(studio.low - OVERHANG, studio.high + OVERHANG, vec2f(vec2u(vertex & 1u, vertex >> 1u)));
  return RimPoint(offEyePlane(view.toClip * vec4f(onFloor(along), 1.0), view.isParallel), along);
}

// Its depth is brought forward, but never as far as the model. Otherwise the floor's edge shows through in dots.
@fragment
fn paintRim(point: RimPoint) -> RimPixel {
  let away = length(max(max(studio.low - point.along, point.along - studio.high), vec2f()));
  let sight = sightTo(onFloor(point.along));
  let nearer = view.toClip * vec4f(onFloor(point.along) - 0.5 * min(away, abs(sight.away)) * sight.direction, 1.0);
  return RimPixel(openFloor() * smoothstep(REAL_SHARE, 0.98, away / studio.margin), saturate(nearer.z / nearer.w));
}

// At the depth of the sky, whose place it takes.
@vertex
fn placeBackdrop(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn paintBackdrop() -> @location(0) vec4f {
  return openFloor();
}
