// An endless studio: the colour of the open floor, all round the picture and fading in over the rim of the real one.

import package::gpu::view::view;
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

// It is wide enough to hide the floor's sides from any height.
@vertex
fn placeRim(@builtin(vertex_index) vertex: u32) -> RimPoint {
  const LIFT = 0.02;
  const OVERHANG = 400.0;
  let along = mix(studio.low - OVERHANG, studio.high + OVERHANG, vec2f(vec2u(vertex & 1u, vertex >> 1u)));
  return RimPoint(view.toClip * vec4f(vec3f(studio.corner - view.origin) + vec3f(along.x, LIFT, along.y), 1.0), along);
}

@fragment
fn paintRim(point: RimPoint) -> @location(0) vec4f {
  let away = length(max(max(studio.low - point.along, point.along - studio.high), vec2f()));
  return openFloor() * smoothstep(REAL_SHARE, 0.98, away / studio.margin);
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
