import type { Ray, Vec3 } from 'fulgur';
import type { History, Step } from '../shell/history.js';
import { pick, type Drawn } from '../shell/picking.js';

/**
 * Takes hold of the lamp under a ray, if there is one. The function that it returns moves the lamp within its layer to
 * the free cell under another ray, and returns that cell. A whole drag is one step to undo.
 */
export function grabLamp(hall: Drawn, ray: Ray, history: History): ((ray: Ray) => Vec3 | undefined) | undefined {
  const { world, bounds } = hall;
  const hit = pick(hall, ray);
  if (!hit || Math.max(...world.palette[hit.id].emission) === 0) return undefined;
  let [lamp, back] = [hit.cell, hit.cell];
  let step: Step | undefined;
  const moveTo = (cell: Vec3): void => {
    world.setBlock(lamp, 0);
    world.setBlock((lamp = cell), hit.id);
  };
  const swap = (): void => {
    const left = lamp;
    moveTo(back);
    back = left;
  };

  return ({ origin, direction }) => {
    // An undo in the middle of a drag ends it.
    if (step ? !history.endsWith(step) : world.getBlock(lamp) !== hit.id) return undefined;
    const reach = (hit.point[1] - origin[1]) / direction[1];
    const cell = origin.map((start, axis) => (axis === 1 ? lamp[1] : Math.floor(start + direction[axis] * reach)));
    const isInside = [0, 2].every(
      (axis) => cell[axis] > bounds.origin[axis] && cell[axis] < bounds.origin[axis] + bounds.size[axis] - 1,
    );
    if (!(reach > 0 && isInside) || world.getBlock(cell) !== 0) return undefined;
    if (step) moveTo(cell);
    else {
      back = cell;
      history.take((step = { name: `moving the ${world.palette[hit.id].name}`, swap }));
    }
    return cell;
  };
}
