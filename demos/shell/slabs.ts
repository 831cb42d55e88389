import type { RayHit, Vec3, VoxelWorld } from 'fulgur';

/** What two slabs make. */
export const DOUBLE_SLAB = 'planks';

/** The cell of the slab on which a block of this name, placed at a hit, would be a second slab. */
export function slabToDouble(world: VoxelWorld, hit: RayHit, name: string): Vec3 | undefined {
  if (name !== 'slab') return undefined;
  const beside = hit.cell.map((value, axis) => value + hit.normal[axis]);
  const cells = hit.normal[1] > 0 ? [hit.cell, beside] : [beside];
  return cells.find((cell) => world.palette[world.getBlock(cell)].name === 'slab');
}
