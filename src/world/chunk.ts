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

/** Two ids to a word, for loops that would otherwise pay for each. */
export const pairsOf = (ids: Uint16Array): Int32Array => new Int32Array(ids.buffer, ids.byteOffset, ids.length >> 1);

/** The chunk as one id, if that is all it holds. */
function compactChunk(ids: Uint16Array<ArrayBuffer>): Chunk {
  const [pairs, first] = [pairsOf(ids), ids[0] | (ids[0] << 16)];
  for (let index = pairs.length - 1; index >= 0; index--) if (pairs[index] !== first) return ids;
  return ids[0];
}

/** Whether a chunk holds only 0. It looks outward from one cell, since what is left of a dig is mostly beside it. */
export function isEmptyAround(ids: Uint16Array, index: number): boolean {
  const pairs = pairsOf(ids);
  for (let down = index >> 1, up = down; down >= 0 || up < pairs.length; down--, up++) {
    if ((down >= 0 && pairs[down] !== 0) || (up < pairs.length && pairs[up] !== 0)) return false;
  }
  return true;
}

/** Whether any of the 16 words from `at` differs from `pair`. They are one row of a chunk. */
export function rowDiffers(pairs: Int32Array, at: number, pair: number): boolean {
  let difference = 0;
  for (const end = at + 16; at < end; at += 4)
    difference |= (pairs[at] ^ pair) | (pairs[at + 1] ^ pair) | (pairs[at + 2] ^ pair) | (pairs[at + 3] ^ pair);
  return difference !== 0;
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

/** A whole chunk out of a box of pairs. One that holds a single id is never allocated. */
function cutChunk(pairs: Int32Array, start: number, rowStride: number, layerStride: number): Chunk {
  const first = pairs[start];
  let row = (first & 0xffff) === first >>> 16 ? CHUNK_LAYER - 1 : CHUNK_LAYER;
  while (
    row >= 0 &&
    row < CHUNK_LAYER &&
    !rowDiffers(pairs, start + (row & 31) * rowStride + (row >> 5) * layerStride, first)
  )
    row--;
  if (row < 0) return first & 0xffff;
  const cells = new Int32Array(CHUNK_CELLS / 2);
  for (let to = 0; to < cells.length;) {
    let from = start + ((to >> 4) & 31) * rowStride + (to >> 9) * layerStride;
    for (const end = to + 16; to < end; to += 4, from += 4) {
      cells[to] = pairs[from];
      cells[to + 1] = pairs[from + 1];
      cells[to + 2] = pairs[from + 2];
      cells[to + 3] = pairs[from + 3];
    }
  }
  return new Uint16Array(cells.buffer);
}

/** Writes `part` of `ids`, an array over `box`. Returns the new chunk, or undefined if nothing changed. */
export function copyIntoChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): Chunk | undefined {
  const start = cellIndex(box, part.origin[0], part.origin[1], part.origin[2]);
  const isPaired = ((start | box.size[0] | (ids.byteOffset >> 1)) & 1) === 0;
  if (typeof chunk === 'number' && isPaired && boxVolume(part) === CHUNK_CELLS) {
    const loaded = cutChunk(pairsOf(ids), start / 2, box.size[0] / 2, (box.size[0] * box.size[2]) / 2);
    return loaded === chunk ? undefined : loaded;
  }
  const [cells, width] = [expandChunk(chunk), part.size[0]];
  let difference = 0;
  forEachRow(part, box, (inChunk, inBox) => (difference |= copyRun(ids, inBox, cells, inChunk, width)));
  return difference === 0 ? undefined : compactChunk(cells);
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

/** By key, the chunks that hold or border on some edits. */
export function chunksTouchedBy(edits: readonly Box[]): Map<string, Box> {
  const chunks = edits.flatMap((edit) => splitBox(wholeChunksOver(growBox(edit, 1)), CHUNK_SIZE));
  return new Map(chunks.map((chunk) => [chunkKey(chunk.origin), chunk]));
}
