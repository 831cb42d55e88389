// Bounds the lights that one point has to look at, however many a frame has.
import { constants } from '../../wgsl/renderer/shading/moving_lights.wgsl';
import type { CheckedLight } from '../core/point-light.js';
import { clamp } from '../core/scalar.js';
import { add, distance, type Vec3 } from '../core/vector.js';
import { reachOf } from './moving-lights.js';

const { OWN_RAYS, SHARED_RAYS, MOST_LIGHTS_AT_POINT } = constants;
/** In blocks. Lights are counted in cells of a quarter to a half of their mean range, within these. */
const CELL_SIDES = [4, 32];
/** Along each axis. Past this the grid wraps round, and counts too many. */
const MOST_CELLS = [256, 32, 256];

/** How many lights reach each cell of a grid. */
class Overlaps {
  readonly #cellSide: number;
  /** Powers of two. */
  readonly #size: Vec3;
  readonly #counts: Uint8Array;
  most = 0;

  constructor(lights: readonly CheckedLight[]) {
    const meanRange = lights.reduce((sum, { range }) => sum + range, 0) / lights.length;
    this.#cellSide = clamp(2 ** Math.floor(Math.log2(meanRange / 2)), CELL_SIDES[0], CELL_SIDES[1]);
    this.#size = reachOf(lights).size.map((side, axis) =>
      Math.min(2 ** Math.ceil(Math.log2(side / this.#cellSide + 2)), MOST_CELLS[axis]),
    );
    this.#counts = new Uint8Array(this.#size[0] * this.#size[1] * this.#size[2]);
  }

  /** Returns false, and counts nothing, if the light reaches a cell that is full. */
  add(light: CheckedLight): boolean {
    const counts = this.#counts;
    const mayBeFull = this.most === MOST_LIGHTS_AT_POINT;
    if (mayBeFull && this.#someCell(light, (cell) => counts[cell] === MOST_LIGHTS_AT_POINT)) return false;
    this.#someCell(light, (cell) => {
      counts[cell] = Math.min(counts[cell] + 1, MOST_LIGHTS_AT_POINT);
      this.most = Math.max(this.most, counts[cell]);
      return false;
    });
    return true;
  }

  #someCell({ position, range }: CheckedLight, test: (cell: number) => boolean): boolean {
    const [width, height, depth] = this.#size;
    const [middleX, middleY, middleZ] = position.map((value) => value / this.#cellSide);
    const radius = range / this.#cellSide;
    const gapOf = (cell: number, middle: number): number => Math.max(cell - middle, middle - cell - 1, 0);
    for (let y = Math.floor(middleY - radius); y <= middleY + radius; y++) {
      for (let z = Math.floor(middleZ - radius); z <= middleZ + radius; z++) {
        const squaredReach = radius ** 2 - gapOf(y, middleY) ** 2 - gapOf(z, middleZ) ** 2;
        if (squaredReach < 0) continue;
        const reach = Math.sqrt(squaredReach);
        const row = width * ((z & (depth - 1)) + depth * (y & (height - 1)));
        for (let x = Math.floor(middleX - reach); x <= middleX + reach; x++)
          if (test(row + (x & (width - 1)))) return true;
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
