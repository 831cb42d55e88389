// The slope of water's surface.

import package::core::hash::hash;
import package::gpu::view::{pixelWidth, Sight, view};
import package::renderer::environment::environment;

// Three sizes of ripple, each on a lattice of its own that whole numbers turn, so that it is exact anywhere in the world.
// By ripple: the turn's cosine and sine (not to scale), its drift in cells a second, and its slope.
const RIPPLE_TURNS = array(vec2i(5, 2), vec2i(-6, 13), vec2i(31, -19));
const RIPPLE_DRIFTS = array(vec2f(0.25, 0.125), vec2f(-0.375, 0.5), vec2f(0.75, -0.875));
const RIPPLE_SLOPES = vec3f(0.011, 0.016, 0.02);
// A cell of a lattice has 2 to this power of steps. A lattice wraps after this many cells, and drifts a whole number of
// wraps in a TIME_PERIOD.
const RIPPLE_SHIFT = 4u;
const RIPPLE_CELLS = 512u;
// The slopes are this share in a calm, and grow by this much with each block a second of wind, up to the most.
const RIPPLE_WIND = vec3f(0.6, 0.3, 1.8);

fn latticeSlope(cell: vec2i) -> vec2f {
  let wrapped = bitcast<vec2u>(cell) & vec2u(RIPPLE_CELLS - 1u);
  return unpack2x16snorm(hash(wrapped.x | (wrapped.y << 16u)));
}

fn rippleSlope(position: vec3f, ripple: u32) -> vec2f {
  let turn = RIPPLE_TURNS[ripple];
  let origin = view.origin.x * turn + view.origin.z * vec2i(-turn.y, turn.x);
  let local = position.x * vec2f(turn) + position.z * vec2f(vec2i(-turn.y, turn.x));
  let at = (vec2f(origin & vec2i((1 << RIPPLE_SHIFT) - 1)) + local) / f32(1 << RIPPLE_SHIFT) + RIPPLE_DRIFTS[ripple] * environment.time;
  let cell = (origin >> vec2u(RIPPLE_SHIFT)) + vec2i(floor(at));
  let along = smoothstep(vec2f(), vec2f(1.0), fract(at));
  let low = mix(latticeSlope(cell), latticeSlope(cell + vec2i(1, 0)), along.x);
  return mix(low, mix(latticeSlope(cell + vec2i(0, 1)), latticeSlope(cell + 1), along.x), along.y);
}

// Ripples that are finer than a pixel would only sparkle.
fn ripples(position: vec3f, sight: Sight) -> vec3f {
  let sizes = f32(1 << RIPPLE_SHIFT) / vec3f(length(vec2f(RIPPLE_TURNS[0])), length(vec2f(RIPPLE_TURNS[1])), length(vec2f(RIPPLE_TURNS[2])));
  let shows = saturate(sizes * sqrt(abs(sight.direction.y)) / pixelWidth(sight) * 0.5 - 0.25);
  let slopes = mat3x2f(rippleSlope(position, 0u), rippleSlope(position, 1u), rippleSlope(position, 2u));
  let slope = slopes * (RIPPLE_SLOPES * shows) * min(RIPPLE_WIND.x + RIPPLE_WIND.y * length(environment.wind), RIPPLE_WIND.z);
  return vec3f(slope.x, 0.0, slope.y);
}
