// A layer's tiles as the kernels read them: two words each, in chunks that are packed again only after an edit.
import { constants } from '../../wgsl/lights2d/cell.wgsl';
import { checkColor, linearToSrgb, srgbToLinear, type Color } from '../core/color.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { LayerTiles } from './light-map.js';
import { intersection, squaresOf, union, type Rect } from './rect.js';
import { SIDES, TILE_CHUNK } from './tile-grid.js';

const { FILTER, SOLID } = constants;

/** Tiles farther than half this many from the middle of the view neither shade nor glow in it. */
const MAX_WINDOW_TILES = 4096;
export const CHUNK_WORDS = 2 * TILE_CHUNK ** 2;

export interface CellChunk {
  readonly x: number;
  readonly y: number;
  /** Never changed: an edit makes another chunk. */
  readonly words: Uint32Array<ArrayBuffer>;
  readonly hasGlow: boolean;
  readonly hasFilter: boolean;
}

export interface CellWindow {
  /** In chunks. */
  readonly range: Rect;
  /** Those of the range that hold anything. */
  readonly chunks: readonly CellChunk[];
}

const NO_CELLS: CellWindow = { range: { left: 0, top: 0, right: 0, bottom: 0 }, chunks: [] };

/** As sRGB in the upper three bytes. */
export function packCellColor(color: Color | undefined): number {
  if (color === undefined) return 0;
  const [red, green, blue] = Array.from(checkColor('color', color), (value) => Math.round(255 * linearToSrgb(value)));
  return (red << 8) | (green << 16) | (blue << 24);
}

export const cellColor = (look: number): Vec3 =>
  [8, 16, 24].map((shift) => srgbToLinear(((look >>> shift) & 255) / 255));

export function packGlow(glow: Vec3): number {
  const exponent = clamp(Math.floor(Math.log2(Math.max(glow[0], glow[1], glow[2], 1e-9))) + 16, 0, 31);
  const [red, green, blue] = Array.from(glow, (value) => clamp(Math.round(value * 2 ** (24 - exponent)), 0, 511));
  return (red | (green << 9) | (blue << 18) | (exponent << 27)) >>> 0;
}

export const packCellGlow = (glow: Color | undefined): number =>
  glow === undefined ? 0 : packGlow(checkColor('glow', glow));

export const unpackGlow = (word: number): Vec3 =>
  [0, 9, 18].map((shift) => ((word >>> shift) & 511) * 2 ** ((word >>> 27) - 24));

/** Neighbouring tiles mostly have the same colour. */
function rememberingLast(pack: (color: Color | undefined) => number): (color: Color | undefined) => number {
  let [last, packed]: [Color | undefined, number] = [undefined, 0];
  return (color) => (color === undefined ? 0 : color === last ? packed : (packed = pack((last = color))));
}

function packChunk({ solid, filters, glows, colors }: LayerTiles, chunkX: number, chunkY: number): CellChunk {
  const words = new Uint32Array(CHUNK_WORDS);
  const [packColor, packOwnGlow] = [rememberingLast(packCellColor), rememberingLast(packCellGlow)];
  let [hasGlow, hasFilter] = [false, false];
  for (let at = 0; at < TILE_CHUNK ** 2; at++) {
    const x = TILE_CHUNK * chunkX + (at % TILE_CHUNK);
    const y = TILE_CHUNK * chunkY + Math.floor(at / TILE_CHUNK);
    const filter = filters.get(x, y);
    if (solid.get(x, y)) {
      words[2 * at] = SOLID | packColor(colors.get(x, y));
      for (let side = 0; side < 4; side++)
        if (!solid.get(x + SIDES[side][0], y + SIDES[side][1])) words[2 * at] |= 1 << side;
    } else if (filter !== undefined) words[2 * at] = FILTER | packColor(filter);
    words[2 * at + 1] = packOwnGlow(glows.get(x, y));
    hasFilter ||= (words[2 * at] & FILTER) !== 0;
    hasGlow ||= words[2 * at + 1] !== 0;
  }
  return { x: chunkX, y: chunkY, words, hasGlow, hasFilter };
}

/** Keeps the packed chunks of the last window. */
export class TileCells {
  #packed = new Map<string, CellChunk>();
  #window = NO_CELLS;
  #key = '';

  /** The same object for as long as the tiles and their range of chunks stay the same. Both arguments are in tiles. */
  windowOver(tiles: LayerTiles, wanted: Rect, centre: readonly number[]): CellWindow {
    const placed = [tiles.solid, tiles.filters, tiles.glows];
    const grids = [...placed, tiles.colors];
    const [left, top] = centre.map((tile) => Math.round((tile - MAX_WINDOW_TILES / 2) / TILE_CHUNK));
    const most = {
      left,
      top,
      right: left + MAX_WINDOW_TILES / TILE_CHUNK,
      bottom: top + MAX_WINDOW_TILES / TILE_CHUNK,
    };
    const range = [squaresOf(wanted, TILE_CHUNK), most, placed.map((grid) => grid.chunkBounds).reduce(union)].reduce(
      intersection,
    );
    if (range.left >= range.right || range.top >= range.bottom) return NO_CELLS;
    const key = [...grids.map((grid) => grid.revision), ...Object.values(range)].join();
    if (key === this.#key) return this.#window;
    const packed = new Map<string, CellChunk>();
    for (const { x, y } of placed.flatMap((grid) => grid.chunksWithin(range))) {
      const version = [x, y, ...grids.map((grid) => grid.revisionOf(x, y))].join();
      if (!packed.has(version)) packed.set(version, this.#packed.get(version) ?? packChunk(tiles, x, y));
    }
    [this.#packed, this.#key] = [packed, key];
    return (this.#window = { range, chunks: [...packed.values()] });
  }
}
