// Litematica's schematics: named boxes, each with a palette of its own.
import { boxVolume, type Box } from '../../core/box.js';
import { MAX_COORDINATE } from '../../core/checks.js';
import { FulgurError } from '../../core/errors.js';
import { damaged } from '../limits.js';
import { unpackIndices } from './bit-array.js';
import { readState } from './chunk.js';
import type { Draft } from './draft.js';
import { compound, listOf, numberOf, type Compound } from './nbt.js';

/** Earlier ones have the block names of Minecraft 1.12. */
const FIRST_VERSION = 5;

/** A size is negative where the box was drawn from its far corner. Its cells still count from the low one. */
function boxOf(what: string, region: Compound): Box {
  const [corner, reach] = [region.Position, region.Size].map((tag) => {
    const { x, y, z } = compound(tag);
    return [x, y, z].map(numberOf);
  });
  if (![...corner, ...reach].every((value) => Number.isInteger(value) && Math.abs(value) <= MAX_COORDINATE / 4))
    throw damaged(what, `its position is [${corner.join(', ')}] and its size [${reach.join(', ')}]`);
  return { origin: corner.map((start, axis) => start + Math.min(reach[axis] + 1, 0)), size: reach.map(Math.abs) };
}

export function readLitematic(root: Compound, draft: Draft): void {
  const version = numberOf(root.Version);
  if (version < FIRST_VERSION) {
    throw new FulgurError(
      'unsupported-format',
      `The file is a Litematica schematic of version ${version}, from before Minecraft 1.13. Save it again in a later one.`,
    );
  }
  const dataVersion = numberOf(root.MinecraftDataVersion);
  for (const [name, tag] of Object.entries(compound(root.Regions))) {
    const [what, region] = [`The schematic's region ${JSON.stringify(name.slice(0, 60))}`, compound(tag)];
    const box = boxOf(what, region);
    if (boxVolume(box) === 0) continue;
    draft.claim(box);
    const ids = listOf(region.BlockStatePalette).map((entry) => draft.idOf(readState(what, entry, dataVersion)));
    if (ids.length === 0) throw damaged(what, 'it has no palette');
    const layout = { length: boxVolume(box), choices: ids.length, leastBits: 2, straddles: true };
    const cells = unpackIndices(what, region.BlockStates, layout).map((index) => ids[index]);
    draft.place(box, cells, { isOverlay: true });
  }
}
