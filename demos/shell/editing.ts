import type { BlockDefinition, Ray, Vec3, VoxelWorld } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';
import type { History, Step } from './history.js';
import { NOTHING_THERE, pick, type Drawn } from './picking.js';
import { DOUBLE_SLAB, slabToDouble } from './slabs.js';
import { isInBox } from './space.js';

/** The built-in blocks that a click can place. */
export const PLACEABLE = [
  'lantern',
  'torch',
  'white lamp',
  'violet crystal',
  'cyan crystal',
  'rose crystal',
  'green crystal',
  'cobbles',
  'planks',
  'slab',
  'glass',
  'red glass',
  'blue glass',
  'water',
];

let definitions: BlockDefinition[] | undefined;

/** A loaded world gets the built-in block added to its palette on first use. */
function idFor(world: VoxelWorld, name: string): number {
  definitions ??= terrainPalette();
  const id = world.palette.findIndex((block) => block.name === name);
  return id >= 0 ? id : world.addBlockType(definitions.find((block) => block.name === name)!);
}

function cellStep(name: string, world: VoxelWorld, cell: Vec3, id: number): Step {
  let held = id;
  const swap = (): void => {
    const present = world.getBlock(cell);
    world.setBlock(cell, held);
    held = present;
  };
  return { name, swap };
}

/** Removes the block under a ray. Returns what to tell the user. */
export function removeAt(drawn: Drawn, ray: Ray, history: History): string {
  const hit = pick(drawn, ray);
  if (!hit) return NOTHING_THERE;
  // The ray may meet the water around a block, which goes first and leaves that water.
  const { name, standsIn = 0 } = drawn.world.palette[drawn.world.getBlock(hit.cell)];
  const what = `${name} at ${hit.cell.join(', ')}`;
  history.take(cellStep(`removing ${what}`, drawn.world, hit.cell, standsIn));
  return `Removed ${what}.`;
}

/** Places a block against the one under a ray. Returns what to tell the user. */
export function placeAt(drawn: Drawn, ray: Ray, name: string, history: History): string {
  const { world } = drawn;
  const hit = pick(drawn, ray);
  if (!hit) return NOTHING_THERE;
  const put = (block: string, cell: Vec3, note = ''): string => {
    const what = `${block} at ${cell.join(', ')}`;
    history.take(cellStep(`placing ${what}`, world, cell, idFor(world, block)));
    return `Placed ${what}${note}.`;
  };
  const slab = slabToDouble(world, hit, name);
  if (slab && isInBox(drawn.bounds, slab)) return put(DOUBLE_SLAB, slab, ', from two slabs');
  const cell = hit.cell.map((value, axis) => value + hit.normal[axis]);
  const present = world.palette[world.getBlock(cell)];
  if (!isInBox(drawn.bounds, cell)) {
    if (present.shape.length === 0) return 'There is no room: that is beyond the edge of what is shown.';
    // Nothing would show beyond a cut through the world, so the block is set into the cut.
    return put(name, hit.cell, `, in place of ${world.palette[hit.id].name}`);
  }
  if (present.shape.length > 0 && present.alpha === 1) return `There is already ${present.name} at ${cell.join(', ')}.`;
  if (cell.every((value, axis) => value === Math.floor(ray.origin[axis]))) return 'That is where the camera is.';
  return put(name, cell);
}
