import { raycast, type BlockDefinition, type Box, type Ray, type VoxelWorld } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';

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

/** Places a block against the one under a ray, or with no name removes that one. Returns what to tell the user. */
export function editAt(world: VoxelWorld, { origin, size }: Box, ray: Ray, name?: string): string {
  const hit = raycast(world, ray, 8192);
  if (!hit) return 'There is no block under the pointer.';
  const cell = name ? hit.cell.map((value, axis) => value + hit.normal[axis]) : hit.cell;
  if (cell.some((value, axis) => value < origin[axis] || value >= origin[axis] + size[axis]))
    return 'That is outside the lit window.';
  world.setBlock(cell, name ? idFor(world, name) : 0);
  return `${name ? `Placed ${name}` : `Removed ${world.palette[hit.id].name}`} at ${cell.join(', ')}.`;
}
