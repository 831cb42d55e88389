// Draws drops as streaks, splashes as rings and flakes as soft dots, in 3D and in 2D.

override IS_SNOW = false;
const PARTICLES_PER_INSTANCE = 256u;

struct ParticlePoint {
  @builtin(position) pixel: vec4f,
  @location(0) corner: vec2f,
  @location(1) @interpolate(flat) color: vec4f,
  @location(2) @interpolate(flat) isRing: f32,
}

@fragment
fn shadeParticle(point: ParticlePoint) -> @location(0) vec4f {
  let radius = length(point.corner);
  let edges = saturate(1.0 - point.corner * point.corner);
  let body = select(edges.x * edges.y, saturate(1.6 - 1.6 * radius * radius), IS_SNOW);
  return point.color * mix(body, saturate(1.0 - abs(radius - 0.75) * 4.0), point.isRing);
}
