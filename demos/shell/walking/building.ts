// The rules for placing and breaking blocks.
import { raycast, type Ray, type RayHit, type ShapeBox, type Vec3 } from 'fulgur';
import { DOUBLE_SLAB, slabToDouble } from '../slabs.js';
import { isInBox, plus } from '../space.js';
import { blockAt, fillingAt, isLiquid, isWater, overlap, shifted, solidBoxesOf, type Land } from './obstacles.js';

const REACH = 7;
const SIDES_AND_TOP = [
  [-1, 0, 0],
  [1, 0, 0],
  [0, 0, -1],
  [0, 0, 1],
  [0, 1, 0],
];

export interface Edit {
  readonly cell: Vec3;
  readonly id: number;
}

/** An edit, or the reason why there is none. */
export type Outcome = Edit | string;

const OUT_OF_REACH = 'There is no block within reach.';

/** Land that is built on. */
export interface Site extends Land {
  /** Whether a cell holds water that the player put there. That is a block like any other, and a lake is not. */
  isPoured(cell: Vec3): boolean;
}

/** The aim passes through a lake, so that its bed can be worked on. */
export function aim(site: Site, gaze: Ray): RayHit | undefined {
  const { world, bounds } = site;
  const atEye = gaze.origin.map(Math.floor);
  if (site.isPoured(atEye)) return { cell: atEye, id: world.getBlock(atEye), normal: [0, 1, 0], point: gaze.origin };
  const options = { maxDistance: REACH, bounds };
  const first = raycast(world, gaze, options);
  if (first && site.isPoured(first.cell)) return first;
  return raycast(world, gaze, { ...options, filter: (block) => !isWater(block) });
}

export function planBreaking(site: Site, hit: RayHit | undefined): Outcome {
  if (!hit) return OUT_OF_REACH;
  const { cell } = hit;
  if (cell[1] === site.bounds.origin[1]) return 'The floor of the world stays.';
  if (site.isPoured(cell)) return { cell, id: 0 };
  const { fluid, standsIn } = blockAt(site, cell);
  if (fluid) return `The ${fluid} cannot be broken, only built over.`;
  if (standsIn !== undefined) return { cell, id: standsIn };
  // Water does not flow, so a hole in a lake is filled here. One wet side is a shore.
  const isLake = (beside: Vec3): boolean => fillingAt(site, beside).name === 'water' && !site.isPoured(beside);
  const wetSides = SIDES_AND_TOP.filter((side) => isLake(plus(cell, side)));
  const isFlooded = wetSides.length > 1 || wetSides.some(([, up]) => up > 0);
  return { cell, id: isFlooded ? site.world.idOf('water') : 0 };
}

/** `bodies` are not to be walled in. */
export function planPlacing(site: Site, hit: RayHit | undefined, id: number, bodies: readonly ShapeBox[]): Outcome {
  if (!hit) return OUT_OF_REACH;
  const { world, bounds } = site;
  const [target, placed] = [world.palette[hit.id], world.palette[id]];
  const slab = slabToDouble(world, hit, placed.name);
  const givesWay = target.crossed || (isLiquid(target) && !isLiquid(placed));
  const cell = slab ?? (givesWay ? hit.cell : plus(hit.cell, hit.normal));
  if (!isInBox(bounds, cell)) return 'That is beyond the edge of the world.';
  const present = blockAt(site, cell);
  const isTaken = solidBoxesOf(present).length > 0 || present.model || (isLiquid(present) && isLiquid(placed));
  if (isTaken && !slab) return `There is ${present.name} there already.`;
  const edit = { cell, id: slab ? world.idOf(DOUBLE_SLAB) : id };
  const boxes = solidBoxesOf(world.palette[edit.id]).map((box) => shifted(box, cell));
  return boxes.some((box) => bodies.some((body) => overlap(box, body))) ? 'Someone is standing there.' : edit;
}
