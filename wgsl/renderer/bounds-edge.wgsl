// Closes the sides of the bounds where the world goes on beyond them and no sky can be seen: the far end of a tunnel,
// or the wall of a room that is larger than the bounds.

// What is not drawn is taken for dark rock.
const UNSEEN_ALBEDO = 0.12;

struct EdgePoint {
  @builtin(position) pixel: vec4f,
  // From the view's origin.
  @location(0) position: vec3f,
  @location(1) @interpolate(flat) outward: vec3i,
}

// Six quads that face inward.
@vertex
fn placeEdge(@builtin(vertex_index) vertex: u32) -> EdgePoint {
  let face = vertex >> 2u;
  let axis = vec3i(vec3u(0u, 1u, 2u) == vec3u(face >> 1u));
  let isFar = i32(face & 1u);
  let zigzag = vec2i(vec2u(vertex & 1u, (vertex >> 1u) & 1u));
  let corner = select(zigzag, zigzag.yx, isFar == 1);
  let along = axis * isFar + axis.zxy * corner.x + axis.yzx * corner.y;
  let position = vec3f(lightWindow.origin + HALO + along * (lightWindow.size - 2 * HALO) - view.origin);
  return EdgePoint(view.toClip * vec4f(position, 1.0), position, axis * (2 * isFar - 1));
}

@fragment
fn shadeEdge(point: EdgePoint) -> @location(0) vec4f {
  let cell = view.origin + vec3i(floor(point.position - 0.5 * vec3f(point.outward)));
  let inside = clamp(cell, lightWindow.origin + HALO, lightWindow.origin + lightWindow.size - HALO - 1);
  let beyond = floodTexel(light, lightWindow, inside + point.outward);
  let levels = vec4f(floodLevels(floodTexel(light, lightWindow, inside)));
  // A hill just outside may give way to the sky if the sky lights it fully. Shade under trees still counts as open.
  let seesSky = select(smoothstep(7.0, 11.0, f32(floodLevels(beyond).x)), smoothstep(13.0, 15.0, levels.x), (beyond & FLOOD_SOLID) != 0u);
  // Where the world has no blocks below the bounds, the shade under a floating model hides nothing from the open.
  let hangsFree = f32(point.outward.y < 0) * environment.hasNoFloor * metered.eyeSky;
  let cover = 1.0 - max(seesSky, hangsFree);
  let color = UNSEEN_ALBEDO * sky.above * floodBrightness(levels).x;
  return throughAir(vec4f(color, 1.0) * cover, point.position, opennessAt(levels.x), false);
}
