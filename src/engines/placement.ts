// Where a light's textures lie, as three matrices, which every engine can pass to a shader. Cells are counted from an
// anchor near the lit window, so that floats hold them exactly.
//
//   place    the anchor in the scene, and blocks to a unit; the anchor in the world, and `lamps`;
//            the ground map's low and high; its base and size
//   flood    the flood's origin, size and wrap
//   blocks   the tracer's low, high, base and size
import { NOWHERE, wrapCell, type Box } from '../core/box.js';
import { checkVec3 } from '../core/checks.js';
import { subtract, type Vec3 } from '../core/vector.js';
import type { GroundPlacement } from '../grid/ground-map.js';
import type { TracePlacement } from '../grid/trace-textures.js';
import type { MeshLight } from './mesh-light.js';

const SCENE_ORIGIN = [0, 0, 0];

/** All zeros, they say that everything is under the open sky. */
export class PlacementMatrices {
  readonly flood = new Float32Array(16);
  readonly blocks = new Float32Array(16);
  readonly #place = new Float32Array(16);
  #anchor = NOWHERE.origin;

  /** `anchor` is the first cell of a chunk, so that a cell keeps its place in its brick. */
  set(anchor: Vec3, flood: Box, ground: GroundPlacement, blocks: TracePlacement | undefined): void {
    this.#anchor = anchor;
    const fromAnchor = ([x, z]: readonly number[]): number[] => [x - anchor[0], z - anchor[2]];
    this.#place.set(anchor, 4);
    this.#place.set([...[ground.low, ground.high, ground.base].flatMap(fromAnchor), ...ground.size], 8);
    const wrap = flood.size[0] > 0 ? wrapCell(flood.origin, flood.size) : flood.size;
    setColumns(this.flood, [subtract(flood.origin, anchor), flood.size, wrap]);
    if (!blocks) return;
    const { low, high, base, size } = blocks;
    setColumns(this.blocks, [...[low, high, base].map((cell) => subtract(cell, anchor)), size]);
  }

  clear(): void {
    for (const matrix of [this.flood, this.blocks, this.#place]) matrix.fill(0);
  }

  /** It lasts until the next call. `shaderOrigin` is the point of the scene that a shader measures positions from. */
  placeFor({ blockSize, origin, lamps }: MeshLight, shaderOrigin: Vec3 = SCENE_ORIGIN): Float32Array {
    const sceneOrigin = checkVec3('origin', origin);
    for (let axis = 0; axis < 3; axis++)
      this.#place[axis] = (this.#anchor[axis] - sceneOrigin[axis]) * blockSize - shaderOrigin[axis];
    this.#place[3] = 1 / blockSize;
    this.#place[7] = lamps;
    return this.#place;
  }
}

function setColumns(matrix: Float32Array, columns: readonly Vec3[]): void {
  columns.forEach((column, at) => matrix.set(column, 4 * at));
}
