import { boxBetween, boxVolume, cellIndex, type Box } from '../core/box.js';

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

/** The chunk as one id, if that is all it holds. */
export function compactChunk(ids: Uint16Array<ArrayBuffer>): Chunk {
  const first = ids[0];
  for (let index = CHUNK_CELLS - 1; index > 0; index--) if (ids[index] !== first) return ids;
  return first;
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

/** Writes `part` of `ids`, an array over `box`. Returns the new chunk, or undefined if nothing changed. */
export function copyIntoChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): Chunk | undefined {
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
  if (usedX === 0) return undefined;
  const used = [usedX, usedY, usedZ];
  return boxBetween(
    used.map((bits) => 31 - Math.clz32(bits & -bits)),
    used.map((bits) => 32 - Math.clz32(bits)),
  );
}
