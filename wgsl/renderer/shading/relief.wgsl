// Normal maps, for blocks and models alike. They need no tangents: those come from derivatives (Schüler, 2013).

import package::flood::sample::FLOOD_LEVEL_FALLOFF;
import package::renderer::shading::reach::Reach;

// The flood's lamps lie this high over a surface, beside a fall of one level a block along it.
const LAMP_RISE = 0.6;
// The rest of their light comes from all round.
const DIRECTED_SHARE = 0.8;

struct Relief {
  // The normal of the surface itself, and that with the map.
  bare: vec3f,
  normal: vec3f,
  // Turns how a value changes across the picture's x and y into its gradient along the surface.
  toGradient: mat2x3f,
}

fn noRelief(normal: vec3f) -> Relief {
  return Relief(normal, normal, mat2x3f());
}

fn gradientOf(toGradient: mat2x3f, value: f32) -> vec3f {
  return toGradient * vec2f(dpdx(value), dpdy(value));
}

fn directionOf(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}

// `texel` is the normal map's, with green up. It takes derivatives, so call it before any branch.
fn reliefAt(position: vec3f, uv: vec2f, normal: vec3f, texel: vec3f) -> Relief {
  let perX = cross(dpdy(position), normal);
  let perY = cross(normal, dpdx(position));
  let area = dot(dpdx(position), perX);
  let toGradient = mat2x3f(perX, perY) * select(1.0 / area, 0.0, abs(area) < 1e-20);
  let tilt = 2.0 * texel - 1.0;
  let right = directionOf(gradientOf(toGradient, uv.x));
  let up = -directionOf(gradientOf(toGradient, uv.y));
  return Relief(normal, normalize(right * tilt.x + up * tilt.y + normal * max(tilt.z, 0.05)), toGradient);
}

// Flood light has no direction, but it grows towards its lamps. `flood` is the flood's own reach. This takes derivatives too.
fn withRelief(reach: Reach, flood: Reach, relief: Relief) -> Reach {
  let brightness = max(flood.lamps.r, max(flood.lamps.g, flood.lamps.b)) / max(flood.movingShare, 0.1);
  let rise = gradientOf(relief.toGradient, log2(brightness + 1e-3) / -log2(FLOOD_LEVEL_FALLOFF));
  let toLamps = rise / max(length(rise), 1.0) + LAMP_RISE * relief.bare;
  let share = mix(1.0, max(dot(relief.normal, toLamps), 0.0) / LAMP_RISE, DIRECTED_SHARE);
  var shaped = reach;
  shaped.lamps *= share;
  shaped.bounced.lamps *= share;
  return shaped;
}
