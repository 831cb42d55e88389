// The twin of wgsl/lights2d/bounce_grid.wgsl: the cells through which light bounces, with their sprites, unpacked.
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import { smoothstep } from '../core/scalar.js';
import { CELL_GLOW, CELL_WORDS, COVER, LOOK, ROOF, type BounceGrid } from './bounce-grid.js';
import { filterDensity } from './cpu-casters.js';
import { glowingSprites, measureSprites } from './cpu-sprites.js';
import type { Scene2D } from './scene.js';
import { cellColor, packGlow, unpackGlow } from './tile-cells.js';

export const HEADINGS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
export const NEIGHBOURS = /* @__PURE__ */ Array.from({ length: 9 }, (_, tap) => [
  (tap % 3) - 1,
  Math.floor(tap / 3) - 1,
]);
export const blurWeightOf = ([x, y]: readonly number[]): number => (2 - Math.abs(x)) * (2 - Math.abs(y));

interface Cell {
  readonly isSolid: boolean;
  readonly color: ArrayLike<number>;
  readonly density: ArrayLike<number> | undefined;
  readonly shade: ArrayLike<number>;
  readonly fade: number;
  readonly radiance: readonly number[];
  /** 1 for a solid one. */
  readonly cover: number;
}

/** The weighted mean of some lists of five numbers. */
export function meanOf(taps: readonly (readonly [readonly number[], number])[]): number[] {
  const total = Math.max(
    taps.reduce((sum, [, weight]) => sum + weight, 0),
    1e-9,
  );
  return [0, 1, 2, 3, 4].map((at) => taps.reduce((sum, [values, weight]) => sum + values[at] * weight, 0) / total);
}

export class CpuCells {
  readonly grid: BounceGrid;
  /** Each cell's x and y, in the order of `all`. */
  readonly places: readonly number[][];
  readonly all: readonly Cell[];

  /** `glowAt` gives the sprites' glow at a pixel of the view. */
  constructor(scene: Scene2D, grid: BounceGrid, glowAt?: (x: number, y: number) => number[]) {
    const [width, height] = grid.size;
    this.grid = grid;
    this.places = Array.from({ length: width * height }, (_, at) => [at % width, Math.floor(at / width)]);
    const measured = glowAt && this.places.map((place) => measureSprites(grid, scene.frame, place, glowAt));
    this.all = this.places.map(([x, y]) =>
      this.#readCell(scene, x, y, measured ? this.#spritesAt(measured, x, y) : [0, 0, 0, 0]),
    );
  }

  indexOf(x: number, y: number): number {
    return x + this.grid.size[0] * y;
  }

  #isInGrid(x: number, y: number): boolean {
    const { size } = this.grid;
    return x >= 0 && y >= 0 && x < size[0] && y < size[1];
  }

  cellAt(x: number, y: number): Cell | undefined {
    return this.#isInGrid(x, y) ? this.all[this.indexOf(x, y)] : undefined;
  }

  isOpen(x: number, y: number): boolean {
    return this.#isInGrid(x, y) && (this.grid.cells[CELL_WORDS * this.indexOf(x, y) + LOOK] & cell.SOLID) === 0;
  }

  joins(x: number, y: number, [stepX, stepY]: readonly number[]): boolean {
    return this.isOpen(x + stepX, y + stepY) && (this.isOpen(x + stepX, y) || this.isOpen(x, y + stepY));
  }

  #spritesAt(measured: readonly number[][], x: number, y: number): number[] {
    const own = measured[this.indexOf(x, y)];
    const around = meanOf(
      NEIGHBOURS.map((step) => [
        this.isOpen(x, y) && this.joins(x, y, step) ? measured[this.indexOf(x + step[0], y + step[1])] : own,
        blurWeightOf(step),
      ]),
    );
    return glowingSprites(own, around);
  }

  #readCell({ areas }: Scene2D, x: number, y: number, sprites: readonly number[]): Cell {
    const { cells, fadeLow, fadeHigh, fadeWidth } = this.grid;
    const at = CELL_WORDS * this.indexOf(x, y);
    const room = Math.min(x + 0.5 - fadeLow[0], y + 0.5 - fadeLow[1], fadeHigh[0] - x - 0.5, fadeHigh[1] - y - 0.5);
    const glow = Array.from(unpackGlow(cells[at + CELL_GLOW]), (own, channel) => own + sprites[channel]);
    const [isSolid, isFilter] = [cell.SOLID, cell.FILTER].map((flag) => (cells[at + LOOK] & flag) !== 0);
    const cover = isSolid ? 1 : Math.max(new Float32Array(cells.buffer)[at + COVER], sprites[3]);
    return {
      isSolid,
      color: isFilter ? [0, 0, 0] : cellColor(cells[at + LOOK]),
      density: isFilter ? filterDensity(cells[at + LOOK]) : undefined,
      shade: areas[cells[at + ROOF] - 1]?.shade ?? [0, 0, 0],
      fade: smoothstep(0, 1, room / fadeWidth),
      radiance: unpackGlow(packGlow(glow)).map((value) => value / Math.max(cover, 1e-6)),
      cover,
    };
  }
}
