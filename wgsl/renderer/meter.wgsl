// Sets the exposure from the light that falls on what the camera sees, found by casting a few rays into the flood.
// Unlike the finished picture, that does not depend on the blocks' colours or on lightning, and is known in time.

struct MeterAim {
  // Relative to the light's window.
  eye: vec3f,
  // How much of the way to the new exposure to go.
  adaptation: f32,
  forward: vec3f,
  // To the picture's edges, where `forward` is 1 long.
  right: vec3f,
  up: vec3f,
}

const METER_STEPS = 384u;

@group(0) @binding(0) var<uniform> aim: MeterAim;
@group(0) @binding(1) var<uniform> sky: SkyLight;
@group(0) @binding(2) var<uniform> window: GridWindow;
@group(0) @binding(3) var light: texture_3d<u32>;
@group(0) @binding(4) var<storage, read_write> metered: Metered;

var<workgroup> readings: array<f32, 64>;

fn isUnderground(texel: u32) -> bool {
  return floodLevels(texel).x == 0u;
}

// The texel before a ray meets a solid cell or leaves the window underground. FLOOD_SOLID if it reaches the sky.
fn texelSeen(direction: vec3f) -> u32 {
  let perCell = 1.0 / max(abs(direction), vec3f(1e-9));
  var exits = select(fract(aim.eye), 1.0 - fract(aim.eye), direction >= vec3f()) * perCell;
  var cell = window.origin + vec3i(floor(aim.eye));
  var before = floodTexel(light, window, cell);
  for (var step = 0u; step < METER_STEPS; step++) {
    let nearest = exits == vec3f(min(exits.x, min(exits.y, exits.z)));
    let crossed = vec3(nearest.x, nearest.y && !nearest.x, !nearest.x && !nearest.y);
    cell += select(vec3i(), select(vec3i(-1), vec3i(1), direction >= vec3f()), crossed);
    exits += select(vec3f(), perCell, crossed);
    let texel = floodTexel(light, window, cell);
    if (texel & FLOOD_SOLID) != 0u || (isUnderground(before) && !gridHolds(window, cell - window.origin)) {
      return before & 0xffffu;
    }
    before = texel;
  }
  return select(FLOOD_SOLID, before & 0xffffu, isUnderground(before));
}

fn lightSeen(direction: vec3f) -> f32 {
  let texel = texelSeen(direction);
  let outdoors = luminance(sky.above + sky.key * (0.15 + 0.6 * saturate(sky.keyDirection.y)));
  let brightness = floodBrightness(vec4f(floodLevels(texel)));
  let onSurface = outdoors * brightness.x + LAMP_LIGHT * luminance(brightness.yzw);
  return select(onSurface, max(outdoors, 1.5 * luminance(skyHorizon(sky, direction))), texel == FLOOD_SOLID);
}

// Dim scenes are brightened only part of the way, so that night still looks like night.
fn exposureFor(seen: f32) -> f32 {
  return 1.12 * pow(seen + 0.035, -0.56);
}

@compute @workgroup_size(8, 8)
fn meterLight(@builtin(local_invocation_id) thread: vec3u, @builtin(local_invocation_index) lane: u32) {
  let across = (vec2f(thread.xy) - 3.5) / 4.5;
  readings[lane] = sqrt(lightSeen(normalize(aim.forward + aim.right * across.x + aim.up * across.y)));
  workgroupBarrier();
  if lane == 0u {
    var mean = 0.0;
    for (var reading = 0u; reading < 64u; reading++) {
      mean += readings[reading] / 64.0;
    }
    let eyeSky = smoothstep(0.0, 8.0, floodSample(light, window, window.origin, aim.eye).x);
    metered = Metered(mix(metered.exposure, exposureFor(mean * mean), aim.adaptation), eyeSky);
  }
}
