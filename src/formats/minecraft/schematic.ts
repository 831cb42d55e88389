// Sponge schematics, versions 2 and 3.
import { boxVolume, tilesOf } from '../../core/box.js';
import { MAX_COORDINATE } from '../../core/checks.js';
import { FulgurError } from '../../core/errors.js';
import { CHUNK_SIZE } from '../../world/chunk.js';
import type { VoxelWorld } from '../../world/voxel-world.js';
import { checkLimit, MAX_FILE_CHUNKS, MAX_UNPACKED_BYTES } from '../limits.js';
import { StatePalette } from './blocks.js';
import { compound, damaged, inflate, numberOf, parseNbt, type Compound } from './nbt.js';
import { parseState } from './state.js';

const WHAT = 'The schematic';

/** Other formats that are NBT too, by a tag that only they have. */
const RELATIVES = {
  Materials: 'an MCEdit .schematic, from before Minecraft 1.13',
  Regions: 'a Litematica .litematic',
  palette: "a structure block's .nbt",
  Data: "a world's level.dat (its blocks are in region/*.mca)",
};

function checkVersion(schematic: Compound): number {
  const version = numberOf(schematic.Version);
  const relative = Object.entries(RELATIVES).find(([tag]) => tag in schematic)?.[1];
  if (!relative && (version === 2 || version === 3)) return version;
  const found =
    relative ?? (Number.isNaN(version) ? 'NBT, but no schematic' : `a Sponge schematic of version ${version}`);
  throw new FulgurError('unsupported-format', `The file is ${found}. Only Sponge .schem versions 2 and 3 can be read.`);
}

function decodeVarints(data: Int8Array, idsByIndex: ReadonlyMap<number, number>, cells: number): Uint16Array {
  const ids = new Uint16Array(cells);
  for (let cell = 0, at = 0, lastIndex = -1, id: number | undefined; cell < cells; cell++) {
    let index = 0;
    for (let shift = 0, byte = -1; byte < 0; shift += 7) {
      if (at === data.length || shift > 28) throw damaged(WHAT, 'its blocks end too soon');
      byte = data[at++];
      index |= (byte & 127) << shift;
    }
    if (index !== lastIndex) [lastIndex, id] = [index, idsByIndex.get(index)];
    if (id === undefined) throw damaged(WHAT, `block ${index} is not in its palette`);
    ids[cell] = id;
  }
  return ids;
}

export async function readSchematic(bytes: Uint8Array, warn: (message: string) => void): Promise<VoxelWorld> {
  const nbt = bytes[0] === 0x1f ? await inflate('The file', bytes, 'gzip', MAX_UNPACKED_BYTES) : bytes;
  if (nbt[0] !== 10)
    throw new FulgurError('unsupported-format', 'The file is a gzip archive, but not of a Sponge schematic.');
  const { root } = await parseNbt(WHAT, nbt);
  const schematic = compound(root.Schematic ?? root);
  const blocks =
    checkVersion(schematic) === 3
      ? compound(schematic.Blocks)
      : { Palette: schematic.Palette, Data: schematic.BlockData };
  // Sizes are unsigned, in tags that are signed.
  const size = [schematic.Width, schematic.Height, schematic.Length].map((side) => numberOf(side) & 0xffff);
  const origin =
    schematic.Offset instanceof Int32Array && schematic.Offset.length === 3 ? [...schematic.Offset] : [0, 0, 0];
  if (origin.some((start) => Math.abs(start) > MAX_COORDINATE / 2))
    throw damaged(WHAT, `its offset is ${origin.join(', ')}`);
  const box = { origin, size };
  if (!(blocks.Data instanceof Int8Array) || blocks.Data.length < boxVolume(box))
    throw damaged(WHAT, `it has too few blocks for its size, ${size.join('×')}`);
  checkLimit('chunks of 32³ cells', boxVolume(tilesOf(box, CHUNK_SIZE)), MAX_FILE_CHUNKS);

  const [palette, dataVersion] = [new StatePalette(), numberOf(schematic.DataVersion)];
  const entries = Object.entries(compound(blocks.Palette)).map(
    ([state, index]) => [numberOf(index), palette.idOf(parseState(state, dataVersion))] as const,
  );
  palette.world.setBlocks(box, decodeVarints(blocks.Data, new Map(entries), boxVolume(box)));
  palette.reportUnknown(warn);
  return palette.world;
}
