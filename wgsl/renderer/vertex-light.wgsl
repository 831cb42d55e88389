// Stores the flood's brightness in the corners of 1×1 quads: the root of each channel, a byte each.

@group(0) @binding(0) var<uniform> lightWindow: GridWindow;
@group(0) @binding(1) var light: texture_3d<u32>;
@group(0) @binding(2) var<storage, read_write> quadLight: array<u32>;
// Runs of at most 64 quads: the first, and how many.
@group(0) @binding(3) var<storage, read> runs: array<vec2u>;

@compute @workgroup_size(64)
fn lightVertices(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
  let run = runs[group.x + group.y * groups.x];
  if lane >= run.y {
    return;
  }
  let quad = loadQuad(run.x + lane);
  let onAxis = faceNormal(quad.face) != vec3f();
  let cell = floor(select(quadPoint(quad, 0.5 * quad.size), vec3f(quadLightPlane(quad)), onAxis));
  for (var corner = 0u; corner < 4u; corner++) {
    let offset = quadPoint(quad, quad.size * vec2f(vec2u(corner & 1u, corner >> 1u))) - cell;
    let flood = floodSampleFace(light, lightWindow, quad.meshOrigin + vec3i(cell), offset, quad.face >> 1u);
    let brightness = select(floodBrightness(flood.levels) * floodOcclusion(flood.openness), floodBrightness(CUT_LEVELS), (quad.flags & QUAD_CUT) != 0u);
    quadLight[4u * (run.x + lane) + corner] = pack4x8unorm(sqrt(brightness));
  }
}
