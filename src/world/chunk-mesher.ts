import { growBox, type Box } from '../core/box.js';
import { CHUNK_SIDE } from './chunk.js';
import { buildFaceTable, type FaceTable } from './face-table.js';
import { meshBlocks, type Mesh } from './mesher.js';
import type { VoxelWorld } from './voxel-world.js';

/** The mesh of the part of one chunk that lies in the bounds. Its quads measure from `box.origin`. */
export interface ChunkMesh extends Mesh {
  readonly box: Box;
}

/** Meshes parts of a world's chunks, with its palette as it is. */
export class ChunkMesher {
  readonly #world: VoxelWorld;
  readonly #maxSide: number;
  #table: FaceTable | undefined;

  constructor(world: VoxelWorld, maxSide = CHUNK_SIDE) {
    this.#world = world;
    this.#maxSide = maxSide;
  }

  /** Undefined if no face shows. */
  mesh(box: Box, cutSides = 0): ChunkMesh | undefined {
    const world = this.#world;
    if (world.chunkAt(box.origin[0], box.origin[1], box.origin[2]) === 0) return undefined;
    if (this.#table?.materials.length !== world.palette.length) this.#table = buildFaceTable(world.palette);
    const ids = world.idsIn(growBox(box, 1));
    const mesh = meshBlocks({ ids, size: box.size, cutSides, maxSide: this.#maxSide }, this.#table);
    return mesh.quads.length > 0 ? { ...mesh, box } : undefined;
  }
}
