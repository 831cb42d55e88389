// Picks the part of a loaded world to light and draw.
import { boxCentre, intersectBoxes, joinBoxes, type Box } from '../core/box.js';
import { checkArray, checkCell } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { columnsOf } from './column-heights.js';
import type { VoxelWorld } from './voxel-world.js';

/** A size that suits a piece of open landscape, such as a Minecraft region. */
export const REGION_WINDOW: Vec3 = [144, 72, 144];

export interface WindowOptions {
  /** Default `[512, 384, 512]`. */
  readonly maxSize?: Vec3;
  /** `[x, z]` to centre on, or `[x, y, z]` to make y its top layer too. Default: where most kinds of block meet. */
  readonly centre?: readonly number[];
}

/** The weighted middle of the window, of those around the busiest chunks, that holds the most. */
function busiestPlace(world: VoxelWorld, boxes: readonly Box[], size: Vec3): Vec3 {
  const spots = boxes.map((box) => {
    const chunk = world.chunkAt(box.origin[0], box.origin[1], box.origin[2]);
    // A sample is enough to rank them.
    return {
      centre: boxCentre(box),
      weight: typeof chunk === 'number' ? 1 : new Set(chunk.filter((_, cell) => cell % 3 === 0)).size ** 2,
    };
  });
  const isNear = (a: Vec3, b: Vec3): boolean => [0, 2].every((axis) => Math.abs(a[axis] - b[axis]) <= size[axis] / 2);
  const candidates = spots
    .toSorted((a, b) => b.weight - a.weight)
    .slice(0, 64)
    .map(({ centre }) => {
      const near = spots.filter((spot) => isNear(spot.centre, centre));
      const total = near.reduce((sum, { weight }) => sum + weight, 0);
      return {
        total,
        centre: [0, 1, 2].map((axis) => near.reduce((sum, spot) => sum + spot.centre[axis] * spot.weight, 0) / total),
      };
    });
  return candidates.reduce((best, next) => (next.total > best.total ? next : best)).centre;
}

/** The box of all of a world's blocks or, where that is larger than `maxSize`, of the top of one part of them. */
export function contentWindow(world: VoxelWorld, { maxSize = [512, 384, 512], centre }: WindowOptions = {}): Box {
  const boxes = [...world.contentBoxes()];
  const content = boxes.reduce<Box | undefined>(joinBoxes, undefined);
  if (!content) return { origin: [0, 0, 0], size: [1, 1, 1] };
  const size = checkCell('maxSize', maxSize, 1).map((side, axis) => Math.min(side, content.size[axis]));
  if (!centre && size.every((side, axis) => side === content.size[axis])) return content;

  const hasHeight = centre && checkArray('centre', centre).length !== 2;
  const middle = centre
    ? checkCell('centre', hasHeight ? centre : [centre[0], 0, centre[1]])
    : busiestPlace(world, boxes, size);
  const origin = middle.map((value, axis) =>
    clamp(
      Math.round(value - size[axis] / 2),
      content.origin[axis],
      content.origin[axis] + content.size[axis] - size[axis],
    ),
  );
  const columns = columnsOf({ origin, size });
  const inside = boxes
    .flatMap((box) => intersectBoxes(box, columns) ?? [])
    .reduce<Box | undefined>(joinBoxes, undefined);
  if (!inside) throw invalidArgument('centre', centre, 'near some blocks');
  const [floor, ceiling] = [inside.origin[1], inside.origin[1] + inside.size[1]];
  const top = hasHeight ? clamp(middle[1] + 1, floor + 1, ceiling) : ceiling;
  const height = Math.min(size[1], top - floor);
  return { origin: inside.origin.with(1, top - height), size: inside.size.with(1, height) };
}
