import { boxVolume, cellIndex, type Box } from '../core/box.js';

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

/**
 * Visits the x rows of `part`, which lies within one chunk and within `box`, with each row's start in the chunk and
 * in an array over `box`. Stops and returns true as soon as `visit` does.
 */
function someRow(part: Box, box: Box, visit: (inChunk: number, inBox: number) => boolean): boolean {
  const [x, firstY, firstZ] = part.origin;
  for (let y = firstY; y < firstY + part.size[1]; y++) {
    let [inChunk, inBox] = [indexInChunk(x, y, firstZ), cellIndex(box, x, y, firstZ)];
    for (let row = 0; row < part.size[2]; row++, inChunk += CHUNK_SIDE, inBox += box.size[0]) {
      if (visit(inChunk, inBox)) return true;
    }
  }
  return false;
}

/** Whether `ids`, an array over `box`, differs from the chunk anywhere in `part`. */
export function differsFromChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): boolean {
  const width = part.size[0];
  return someRow(part, box, (inChunk, inBox) => {
    let difference = 0;
    if (typeof chunk === 'number') for (let x = 0; x < width; x++) difference |= ids[inBox + x] ^ chunk;
    else for (let x = 0; x < width; x++) difference |= ids[inBox + x] ^ chunk[inChunk + x];
    return difference !== 0;
  });
}

export function copyIntoChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): Chunk {
  const [cells, width] = [expandChunk(chunk), part.size[0]];
  someRow(part, box, (inChunk, inBox) => {
    for (let x = 0; x < width; x++) cells[inChunk + x] = ids[inBox + x];
    return false;
  });
  return compactChunk(cells);
}

export function copyFromChunk(chunk: Chunk, part: Box, box: Box, ids: Uint16Array): void {
  const width = part.size[0];
  someRow(part, box, (inChunk, inBox) => {
    if (typeof chunk === 'number') ids.fill(chunk, inBox, inBox + width);
    else for (let x = 0; x < width; x++) ids[inBox + x] = chunk[inChunk + x];
    return false;
  });
}

export function fillChunk(chunk: Chunk, part: Box, id: number): Chunk {
  if (boxVolume(part) === CHUNK_CELLS) return id;
  const cells = expandChunk(chunk);
  someRow(part, part, (inChunk) => {
    cells.fill(id, inChunk, inChunk + part.size[0]);
    return false;
  });
  return compactChunk(cells);
}
