// Solves a batch on the CPU, in the steps of wgsl/flood and on the same words of 32 cells.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import type { Box } from '../core/box.js';
import { FACE_NORMALS } from '../core/faces.js';
import { lowestBit } from '../core/scalar.js';
import type { Batch } from './batches.js';
import { BrickCells } from './cpu-brick.js';
import { darkChannels } from './cpu-levels.js';
import { packBrick, type PackInputs } from './cpu-pack.js';
import { Spreader } from './cpu-spread.js';
import { unpackBrick } from './cpu-unpack.js';
import { BatchWords, CHANNELS, nibbleOf, sourceList } from './cpu-words.js';
import { BRICK_HEIGHT, FIRST_FREE_SLOT, RECORD_LENGTH, TEXEL_CLOSED_SHIFT, WORDS_PER_BRICK } from './layout.js';

export interface KernelInputs extends PackInputs {
  readonly window: Box;
  readonly records: Int32Array;
  readonly texels: Int32Array;
}

/** Makes sources of the cells that the stored light behind a face of a brick steps into. */
function loadRim(words: BatchWords, slot: number, brick: BrickCells, face: number, texels: Int32Array): void {
  const { height } = brick;
  const [stepX, stepY, stepZ] = FACE_NORMALS[face];
  const border = stepY === 0 ? ~0 : 1 << (stepY < 0 ? 0 : BRICK_HEIGHT - 1);
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    const x = (lane & 7) + stepX;
    const z = (lane >> 3) + stepZ;
    if (stepY === 0 && (x | z) >> 3 === 0) continue;
    const word = slot * WORDS_PER_BRICK + lane;
    const start = brick.columnAt(x, z) * height;
    const shut = words.closed.length > 0 ? words.closed[6 * word + face] : 0;
    for (let cells = words.open[word] & border & ~shut; cells; cells &= cells - 1) {
      const cell = cells & -cells;
      const texel = texels[start + ((brick.floor + lowestBit(cell) + stepY + height) % height)];
      if ((texel >> (TEXEL_CLOSED_SHIFT + (face ^ 1))) & 1) continue;
      for (let channel = 0; channel < CHANNELS; channel++) {
        const level = nibbleOf(texel, channel);
        if (words.costly[word] & cell) words.enterCostlyCells(channel, word, cell, level);
        else if (level > 1) words.sources.add(sourceList(channel, level - 1), word, cell);
      }
    }
  }
}

export function solveBatch(inputs: KernelInputs, { solved, rim }: Batch): void {
  const { window, records, texels } = inputs;
  const words = new BatchWords(rim.firstSlot, solved[1].count > 0);
  const bricks: BrickCells[] = [];
  for (let slot = FIRST_FREE_SLOT; slot < rim.firstSlot; slot++) {
    const record = solved[0].firstRecord + bricks.length;
    const brick = new BrickCells(window, records, record);
    bricks.push(brick);
    const neighbours = record * RECORD_LENGTH + BRICK_WORDS.neighbours;
    const isRim = (face: number): boolean => records[neighbours + face] >= rim.firstSlot;
    for (let face = 0; face < 6; face++) if (!isRim(face)) words.links[6 * slot + face] = records[neighbours + face];
    packBrick(words, slot, brick, inputs);
    for (let face = 0; face < 6; face++) if (isRim(face)) loadRim(words, slot, brick, face, texels);
  }
  const spreader = new Spreader(words);
  const channels = darkChannels(rim.firstSlot);
  channels.forEach((levels, channel) => spreader.spreadChannel(channel, levels));
  bricks.forEach((brick, index) => unpackBrick(texels, brick, words, FIRST_FREE_SLOT + index, channels));
}
