// Bounds the lights that one point has to look at, however many a frame has.
import { constants } from '../../wgsl/renderer/environment.wgsl';
import { constants as limits } from '../../wgsl/renderer/shading/moving_lights.wgsl';
import type { CheckedLight } from '../core/point-light.js';
import { clamp } from '../core/scalar.js';
import { distance, type Vec3 } from '../core/vector.js';

const { LIGHT_ROWS } = constants;
const { MOST_LIGHT_RAYS, MOST_LIGHTS_AT_POINT } = limits;
/** In blocks. Lights are counted in cells of about half their mean range, within these. */
const CELL_SIDES = [4, 32];

/** How many lights reach each cell of a grid that wraps round, as the masks of lights do. */
class Overlaps {
  readonly #cellSide: number;
  readonly #across: number;
  readonly #counts: Uint8Array;
  most = 0;

  constructor(lights: readonly CheckedLight[]) {
    const meanRange = lights.reduce((sum, { range }) => sum + range, 0) / lights.length;
    this.#cellSide = clamp(2 ** Math.ceil(Math.log2(meanRange / 2)), CELL_SIDES[0], CELL_SIDES[1]);
    this.#across = LIGHT_ROWS / this.#cellSide;
    this.#counts = new Uint8Array(this.#across ** 3);
  }

  /** Returns false, and counts nothing, if the light reaches a cell that is full. */
  add(light: CheckedLight): boolean {
    const counts = this.#counts;
    const mayBeFull = this.most === MOST_LIGHTS_AT_POINT;
    if (mayBeFull && this.#someCell(light, (cell) => counts[cell] === MOST_LIGHTS_AT_POINT)) return false;
    this.#someCell(light, (cell) => {
      counts[cell]++;
      this.most = Math.max(this.most, counts[cell]);
      return false;
    });
    return true;
  }

  #someCell({ position, range }: CheckedLight, test: (cell: number) => boolean): boolean {
    const [across, last] = [this.#across, this.#across - 1];
    const low = position.map((value) => Math.floor((value - range) / this.#cellSide));
    const high = position.map((value) => Math.floor((value + range) / this.#cellSide));
    for (let y = low[1]; y <= high[1]; y++) {
      for (let z = low[2]; z <= high[2]; z++) {
        const row = across * ((z & last) + across * (y & last));
        for (let x = low[0]; x <= high[0]; x++) if (test(row + (x & last))) return true;
      }
    }
    return false;
  }
}

export interface Crowd<Light> {
  readonly lights: readonly Light[];
  /** Whether more may reach a point than it casts rays to. */
  readonly isDense: boolean;
}

/** Where too many lights overlap, it keeps those that are the brightest as seen from the eye. */
export function thinOut<Light extends CheckedLight>(lights: readonly Light[], eye: Vec3): Crowd<Light> {
  if (lights.length <= MOST_LIGHT_RAYS) return { lights, isDense: false };
  const unsorted = new Overlaps(lights);
  if (lights.every((light) => unsorted.add(light))) return { lights, isDense: unsorted.most > MOST_LIGHT_RAYS };

  const strengthOf = ({ color, position, range }: Light): number =>
    Math.max(...color) * (range / (range + distance(position, eye))) ** 2;
  const ranked = lights
    .map((light) => ({ light, strength: strengthOf(light) }))
    .sort((a, b) => b.strength - a.strength);
  const overlaps = new Overlaps(lights);
  return { lights: ranked.map(({ light }) => light).filter((light) => overlaps.add(light)), isDense: true };
}
