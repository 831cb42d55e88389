// The steps that all of Minecraft's files share, from a draft to a world.
import { VoxelWorld } from '../../world/voxel-world.js';
import { isFolder, type Folder } from '../folder.js';
import type { PackStack } from '../pack/pack-stack.js';
import { isRegion } from '../region-table.js';
import { rememberDimension, type Dimension } from '../settings.js';
import { plainBlock, reportUnknown } from './blocks.js';
import { Draft } from './draft.js';
import { readLitematic } from './litematic.js';
import { parseNbtFile } from './nbt.js';
import { ChunkTally, readRegion } from './region.js';
import { readSchematic } from './schematic.js';
import { readWorldFolder, type Area } from './world-folder.js';

type Warn = (message: string) => void;

/** Returns the dimension, where a folder's layout tells it. */
async function fill(draft: Draft, input: Uint8Array | Folder, area: Area, warn: Warn): Promise<Dimension | undefined> {
  if (isFolder(input)) return readWorldFolder(input, area, draft, warn);
  if (isRegion(input)) {
    const tally = new ChunkTally();
    await readRegion({ bytes: input, name: 'the region' }, draft, tally);
    tally.report(warn);
  } else {
    const root = await parseNbtFile('The schematic', input);
    if ('Regions' in root) readLitematic(root, draft);
    else readSchematic(root, draft, warn);
  }
  return undefined;
}

function paintedWorld({ states }: Draft, warn: Warn): VoxelWorld {
  reportUnknown(states, warn);
  return new VoxelWorld({ palette: [{ name: 'air' }, ...states.map(plainBlock)] });
}

export async function readMinecraft(
  input: Uint8Array | Folder,
  area: Area,
  packs: PackStack | undefined,
  warn: Warn,
): Promise<VoxelWorld> {
  const draft = new Draft();
  const byFolder = await fill(draft, input, area, warn);
  const world = packs ? packs.worldOf(draft.states, warn) : paintedWorld(draft, warn);
  draft.moveInto(world);
  draft.biomes.paint(world, packs?.colorMaps);
  // A schematic is a thing to look at, wherever it was cut out. A lone `region` folder may be of any dimension.
  const isLand = isFolder(input) || isRegion(input);
  const found = byFolder && byFolder !== 'overworld' ? byFolder : draft.biomes.dimension;
  rememberDimension(world, area.dimension ?? (isLand ? found : 'overworld'));
  return world;
}
