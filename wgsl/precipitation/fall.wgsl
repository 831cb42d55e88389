import package::core::hash::{hashPair, hashToUnit};
import package::grid::roofs::roofHeight;
import package::grid::window::GridWindow;
import package::precipitation::emitter::{Emitter, Particle};

const SPLASH_SECONDS = 0.3;
// The most columns that a particle's path is traced back through.
const MAX_COLUMNS = 96u;

@group(0) @binding(0) var<uniform> emitter: Emitter;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<uniform> roofWindow: GridWindow;
@group(0) @binding(3) var roofs: texture_2d<i32>;

fn intensityAgo(seconds: f32) -> f32 {
  let place = min(seconds * emitter.speeds.x / emitter.size.y * 15.0, 14.999);
  let step = u32(place);
  return mix(emitter.history[step >> 2u][step & 3u], emitter.history[(step + 1u) >> 2u][(step + 1u) & 3u], fract(place));
}

// x: how long ago a particle first met a block, or -1 if it has not. y: 1 if that was a top, 0 for a wall.
// Tracing the whole path, not testing the present point, is what keeps drops from passing through thin roofs.
fn findLanding(position: vec3f, velocity: vec3f, age: f32) -> vec2f {
  let back = -velocity.xz;
  let step = vec2i(sign(back));
  let perColumn = 1.0 / max(abs(back), vec2f(1e-9));
  var column = vec2i(floor(position.xz));
  var exits = select(fract(position.xz), 1.0 - fract(position.xz), back > vec2f()) * perColumn + select(vec2f(), vec2f(1e9), step == vec2i());
  var entry = 0.0;
  var landing = vec2f(-1.0, 0.0);
  for (var visited = 0u; visited < MAX_COLUMNS && entry <= age; visited++) {
    let exit = min(exits.x, exits.y);
    let atRoof = (position.y - roofHeight(roofs, roofWindow, emitter.origin.xz + column, emitter.origin.y)) / velocity.y;
    if atRoof > entry {
      landing = vec2f(min(atRoof, exit), f32(atRoof <= exit));
    }
    let crossed = vec2(exits.x <= exits.y, exits.x > exits.y);
    column += select(vec2i(), step, crossed);
    exits += select(vec2f(), perColumn, crossed);
    entry = exit;
  }
  return landing;
}

// A wave between -1 and 1 with period 1. Cheaper than a sine, and the same on every GPU.
fn swing(phase: vec2f) -> vec2f {
  return 2.0 * smoothstep(vec2f(0.0), vec2f(1.0), abs(2.0 * fract(phase) - 1.0)) - 1.0;
}

@compute @workgroup_size(64)
fn fall(@builtin(global_invocation_id) thread: vec3u) {
  if thread.x >= emitter.count {
    return;
  }
  let own = hashPair(emitter.key, thread.x);
  let size = thread.x & 3u;
  let phase = emitter.fallFractions[size] + hashToUnit(own);
  let key = hashPair(own, emitter.falls[size] + u32(phase));
  let fallen = fract(phase);
  let age = fallen * emitter.size.y / emitter.speeds[size];
  let across = fract(vec2f(hashToUnit(hashPair(key, 0u)), hashToUnit(hashPair(key, 1u))) + emitter.drift);
  let swung = swing(vec2f(0.31, 0.23) * age + vec2f(hashToUnit(hashPair(key, 2u)), hashToUnit(hashPair(key, 3u)))) * emitter.sway;
  let position = emitter.corner + emitter.size * vec3f(across.x, 1.0 - fallen, across.y) + vec3f(swung.x, 0.0, swung.y);
  let velocity = vec3f(emitter.wind.x, -emitter.speeds[size], emitter.wind.y);

  let landing = findLanding(position, velocity, age);
  // Whether it set out depends on the weather back then, so the last drops finish their fall.
  let exists = hashToUnit(hashPair(key, 4u)) < intensityAgo(age);
  let margins = min(vec3f(across, fallen), 1.0 - vec3f(across, fallen));
  let clarity = saturate(8.0 * min(margins.x, min(margins.y, margins.z)));
  let splashes = landing.y == 1.0 && landing.x < SPLASH_SECONDS && emitter.sway == 0.0;
  let presence = select(select(0.0, landing.x / SPLASH_SECONDS - 1.0, splashes), clarity, landing.x < 0.0);
  particles[thread.x] = Particle(position - velocity * max(landing.x, 0.0), select(0.0, presence, exists), velocity, f32(size));
}
