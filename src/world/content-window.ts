// Picks the part of a loaded world to light and draw.
import { boxCentre, forEachCell, intersectBoxes, joinBoxes, type Box } from '../core/box.js';
import { checkArray, checkCell } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_SIDE, chunkKey } from './chunk.js';
import { BOTTOMLESS, ColumnHeights, columnsOf } from './column-heights.js';
import { checkWorld, type VoxelWorld } from './voxel-world.js';

/** A size that suits a piece of open landscape, such as a Minecraft region. */
export const REGION_WINDOW: Vec3 = [144, 72, 144];

export interface WindowOptions {
  /** Default `[512, 384, 512]`. */
  readonly maxSize?: Vec3;
  /** `[x, z]` to centre on, or `[x, y, z]` to make y its top layer too. Default: the most varied area, seen from above. */
  readonly centre?: readonly number[];
}

const WINDOW_FIELDS: Fields<WindowOptions> = { maxSize: 'other', centre: 'other' };

/** A stack of chunks, as seen from above. */
interface Plot {
  readonly centre: Vec3;
  /** A block of its surface, of the median height. */
  readonly ground: Vec3;
  readonly interest: number;
}

/**
 * Each kind of block counts by the logarithm of the area of its patches. So one kind that covers everything counts for
 * little, lone blocks count for nothing, and buildings, paths and fields count for most.
 */
function interestOf(world: VoxelWorld, cells: readonly Vec3[]): number {
  const areas = new Map<number, number>();
  for (const [x, y, z] of cells) {
    const id = world.idAt(x, y, z);
    if (world.idAt(x - 1, y, z) === id || world.idAt(x, y, z - 1) === id) areas.set(id, (areas.get(id) ?? 1) + 1);
  }
  return [...areas.values()].reduce((sum, area) => sum + Math.log(area), 1) ** 2;
}

function survey(world: VoxelWorld, boxes: readonly Box[]): Plot[] {
  const stacks = new Map<string, Box>();
  for (const box of boxes) {
    const key = chunkKey(box.origin.with(1, 0));
    stacks.set(key, joinBoxes(stacks.get(key), box));
  }
  const heights = new ColumnHeights(world, CHUNK_SIDE, CHUNK_SIDE, () => 'top');
  return [...stacks.values()].flatMap((stack) => {
    heights.refresh(stack);
    const surface: Vec3[] = [];
    forEachCell({ origin: stack.origin, size: stack.size.with(1, 1) }, (x, _, z) => {
      if (heights.at(x, z) !== BOTTOMLESS) surface.push([x, heights.at(x, z) - 1, z]);
    });
    const ground = surface.sort((a, b) => a[1] - b[1]).at(surface.length >> 1);
    return ground ? [{ centre: boxCentre(stack), ground, interest: interestOf(world, surface) }] : [];
  });
}

const totalInterest = (plots: readonly Plot[]): number => plots.reduce((sum, { interest }) => sum + interest, 0);

/** The weighted middle of the window, of those around the most interesting plots, that holds the most. */
function busiestPlace(plots: readonly Plot[], size: Vec3): Vec3 {
  const isNear = (a: Vec3, b: Vec3): boolean => [0, 2].every((axis) => Math.abs(a[axis] - b[axis]) <= size[axis] / 2);
  const { ground, near, total } = plots
    .toSorted((a, b) => b.interest - a.interest)
    .slice(0, 64)
    .map((seed) => {
      const around = plots.filter(({ centre }) => isNear(centre, seed.centre));
      return { ground: seed.ground, near: around, total: totalInterest(around) };
    })
    .reduce((best, next) => (next.total > best.total ? next : best));
  return ground.map((block, axis) => {
    const middle = near.reduce((sum, { centre, interest }) => sum + centre[axis] * interest, 0) / total;
    // Among scattered blocks the middle may be empty, so one block is kept in the window.
    return clamp(middle, block + 1 - size[axis] / 2, block + size[axis] / 2);
  });
}

/** Over the highest blocks, unless a peak or a spire would lift the window off the ground around it. */
function topOver(plots: readonly Plot[], floor: number, ceiling: number, height: number): number {
  let left = totalInterest(plots) / 2;
  const median = plots.toSorted((a, b) => a.ground[1] - b.ground[1]).find(({ interest }) => (left -= interest) <= 0);
  if (!median || median.ground[1] >= ceiling - height) return ceiling;
  return Math.max(median.ground[1] + Math.ceil(0.75 * height), floor + height);
}

function checkCentre(centre: readonly number[]): Vec3 {
  const { length } = checkArray('centre', centre);
  if (length !== 2 && length !== 3) throw invalidArgument('centre', centre, '[x, z] or [x, y, z]');
  return checkCell('centre', length === 3 ? centre : [centre[0], 0, centre[1]]);
}

/** The box of all of a world's blocks or, where that is larger than `maxSize`, of the surface of one part of them. */
export function contentWindow(world: VoxelWorld, options: WindowOptions = {}): Box {
  checkWorld(world);
  const { maxSize = [512, 384, 512], centre } = checkFields('options', options, WINDOW_FIELDS);
  const [limits, chosen] = [checkCell('maxSize', maxSize, 1), centre === undefined ? undefined : checkCentre(centre)];
  const boxes = [...world.contentBoxes()];
  const content = boxes.reduce<Box | undefined>(joinBoxes, undefined);
  if (!content) return { origin: [0, 0, 0], size: [1, 1, 1] };
  const size = limits.map((side, axis) => Math.min(side, content.size[axis]));
  if (!chosen && size.every((side, axis) => side === content.size[axis])) return content;

  const middle = chosen ?? busiestPlace(survey(world, boxes), size);
  const origin = middle.map((value, axis) =>
    clamp(
      Math.round(value - size[axis] / 2),
      content.origin[axis],
      content.origin[axis] + content.size[axis] - size[axis],
    ),
  );
  const columns = columnsOf({ origin, size });
  const parts = boxes.flatMap((box) => intersectBoxes(box, columns) ?? []);
  const inside = parts.reduce<Box | undefined>(joinBoxes, undefined);
  if (!inside) throw invalidArgument('centre', centre, 'near some blocks');
  const [floor, ceiling] = [inside.origin[1], inside.origin[1] + inside.size[1]];
  const top =
    centre?.length === 3
      ? clamp(middle[1] + 1, floor + 1, ceiling)
      : topOver(survey(world, parts), floor, ceiling, size[1]);
  const height = Math.min(size[1], top - floor);
  return { origin: inside.origin.with(1, top - height), size: inside.size.with(1, height) };
}
