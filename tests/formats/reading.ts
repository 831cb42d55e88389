import type { VoxelWorld } from 'fulgur';
import { readWorld, type Folder, type ReadOptions } from 'fulgur/formats';

export async function readWithWarnings(
  input: Uint8Array | Folder,
  options: ReadOptions = {},
): Promise<{ world: VoxelWorld; warnings: string[] }> {
  const warnings: string[] = [];
  return { world: await readWorld(input, { ...options, onWarning: (warning) => warnings.push(warning) }), warnings };
}

export const nameAt = (world: VoxelWorld, cell: number[]): string => world.palette[world.getBlock(cell)].name;

export const countBlocks = (world: VoxelWorld): number =>
  [...world.contentBoxes()].reduce((sum, box) => sum + world.getBlocks(box).filter(Boolean).length, 0);
