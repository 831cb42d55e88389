// The rules for placing and breaking blocks.
import { raycast, type Ray, type RayHit, type ShapeBox } from 'fulgur';
import { isInBox } from '../shell/space.js';
import { blockAt, isWater, overlap, shifted, solidBoxesOf, type Land } from './obstacles.js';
import type { Edit } from './streamer.js';

export const HOTBAR = [
  'planks',
  'cobbles',
  'slab',
  'glass',
  'red glass',
  'blue glass',
  'water',
  'oak leaves',
  'lantern',
];
const REACH = 7;
const SIDES_AND_TOP = [
  [-1, 0, 0],
  [1, 0, 0],
  [0, 0, -1],
  [0, 0, 1],
  [0, 1, 0],
];

/** An edit, or the reason why there is none. */
export type Outcome = Edit | string;

const OUT_OF_REACH = 'There is no block within reach.';

export const aim = ({ world, bounds }: Land, gaze: Ray): RayHit | undefined =>
  raycast(world, gaze, { maxDistance: REACH, bounds, filter: (block) => !isWater(block) });

export function planBreaking(land: Land, hit: RayHit | undefined): Outcome {
  if (!hit) return OUT_OF_REACH;
  const { cell } = hit;
  if (cell[1] === land.bounds.origin[1]) return 'The floor of the world stays.';
  // Water does not flow, so a hole in a lake is filled here. One wet side is a shore, or a block that was poured.
  const wetSides = SIDES_AND_TOP.filter((side) =>
    isWater(
      blockAt(
        land,
        cell.map((value, axis) => value + side[axis]),
      ),
    ),
  );
  const isFlooded = wetSides.length > 1 || wetSides.some(([, up]) => up > 0);
  return { cell, id: isFlooded ? land.world.idOf('water') : 0 };
}

/** `bodies` are not to be walled in. */
export function planPlacing(land: Land, hit: RayHit | undefined, id: number, bodies: readonly ShapeBox[]): Outcome {
  if (!hit) return OUT_OF_REACH;
  const { world, bounds } = land;
  // A plant gives way.
  const cell = world.palette[hit.id].crossed ? hit.cell : hit.cell.map((value, axis) => value + hit.normal[axis]);
  if (!isInBox(bounds, cell)) return 'That is beyond the edge of the world.';
  const present = blockAt(land, cell);
  if (solidBoxesOf(present).length > 0) return `There is ${present.name} there already.`;
  const boxes = solidBoxesOf(world.palette[id]).map((box) => shifted(box, cell));
  if (boxes.some((box) => bodies.some((body) => overlap(box, body)))) return 'Someone is standing there.';
  // The aim passes through water, so pouring it again is the way to take it back.
  return { cell, id: isWater(present) && isWater(world.palette[id]) ? 0 : id };
}
