import { boxBetween, boxVolume, cellIndex, growBox, splitBox, tilesOf, type Box } from '../core/box.js';
import { lowestBit } from '../core/scalar.js';
import { scale } from '../core/vector.js';

export const CHUNK_SHIFT = 5;
export const CHUNK_SIDE = 1 << CHUNK_SHIFT;
export const CHUNK_SIZE = [CHUNK_SIDE, CHUNK_SIDE, CHUNK_SIDE] as const;
export const CHUNK_LAYER = CHUNK_SIDE * CHUNK_SIDE;
export const CHUNK_CELLS = CHUNK_LAYER * CHUNK_SIDE;

/** The ids of a 32³ cube of cells, or one id that fills it. */
export type Chunk = Uint16Array<ArrayBuffer> | number;

/** The index of a world cell within its chunk. */
export function indexInChunk(x: number, y: number, z: number): number {
  return (x & 31) | ((z & 31) << 5) | ((y & 31) << 10);
}

/** Names the chunk that holds a cell. */
export function chunkKey([x, y, z]: readonly number[]): string {
  return `${x >> CHUNK_SHIFT},${y >> CHUNK_SHIFT},${z >> CHUNK_SHIFT}`;
}

/** The chunk as an array that can be written. */
export function expandChunk(chunk: Chunk): Uint16Array<ArrayBuffer> {
  if (typeof chunk !== 'number') return chunk;
  const ids = new Uint16Array(CHUNK_CELLS);
  return chunk === 0 ? ids : ids.fill(chunk);
}

/** The chunk as an array to read. `standIn` serves for one that is stored as one id, and nothing else may write to it. */
export function idsOfChunk(chunk: Chunk, standIn: Uint16Array<ArrayBuffer>): Uint16Array<ArrayBuffer> {
  if (typeof chunk !== 'number') return chunk;
  return standIn[0] === chunk ? standIn : standIn.fill(chunk);
}

/** Two ids to a word, for loops that would otherwise pay for each. */
export const pairsOf = (ids: Uint16Array): Int32Array => new Int32Array(ids.buffer, ids.byteOffset, ids.length >> 1);

/** The chunk as one id, if that is all it holds. It looks in ever larger blocks around a cell, since what is left of a dig is mostly beside it. */
export function compactChunk(ids: Uint16Array<ArrayBuffer>, index = 0): Chunk {
  const [pairs, pair] = [pairsOf(ids), ids[index] | (ids[index] << 16)];
  for (let step = 0; step < CHUNK_CELLS / 2; step++) if (pairs[(index >> 1) ^ step] !== pair) return ids;
  return ids[index];
}

/** Visits the x rows of `part`, which lies in one chunk and in `box`, with each row's start in both. */
function forEachRow(part: Box, box: Box, visit: (inChunk: number, inBox: number) => void): void {
  const [x, firstY, firstZ] = part.origin;
  const [rows, stride] = [part.size[2], box.size[0]];
  for (let y = firstY; y < firstY + part.size[1]; y++) {
    const inChunk = indexInChunk(x, y, firstZ);
    const inBox = cellIndex(box, x, y, firstZ);
    for (let row = 0; row < rows; row++) visit(inChunk + row * CHUNK_SIDE, inBox + row * stride);
  }
}

/** Copies a run of ids. For so few, a loop beats `set` with its temporary view. Returns 0 if nothing changed. */
function copyRun(from: Uint16Array, start: number, to: Uint16Array, target: number, length: number): number {
  let difference = 0;
  for (let index = 0; index < length; index++) {
    const id = from[start + index];
    difference |= id ^ to[target + index];
    to[target + index] = id;
  }
  return difference;
}

/** Whether a layer of a chunk, from pair `target`, differs from the rows of an array. */
function layerDiffers(from: Int32Array, at: number, rowStride: number, to: Int32Array, target: number): boolean {
  for (const end = target + CHUNK_LAYER / 2; target < end; at = (at + rowStride - 16) | 0) {
    let difference = 0;
    for (let run = 0; run < 4; run++, target = (target + 4) | 0, at = (at + 4) | 0) {
      difference |= (from[at] ^ to[target]) | (from[(at + 1) | 0] ^ to[target | 1]);
      difference |= (from[(at + 2) | 0] ^ to[target | 2]) | (from[(at + 3) | 0] ^ to[target | 3]);
    }
    if (difference !== 0) return true;
  }
  return false;
}

function copyLayer(from: Int32Array, at: number, rowStride: number, to: Int32Array, target: number): void {
  for (const end = target + CHUNK_LAYER / 2; target < end; at = (at + rowStride - 16) | 0) {
    for (let run = 0; run < 4; run++, target = (target + 4) | 0, at = (at + 4) | 0) {
      to[target] = from[at];
      to[target | 1] = from[(at + 1) | 0];
      to[target | 2] = from[(at + 2) | 0];
      to[target | 3] = from[(at + 3) | 0];
    }
  }
}

/** `copyRun` for a whole chunk, two ids at a time. It compares only until it finds a difference. */
function copyPairs(from: Int32Array, start: number, to: Int32Array, rowStride: number, layerStride: number): number {
  let differs = false;
  for (let target = 0; target < to.length; target += CHUNK_LAYER / 2, start += layerStride) {
    differs ||= layerDiffers(from, start, rowStride, to, target);
    if (differs) copyLayer(from, start, rowStride, to, target);
  }
  return Number(differs);
}

const spare = /* @__PURE__ */ new Uint16Array(CHUNK_CELLS);

/** Writes `part` of `ids`, an array over `box`. Returns the new chunk, or undefined if nothing changed. */
export function copyIntoChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): Chunk | undefined {
  const [start, width] = [cellIndex(box, part.origin[0], part.origin[1], part.origin[2]), box.size[0]];
  // A chunk that holds a single id before and after is never allocated.
  const cells = typeof chunk === 'number' ? spare.fill(chunk) : chunk;
  let difference = 0;
  if (((start | width | (ids.byteOffset >> 1)) & 1) === 0 && boxVolume(part) === CHUNK_CELLS)
    difference = copyPairs(pairsOf(ids), start >> 1, pairsOf(cells), width >> 1, (width >> 1) * box.size[2]);
  else forEachRow(part, box, (inChunk, inBox) => (difference |= copyRun(ids, inBox, cells, inChunk, part.size[0])));
  if (difference === 0) return undefined;
  const compact = compactChunk(cells);
  return compact === spare ? spare.slice() : compact;
}

export function copyFromChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): void {
  const width = part.size[0];
  forEachRow(part, box, (inChunk, inBox) => {
    if (typeof chunk === 'number') ids.fill(chunk, inBox, inBox + width);
    else copyRun(chunk, inChunk, ids, inBox, width);
  });
}

export function fillChunk(chunk: Chunk, part: Box, id: number): Chunk {
  if (boxVolume(part) === CHUNK_CELLS) return id;
  const cells = expandChunk(chunk);
  forEachRow(part, part, (inChunk) => cells.fill(id, inChunk, inChunk + part.size[0]));
  return compactChunk(cells);
}

/** The box of a chunk's non-zero cells, relative to the chunk. */
export function chunkContent(chunk: Chunk): Box | undefined {
  if (typeof chunk === 'number') return { origin: [0, 0, 0], size: CHUNK_SIZE };
  let [usedX, usedY, usedZ] = [0, 0, 0];
  for (let index = 0; index < CHUNK_CELLS; index++) {
    if (chunk[index] === 0) continue;
    usedX |= 1 << (index & 31);
    usedZ |= 1 << ((index >> 5) & 31);
    usedY |= 1 << (index >> 10);
  }
  return boxOfBits([usedX, usedY, usedZ]);
}

/** The box around some cells of a chunk, from a bit for each place that they take along each axis. */
export function boxOfBits(used: readonly number[]): Box | undefined {
  if (used[0] === 0) return undefined;
  return boxBetween(
    used.map(lowestBit),
    used.map((bits) => 32 - Math.clz32(bits)),
  );
}

/** The first cell of the chunk that holds a cell. */
export const chunkOriginOf = (cell: readonly number[]): number[] => cell.map((value) => value & -CHUNK_SIDE);

/** The smallest box of whole chunks that holds a box. */
export function wholeChunksOver(box: Box): Box {
  const { origin, size } = tilesOf(box, CHUNK_SIZE);
  return { origin: scale(origin, CHUNK_SIDE), size: scale(size, CHUNK_SIDE) };
}

/** By key, the chunks that hold some edits. */
export function chunksHolding(edits: readonly Box[]): Map<string, Box> {
  const chunks = edits.flatMap((edit) => splitBox(wholeChunksOver(edit), CHUNK_SIZE));
  return new Map(chunks.map((chunk) => [chunkKey(chunk.origin), chunk]));
}

/** By key, the chunks that hold or border on some edits. */
export const chunksTouchedBy = (edits: readonly Box[]): Map<string, Box> =>
  chunksHolding(edits.map((edit) => growBox(edit, 1)));
