import { boxBetween, boxVolume, cellIndex, forEachCell, intersectBoxes, type Box } from '../core/box.js';
import type { Vec3 } from '../core/vector.js';
import type { TerrainBlock, TerrainIds } from './blocks.js';

/** The box being generated. Writes outside it are dropped, so a feature comes out the same however boxes cut it. */
export class Site {
  readonly box: Box;
  readonly cells: Uint16Array<ArrayBuffer>;
  readonly #ids: TerrainIds;

  constructor(box: Box, ids: TerrainIds) {
    this.box = box;
    this.#ids = ids;
    this.cells = new Uint16Array(boxVolume(box));
  }

  set(x: number, y: number, z: number, block: TerrainBlock): void {
    if (this.#holds(x, y, z)) this.cells[cellIndex(this.box, x, y, z)] = this.#ids[block];
  }

  /** Sets a cell only if it is air. */
  add(x: number, y: number, z: number, block: TerrainBlock): void {
    if (this.#holds(x, y, z) && this.cells[cellIndex(this.box, x, y, z)] === 0) this.set(x, y, z, block);
  }

  /** Fills between two cells, both included. */
  fill(first: Vec3, last: Vec3, block: TerrainBlock): void {
    const inside = intersectBoxes(
      boxBetween(
        first,
        last.map((value) => value + 1),
      ),
      this.box,
    );
    if (inside) forEachCell(inside, (x, y, z) => this.set(x, y, z, block));
  }

  #holds(x: number, y: number, z: number): boolean {
    const { origin, size } = this.box;
    return (x - origin[0]) >>> 0 < size[0] && (y - origin[1]) >>> 0 < size[1] && (z - origin[2]) >>> 0 < size[2];
  }
}
