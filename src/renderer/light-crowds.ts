// Bounds the lights that one point has to look at, however many a frame has.
import { constants } from '../../wgsl/renderer/environment.wgsl';
import { constants as limits } from '../../wgsl/renderer/shading/moving_lights.wgsl';
import type { CheckedLight } from '../core/point-light.js';
import { clamp } from '../core/scalar.js';
import { add, distance, type Vec3 } from '../core/vector.js';

const { LIGHT_ROWS } = constants;
const { OWN_RAYS, SHARED_RAYS, MOST_LIGHTS_AT_POINT } = limits;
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

/** The place of a block along a Z-order curve through 256³ of them. */
function zOrderOf({ position }: CheckedLight): number {
  let order = 0;
  for (let bit = 7; bit >= 0; bit--) for (const value of position) order = 2 * order + ((Math.floor(value) >> bit) & 1);
  return order;
}

function sortedBy<Light>(lights: readonly Light[], keyOf: (light: Light) => number): Light[] {
  const keyed = lights.map((light) => ({ light, key: keyOf(light) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ light }) => light);
}

/** Those of one block and one range become one light, where the brightest of them is. */
function mergedByBlock<Light extends CheckedLight>(brightestFirst: readonly Light[]): Light[] {
  const merged = new Map<string, Light>();
  for (const light of brightestFirst) {
    const key = [...light.position, light.range].map(Math.floor).join();
    const first = merged.get(key);
    merged.set(key, first ? { ...first, color: add(first.color, light.color) } : light);
  }
  return [...merged.values()];
}

/** Those that are the brightest as seen from the eye, as many as fit. */
function strongestOf<Light extends CheckedLight>(lights: readonly Light[], eye: Vec3): Light[] {
  const dimnessOf = ({ color, position, range }: Light): number =>
    -Math.max(...color) * (range / (range + distance(position, eye))) ** 2;
  const merged = mergedByBlock(sortedBy(lights, dimnessOf));
  const overlaps = new Overlaps(merged);
  return sortedBy(merged, dimnessOf).filter((light) => overlaps.add(light));
}

export function thinOut<Light extends CheckedLight>(lights: readonly Light[], eye: Vec3): Crowd<Light> {
  const mostRays = OWN_RAYS + SHARED_RAYS;
  if (lights.length <= mostRays) return { lights, isDense: false };
  const overlaps = new Overlaps(lights);
  const fitting = lights.every((light) => overlaps.add(light)) ? lights : strongestOf(lights, eye);
  if (overlaps.most <= mostRays) return { lights, isDense: false };
  // Weak lights that follow each other share a ray, so they should stand together.
  return { lights: sortedBy(fitting, zOrderOf), isDense: true };
}
