// The light on particles where the caller gives no shader for it.

@group(2) @binding(0) var<uniform> evenLight: vec3f;

fn particleLight(origin: vec3i, position: vec3f) -> vec3f {
  return evenLight;
}
