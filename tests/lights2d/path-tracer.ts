// A brute-force 2D path tracer over a map's tiles. It shares no code with the lights, and knows no cells or cascades.
import type { Color, LightMap, Tile } from 'fulgur';
import { checkColor } from '../../src/core/color.js';
import { randomStream } from '../../src/core/hash.js';

/** In tiles, from the origin. The scenes lie within it. */
const WORLD = 40;
const MOST_BOUNCES = 30;

const linear = (color: Color | undefined): number[] => Array.from(checkColor('color', color ?? [0, 0, 0]));

interface Hit {
  /** Just in front of the wall, in tiles. */
  readonly point: number[];
  readonly normal: number[];
  /** Undefined if the ray left the world or ran its length. */
  readonly wall?: Tile;
  /** The last open tile. */
  readonly open: Tile;
  readonly passed: number[];
}

export class PathTracer {
  readonly #map: LightMap;
  readonly #tiles: Tile[][];
  readonly #sky: number[];
  readonly #random = randomStream(1);

  constructor(map: LightMap, sky: Color) {
    this.#map = map;
    this.#sky = linear(sky);
    this.#tiles = Array.from({ length: WORLD }, (_, x) => Array.from({ length: WORLD }, (_, y) => map.getTile([x, y])));
  }

  /** The lamps' light at a point of the map, and the mean radiance that arrives there. */
  lightAt(point: readonly number[], rays: number): number[] {
    const start = point.map((value) => value / this.#map.tileSize);
    const sum = this.#lampsAt(start);
    for (let ray = 0; ray < rays; ray++) {
      const radiance = this.#radiance(start, (2 * Math.PI * (ray + this.#random())) / rays);
      for (let channel = 0; channel < 3; channel++) sum[channel] += radiance[channel] / rays;
    }
    return sum;
  }

  #radiance(start: number[], firstAngle: number): number[] {
    const sum = [0, 0, 0];
    let [point, angle, carried] = [start, firstAngle, [1, 1, 1]];
    for (let bounce = 0; bounce < MOST_BOUNCES && Math.max(...carried) > 0.005; bounce++) {
      const hit = this.#cast(point, angle, Infinity);
      const { wall, open, normal } = hit;
      const [color, glow, lamps] = [linear(wall?.color), linear(wall?.glow), this.#lampsAt(hit.point)];
      for (let channel = 0; channel < 3; channel++) {
        // Sight that ends under no roof shows the sky's light.
        const sky = open.region === undefined ? this.#sky[channel] : 0;
        sum[channel] +=
          carried[channel] * hit.passed[channel] * (sky + glow[channel] + color[channel] * lamps[channel]);
      }
      carried = carried.map((share, channel) => share * hit.passed[channel] * color[channel]);
      // Lambert's law in the plane: the sine of the angle to the normal is uniform.
      [point, angle] = [hit.point, Math.atan2(normal[1], normal[0]) + Math.asin(2 * this.#random() - 1)];
    }
    return sum;
  }

  #lampsAt(point: number[]): number[] {
    const [sum, { tileSize }] = [[0, 0, 0], this.#map];
    for (const [, { position, radius, falloff, luminosity, color }] of this.#map.lights.entries()) {
      const [x, y] = position.map((value, axis) => value / tileSize - point[axis]);
      const { wall, passed } = this.#cast(point, Math.atan2(y, x), Math.hypot(x, y));
      const strength = wall ? 0 : luminosity * Math.max(1 - (Math.hypot(x, y) * tileSize) / radius, 0) ** falloff;
      linear(color).forEach((value, channel) => (sum[channel] += value * strength * passed[channel]));
    }
    return sum;
  }

  #cast(start: number[], angle: number, length: number): Hit {
    const way = [Math.cos(angle), Math.sin(angle)];
    const place = start.map(Math.floor);
    let [passed, travelled] = [[1, 1, 1], 0];
    for (;;) {
      const open = this.#tiles[place[0]][place[1]];
      const toX = (place[0] + Number(way[0] >= 0) - start[0]) / way[0];
      const toY = (place[1] + Number(way[1] >= 0) - start[1]) / way[1];
      const [axis, next] = [Number(toY < toX), Math.min(toX, toY, length)];
      if (open.filter)
        passed = linear(open.filter).map((share, channel) => passed[channel] * share ** (next - travelled));
      travelled = next;
      place[axis] += Math.sign(way[axis]);
      const entered = next < length ? this.#tiles[place[0]]?.[place[1]] : undefined;
      if (entered && !entered.solid) continue;
      const normal = [0, 1].map((each) => (each === axis ? -Math.sign(way[axis]) : 0));
      const point = start.map((value, each) => value + next * way[each] + 1e-6 * normal[each]);
      return { point, normal, wall: entered, open, passed };
    }
  }
}
