// What takes no light: the sky with its sun, stars and clouds, and the rain. It is one list of coloured quads, back to front.
import type { Daylight, Vec3, VoxelWorld, Weather } from 'fulgur';
import { fallingParticles } from 'fulgur/cpu';
import { clamp, directionOf, plus } from '../shell/space.js';
import { randomFrom } from '../shell/walking/random.js';
import { bounds } from './valley.js';

export const FAR_PLANE = 600;
const RADIUS = 500;
/** The dome's rings, in radians above the horizon. */
const RINGS = [-1.57, 0, 0.08, 0.16, 0.26, 0.38, 0.52, 0.7, 0.95, 1.25, 1.57];
const SECTORS = 32;
const CLOUDS = { height: 60, side: 14, cells: 16 };
/** A streak is as long as a drop falls in `shutter` seconds. */
const RAIN = { count: 2048, width: 16, shutter: 0.05, halfWidth: 0.012 };
const STAR_COUNT = 300;
const MAX_QUADS = RINGS.length * SECTORS + STAR_COUNT + (2 * CLOUDS.cells) ** 2 + RAIN.count;
const CORNERS = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];

const mix = (a: Vec3, b: Vec3, share: number): Vec3 => plus(a, plus(b, a, -1), share);

/** The zenith is made brighter, since a tone curve that suits the land would leave it dull. */
function skyColor({ zenith, horizon, sun }: Daylight, direction: Vec3): Vec3 {
  const height = Math.max(direction[1], 0);
  const nearSun = Math.max(
    0,
    direction.reduce((sum, value, axis) => sum + value * sun.direction[axis], 0),
  );
  return plus(mix(plus(zenith, zenith, 1.2), horizon, (1 - height) ** 3), sun.color, 0.3 * nearSun ** 12);
}

export class Backdrop {
  readonly positions = new Float32Array(4 * 3 * MAX_QUADS);
  /** Linear, with alpha. */
  readonly colors = new Float32Array(4 * 4 * MAX_QUADS);
  readonly indices = Uint16Array.from({ length: 6 * MAX_QUADS }, (_, at) => {
    return 4 * Math.floor(at / 6) + [0, 1, 3, 0, 3, 2][at % 6];
  });
  readonly #world: VoxelWorld;
  readonly #weather: Weather;
  #vertexCount = 0;

  constructor(world: VoxelWorld, weather: Weather) {
    this.#world = world;
    this.#weather = weather;
  }

  /** Fills `positions` and `colors` anew. */
  paint(daylight: Daylight, eye: Vec3): void {
    this.#vertexCount = 0;
    this.positions.fill(0);
    this.#addDome(daylight, eye);
    this.#addSunAndStars(daylight, eye);
    this.#addClouds(daylight, eye);
    if (this.#weather.state.rain > 0) this.#addRain(daylight, eye);
  }

  #addVertex(position: Vec3, color: Vec3, alpha: number): void {
    this.positions.set(position, 3 * this.#vertexCount);
    this.colors.set([...color, alpha], 4 * this.#vertexCount++);
  }

  #addDome(daylight: Daylight, eye: Vec3): void {
    for (let ring = 0; ring < RINGS.length - 1; ring++) {
      for (let sector = 0; sector < SECTORS; sector++) {
        for (const [right, up] of CORNERS) {
          const direction = directionOf((2 * Math.PI * (sector + right)) / SECTORS, RINGS[ring + up]);
          this.#addVertex(plus(eye, direction, RADIUS), skyColor(daylight, direction), 1);
        }
      }
    }
  }

  #addSunAndStars({ sun, zenith }: Daylight, eye: Vec3): void {
    const addSquare = (yaw: number, pitch: number, side: number, color: Vec3, alpha: number): void => {
      const middle = plus(eye, directionOf(yaw, pitch), RADIUS);
      const [across, upward] = [directionOf(yaw + Math.PI / 2, 0), directionOf(yaw, pitch + Math.PI / 2)];
      for (const [right, up] of CORNERS)
        this.#addVertex(plus(plus(middle, across, side * (right - 0.5)), upward, side * (up - 0.5)), color, alpha);
    };
    const clearness = clamp(3 * (0.8 - this.#weather.state.cloudCover), 0, 1);
    const starlight = clearness * clamp(1.6 - 30 * zenith[2], 0, 1);
    const random = randomFrom(5);
    for (let star = 0; star < STAR_COUNT && starlight > 0; star++)
      addSquare(2 * Math.PI * random(), Math.asin(random()), 2, [0.4, 0.42, 0.5], starlight * random() ** 2);
    const [x, y, z] = sun.direction;
    addSquare(Math.atan2(x, -z), Math.asin(y), 36, plus(zenith, sun.color, 25), clearness);
  }

  #addClouds({ above, horizon, sun }: Daylight, eye: Vec3): void {
    const { height, side, cells } = CLOUDS;
    const { drift, state } = this.#weather;
    const color = mix(
      plus(plus(horizon, above, 0.4), sun.color, 0.55),
      plus([0, 0, 0], horizon, 0.6),
      state.cloudDarkness,
    );
    const [west, north] = drift.map((distance) => -cells - Math.floor(distance / side));
    for (let column = west; column < west + 2 * cells; column++) {
      for (let row = north; row < north + 2 * cells; row++) {
        const patch = randomFrom(977 * (column >> 1) + 131_071 * (row >> 1))();
        const thinness = 0.65 * patch + 0.35 * randomFrom(613 * column + 8191 * row)();
        const alpha = 0.8 * clamp(20 * (0.15 + 0.5 * state.cloudCover - thinness), 0, 1);
        if (alpha === 0) continue;
        for (const [east, south] of CORNERS) {
          const [x, z] = [side * (column + east) + drift[0], side * (row + south) + drift[1]];
          const nearness = clamp(2 - (2 * Math.hypot(x, z)) / (side * (cells - 1)), 0, 1);
          this.#addVertex([x, eye[1] + height, z], color, alpha * nearness);
        }
      }
    }
  }

  #addRain({ above }: Daylight, eye: Vec3): void {
    const { state, time, drift } = this.#weather;
    const options = { world: this.#world, bounds, count: RAIN.count };
    const fall = { eye, time, drift, rain: state.rain, wind: [state.windX, state.windZ], width: RAIN.width };
    for (const { position, velocity, isSplash } of fallingParticles('rain', options, fall)) {
      const [x, , z] = plus(position, eye, -1);
      const distance = Math.hypot(x, z);
      if (isSplash || distance < 2) continue;
      for (const [right, up] of CORNERS) {
        const middle = plus(position, velocity, -RAIN.shutter * up);
        const corner = plus(middle, [-z, 0, x], ((2 * right - 1) * RAIN.halfWidth) / distance);
        this.#addVertex(corner, plus(above, above), up ? 0.1 : 0.6);
      }
    }
  }
}
