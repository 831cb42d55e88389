// Sponge schematics, versions 2 and 3.
import { boxVolume, type Box } from '../../core/box.js';
import { MAX_COORDINATE } from '../../core/checks.js';
import { FulgurError } from '../../core/errors.js';
import { damaged } from '../limits.js';
import type { Draft } from './draft.js';
import { compound, listOf, numberOf, type Compound } from './nbt.js';
import { parseState, withoutNamespace } from './state.js';

const WHAT = 'The schematic';

/** Other formats that are NBT too, by a tag that tells them from the rest. */
const RELATIVES = {
  Materials: 'an MCEdit .schematic, from before Minecraft 1.13',
  Blocks: 'an MCEdit .schematic, from before Minecraft 1.13',
  palette: "a structure block's .nbt",
  palettes: "a structure block's .nbt",
  Data: "a world's level.dat (its blocks are in region/*.mca)",
  Inventory: "a player's .dat (the world's blocks are in region/*.mca)",
  data: 'a .dat of a map or other saved data (the blocks are in region/*.mca)',
  sections: 'one chunk out of a region',
  Level: 'one chunk out of a region',
};

/** The part of a schematic that holds its palette and blocks. Refuses any other NBT. */
function blocksOf(schematic: Compound): Compound {
  const version = numberOf(schematic.Version);
  const blocks = 'BlockData' in schematic ? { ...schematic, Data: schematic.BlockData } : compound(schematic.Blocks);
  if ((version === 2 || version === 3) && 'Palette' in blocks) return blocks;
  const relative = 'Data' in blocks ? undefined : Object.entries(RELATIVES).find(([tag]) => tag in schematic)?.[1];
  throw new FulgurError(
    'unsupported-format',
    `The file is ${relative ?? describeSponge(version, blocks)}. Of schematics, Sponge versions 2 and 3 and .litematic can be read.`,
  );
}

function describeSponge(version: number, blocks: Compound): string {
  if (version === 2 || version === 3) return `a schematic without ${'Data' in blocks ? 'a palette' : 'blocks'}`;
  if (!Number.isNaN(version)) return `a Sponge schematic of version ${version}`;
  return 'Data' in blocks
    ? 'a Sponge schematic without a Version, as those of version 1 can be'
    : 'NBT, but no schematic';
}

function boxOf({ Width, Height, Length, Offset = [0, 0, 0] }: Compound): Box {
  const sides = [Width, Height, Length].map(numberOf);
  if (!sides.every(Number.isInteger)) throw damaged(WHAT, 'it lacks its Width, Height or Length');
  const origin = Offset instanceof Int32Array ? [...Offset] : listOf(Offset).map(numberOf);
  if (origin.length !== 3 || !origin.every((start) => Number.isInteger(start) && Math.abs(start) <= MAX_COORDINATE / 2))
    throw damaged(WHAT, `its offset is [${origin.slice(0, 4).join(', ')}]`);
  // Sizes are unsigned, in tags that are signed.
  return { origin, size: sides.map((side) => side & 0xffff) };
}

function decodeVarints(data: Int8Array, idsByIndex: ReadonlyMap<number, number>, cells: number): Uint16Array {
  const ids = new Uint16Array(cells);
  let at = 0;
  for (let cell = 0, lastIndex = -1, id: number | undefined; cell < cells; cell++) {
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
  // Zeros can be padding. Anything else means that the size is wrong, and with it every row.
  if (data.subarray(at).some(Boolean)) throw damaged(WHAT, 'it has more blocks than its size holds');
  return ids;
}

/** Version 2 has a biome for each column, and 3 for each cell, of which the top layer counts. */
function readBiomes(schematic: Compound, { origin, size }: Box, draft: Draft): void {
  const { Palette = schematic.BiomePalette, Data = schematic.BiomeData } = compound(schematic.Biomes);
  const entries = Object.entries(compound(Palette));
  const columns = size[0] * size[2];
  const cells = 'BiomeData' in schematic ? columns : columns * size[1];
  if (!(Data instanceof Int8Array) || entries.length === 0 || Data.length < cells) return;
  const places = new Map(entries.map(([, index], place) => [numberOf(index), place]));
  const top = decodeVarints(Data, places, cells).subarray(cells - columns);
  top.forEach((place, at) => {
    const [x, z] = [origin[0] + (at % size[0]), origin[2] + Math.floor(at / size[0])];
    draft.biomes.set(x, z, withoutNamespace(entries[place][0]));
  });
}

export function readSchematic(root: Compound, draft: Draft, warn: (message: string) => void): void {
  const schematic = compound(root.Schematic ?? root);
  const [blocks, box] = [blocksOf(schematic), boxOf(schematic)];
  if (!(blocks.Data instanceof Int8Array) || blocks.Data.length < boxVolume(box))
    throw damaged(WHAT, `it has too few blocks for its size, ${box.size.join('×')}`);
  draft.claim(box);

  const dataVersion = numberOf(schematic.DataVersion);
  const entries = Object.entries(compound(blocks.Palette)).map(
    ([state, index]) => [numberOf(index), draft.idOf(parseState(state, dataVersion))] as const,
  );
  draft.place(box, decodeVarints(blocks.Data, new Map(entries), boxVolume(box)));
  try {
    readBiomes(schematic, box, draft);
  } catch (error) {
    if (!(error instanceof FulgurError)) throw error;
    warn("The schematic's biomes are damaged, and were left out.");
  }
}
