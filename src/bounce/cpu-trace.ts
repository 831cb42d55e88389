// The twin of wgsl/bounce/trace.wgsl. It goes cell by cell, where that leaps.
import { constants as fieldConstants } from '../../wgsl/bounce/field.wgsl';
import { constants } from '../../wgsl/bounce/trace.wgsl';
import { add, multiply, scale, subtract, type Vec3 } from '../core/vector.js';
import type { ShapeBox } from '../world/block.js';
import type { Colors, CpuField } from './cpu-field.js';

const { NO_SIDE, ENDLESS } = constants;
const BLACK = [0, 0, 0];

export interface Traced {
  readonly through: Vec3;
  readonly light: Colors;
  readonly counts: number;
}

export const NOTHING: Traced = { through: BLACK, light: [BLACK, BLACK, BLACK], counts: 0 };

export interface CpuRay {
  readonly origin: Vec3;
  /** From the cell `origin`. */
  readonly start: Vec3;
  readonly direction: Vec3;
  readonly reach: number;
  /** What a face on its way passes on. A shadow ray takes nothing. */
  readonly takes?: (face: number) => Colors;
}

function seesSky({ window: { box, heights, hangsFree } }: CpuField, cell: Vec3): boolean {
  const [x, y, z] = add(box.origin, cell);
  return cell[1] < 0 ? hangsFree : y >= heights.at(x, z);
}

function nearestBox(boxes: readonly ShapeBox[], start: Vec3, perCell: Vec3): { distance: number; side: number } {
  let nearest = { distance: ENDLESS, side: NO_SIDE };
  for (const { min, max } of boxes) {
    const [toLow, toHigh] = [min, max].map((corner) => multiply(subtract(corner, start), perCell));
    const entries = toLow.map((value, axis) => Math.min(value, toHigh[axis]));
    const [distance, exit] = [
      Math.max(...entries),
      Math.min(...toLow.map((value, axis) => Math.max(value, toHigh[axis]))),
    ];
    const axis = entries.indexOf(distance);
    if (Math.max(distance, 0) <= exit && distance < nearest.distance)
      nearest = { distance, side: 2 * axis + Number(perCell[axis] < 0) };
  }
  return nearest;
}

export function trace(field: CpuField, { origin, start, direction, reach, takes }: CpuRay): Traced {
  const { world, window } = field;
  const perCell = direction.map((value) => (value >= 0 ? 1 : -1) / Math.max(Math.abs(value), 1e-7));
  const cell = [...add(origin, start.map(Math.floor))];
  const exits = cell.map(
    (value, axis) => (value - origin[axis] + Number(perCell[axis] > 0) - start[axis]) * perCell[axis],
  );
  let [through, light]: [Vec3, Colors] = [[1, 1, 1], NOTHING.light];
  for (let distance = 0, side = NO_SIDE, previous = 0; distance < reach;) {
    if (!field.holds(cell) || (direction[1] >= 0 && cell[1] >= window.top))
      return { through: seesSky(field, cell) ? through : BLACK, light, counts: 1 };
    const axis = exits[0] <= Math.min(exits[1], exits[2]) ? 0 : exits[1] <= exits[2] ? 1 : 2;
    const nextSide = 2 * axis + Number(perCell[axis] < 0);
    const id = field.isMatter(cell)
      ? world.idAt(window.box.origin[0] + cell[0], window.box.origin[1] + cell[1], window.box.origin[2] + cell[2])
      : 0;
    if (id !== 0) {
      const { traits, boxes, cover, tint } = window.optics.blocks[id];
      const isShut = (traits & (fieldConstants.BLOCKS_RAYS | ((1 << side) & 63))) !== 0;
      const box = nearestBox(boxes, subtract(start, subtract(cell, origin)), perCell);
      const stops = isShut || box.distance < reach || ((traits & (1 << (nextSide ^ 1))) !== 0 && exits[axis] < reach);
      const share = scale(through, stops ? 1 : cover * Number(id !== previous));
      const face = field.faceNumberAt(cell, stops && !isShut ? box.side : side);
      if (takes && face !== undefined) {
        const outgoing = takes(face);
        light = light.map((sum, source) => add(sum, multiply(outgoing[source], share)));
      }
      if (stops)
        return (isShut && side === NO_SIDE) || box.distance < 0 ? NOTHING : { through: BLACK, light, counts: 1 };
      if (id !== previous) through = multiply(through, tint);
    }
    [distance, side, previous] = [exits[axis], nextSide, id];
    cell[axis] += Math.sign(perCell[axis]);
    exits[axis] += Math.abs(perCell[axis]);
  }
  return { through, light, counts: 1 };
}
