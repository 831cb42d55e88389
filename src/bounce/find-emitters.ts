// A brick's lamps as boxes that shine.
import { constants } from '../../wgsl/bounce/small_lamp.wgsl';
import { add, type Vec3 } from '../core/vector.js';
import type { ShapeBox } from '../world/block.js';
import { AXIS_SHIFTS, cellAt, CELLS, ID_STEPS, paddedAt } from './cells.js';
import type { Emitter } from './emitter-tree.js';
import { BRICK_SIDE } from './options.js';
import type { Surfaces } from './surfaces.js';

const smallWord = ([x, y, z]: Vec3, kind: number, form: number): number =>
  ((x & 63) | ((y & 63) << 6) | ((z & 63) << 12) | (form << 18) | kind) >>> 0;

function bulbAt(cell: Vec3, { min, max }: ShapeBox, radiance: Vec3): Emitter {
  const [x, y, z] = min.map((start, axis) => Math.round(8 * (start + max[axis])));
  const small = smallWord(cell, constants.IS_BULB, x | (y << 4) | (z << 8));
  return { low: add(cell, min), high: add(cell, max), radiance, sides: 63, small };
}

/** Takes the widest, then tallest, rectangle of one id that starts at `bit` out of `ids`, and returns its size. */
function takeRectangle(ids: Uint16Array, bit: number, axis: number): Vec3 {
  const [id, start, size] = [ids[bit], cellAt(bit), [1, 1, 1]];
  const [wide, tall] = [0, 2, 1].filter((other) => other !== axis);
  const [stepAlong, stepUp] = [1 << AXIS_SHIFTS[wide], 1 << AXIS_SHIFTS[tall]];
  while (start[wide] + size[wide] < BRICK_SIDE && ids[bit + size[wide] * stepAlong] === id) size[wide]++;
  const isWholeRow = (row: number): boolean => {
    for (let along = 0; along < size[wide]; along++)
      if (ids[bit + along * stepAlong + row * stepUp] !== id) return false;
    return true;
  };
  while (start[tall] + size[tall] < BRICK_SIDE && isWholeRow(size[tall])) size[tall]++;
  for (let row = 0; row < size[tall]; row++)
    for (let along = 0; along < size[wide]; along++) ids[bit + along * stepAlong + row * stepUp] = 0;
  return size;
}

const shining = /* @__PURE__ */ new Uint16Array(CELLS);

/** Whole faces merge into rectangles, whose light is as exact as one face's. A lone block stays one box. */
export function findEmitters(
  ids: Uint16Array,
  lamps: readonly number[],
  origin: Vec3,
  blocks: readonly Surfaces[],
): Emitter[] {
  const emitters: Emitter[] = [];
  const cubes: number[] = [];
  for (const bit of lamps) {
    const { bulb, radiance } = blocks[ids[paddedAt(bit)]];
    if (bulb) emitters.push(bulbAt(add(origin, cellAt(bit)), bulb, radiance!));
    else cubes.push(bit);
  }
  if (cubes.length === 0) return emitters;

  const boxes = new Map<string, { bit: number; size: Vec3; sides: number }>();
  for (let side = 0; side < 6; side++) {
    for (const bit of cubes) {
      const isCovered = blocks[ids[paddedAt(bit) + ID_STEPS[side]]].closedFaces & (1 << (side ^ 1));
      shining[bit] = isCovered ? 0 : ids[paddedAt(bit)];
    }
    for (const bit of cubes) {
      if (shining[bit] === 0) continue;
      const size = takeRectangle(shining, bit, side >> 1);
      const key = `${bit} ${size.join()}`;
      boxes.set(key, { bit, size, sides: (boxes.get(key)?.sides ?? 0) | (1 << side) });
    }
  }
  for (const { bit, size, sides } of boxes.values()) {
    const low = add(origin, cellAt(bit));
    const small = Math.max(...size) === 1 ? smallWord(low, constants.IS_CUBE, sides) : 0;
    emitters.push({ low, high: add(low, size), radiance: blocks[ids[paddedAt(bit)]].radiance!, sides, small });
  }
  return emitters;
}
