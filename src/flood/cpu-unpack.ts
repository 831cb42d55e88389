// The twin of unpack.wgsl and unlit.wgsl in wgsl/flood: writes finished bricks to the texels.
import { lowestBit } from '../core/scalar.js';
import { indexInChunk } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BrickCells } from './cpu-brick.js';
import { levelRows, loadLevels, type ChannelLevels } from './cpu-levels.js';
import { TEXEL_SPECIAL, texelFlags } from './cpu-texels.js';
import type { BatchWords } from './cpu-words.js';
import { BRICK_HEIGHT, TEXEL_CLOSED_SHIFT, TEXEL_SOLID, WORDS_PER_BRICK } from './layout.js';

/** For the brick being written: where each cell of a word lies in its column of texels. */
const places = /* @__PURE__ */ new Int32Array(BRICK_HEIGHT);

function placeCells({ first, seam, end, floor, height }: BrickCells): void {
  for (let cell = first; cell < end; cell++) places[cell] = floor + cell - (cell < seam ? 0 : height);
}

export function fillBrick(texels: Int32Array, brick: BrickCells, texel: number): void {
  const { first, seam, end, floor, height } = brick;
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    const column = brick.columnAt(lane & 7, lane >> 3);
    if (column < 0) continue;
    const start = column * height + floor;
    for (let at = start + first; at < start + seam; at++) texels[at] = texel;
    for (let at = start + seam; at < start + end; at++) texels[at - height] = texel;
  }
}

export function fillUnlit(texels: Int32Array, brick: BrickCells, world: VoxelWorld, traits: Int32Array): void {
  const { x, y, z, first, end, height } = brick;
  const columns = brick.columns();
  placeCells(brick);
  for (let cell = first; cell < end; cell++) {
    const chunk = world.chunkAt(x, y + cell, z);
    const layer = indexInChunk(x, y + cell, z);
    for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
      const id = typeof chunk === 'number' ? chunk : chunk[layer | (lane & 7) | ((lane & 56) << 2)];
      if (columns[lane] >= 0) texels[columns[lane] * height + places[cell]] = texelFlags(traits[id]);
    }
  }
}

/** Sets a flag in some cells of the word whose column begins at `column`. */
function flagCells(texels: Int32Array, column: number, cells: number, flag: number): void {
  for (; cells !== 0; cells &= cells - 1) texels[column + places[lowestBit(cells)]] |= flag;
}

/** `TEXEL_SOLID` if a bit is set. */
const solidFlag = (solid: number, bit: number): number => ((solid << (31 - bit)) >> 31) & TEXEL_SOLID;

/** For a word that lies wholly in the window. */
function storeWord(texels: Int32Array, column: number, row: number, solid: number): void {
  for (let cell = 0; cell < 16; cell += 4, solid >>= 4) {
    const a = levelRows[row | cell];
    const b = levelRows[row | cell | 1];
    const c = levelRows[row | cell | 2];
    const d = levelRows[row | cell | 3];
    texels[(column + places[cell]) | 0] = (a & 0xffff) | solidFlag(solid, 0);
    texels[(column + places[cell + 1]) | 0] = (b & 0xffff) | solidFlag(solid, 1);
    texels[(column + places[cell + 2]) | 0] = (c & 0xffff) | solidFlag(solid, 2);
    texels[(column + places[cell + 3]) | 0] = (d & 0xffff) | solidFlag(solid, 3);
    texels[(column + places[cell + 16]) | 0] = (a >>> 16) | solidFlag(solid, 16);
    texels[(column + places[cell + 17]) | 0] = (b >>> 16) | solidFlag(solid, 17);
    texels[(column + places[cell + 18]) | 0] = (c >>> 16) | solidFlag(solid, 18);
    texels[(column + places[cell + 19]) | 0] = (d >>> 16) | solidFlag(solid, 19);
  }
}

function storeCells(texels: Int32Array, column: number, row: number, solid: number, first: number, end: number): void {
  for (let cell = first; cell < end; cell++)
    texels[column + places[cell]] = ((levelRows[row | (cell & 15)] >> (cell & 16)) & 0xffff) | solidFlag(solid, cell);
}

/** It works out all the levels first, so that the stores, which miss the cache, come close enough to overlap. */
export function unpackBrick(
  texels: Int32Array,
  brick: BrickCells,
  { open, sunlit, special, closed }: BatchWords,
  slot: number,
  channels: readonly ChannelLevels[],
): void {
  const { first, end, height } = brick;
  const columns = brick.columns();
  placeCells(brick);
  loadLevels(channels, sunlit, slot);
  for (let lane = 0; lane < WORDS_PER_BRICK; lane++) {
    if (columns[lane] < 0) continue;
    const column = columns[lane] * height;
    const word = slot * WORDS_PER_BRICK + lane;
    const solid = ~open[word];
    if (end - first === BRICK_HEIGHT) storeWord(texels, column, lane << 4, solid);
    else storeCells(texels, column, lane << 4, solid, first, end);
    if (special[word] === 0) continue;
    flagCells(texels, column, special[word], TEXEL_SPECIAL);
    for (let face = 0; face < 6 && closed.length > 0; face++)
      flagCells(texels, column, closed[6 * word + face], 1 << (TEXEL_CLOSED_SHIFT + face));
  }
}
