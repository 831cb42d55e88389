// What a file holds, gathered before it becomes a world: how large a pack's pictures may be depends on all its states.
import { boxVolume, forEachCell, tilesOf, type Box } from '../../core/box.js';
import { CHUNK_SIZE } from '../../world/chunk.js';
import { MAX_PALETTE_SIZE, type VoxelWorld } from '../../world/voxel-world.js';
import { checkLimit, MAX_FILE_CHUNKS } from '../limits.js';
import { BiomeMap } from './biome-map.js';
import { needsWater } from './blocks.js';
import { AIR } from './light.js';
import { describeState, type BlockState } from './state.js';
import { STILL_WATER } from './waterlogged.js';

interface Piece {
  readonly box: Box;
  readonly ids: Uint16Array | number;
  /** Whether its air leaves what an earlier piece put there. */
  readonly isOverlay?: boolean;
}

export class Draft {
  /** Those of ids 1 and up. */
  readonly states: BlockState[] = [];
  readonly biomes = new BiomeMap();
  readonly #ids = new Map<string, number>();
  readonly #touched = new Set<string>();
  readonly #pieces: Piece[] = [];

  idOf(state: BlockState): number {
    if (AIR.test(state.name)) return 0;
    const key = describeState(state);
    if (!this.#ids.has(key)) {
      // An entry can stand only in an earlier one.
      if (state.name !== STILL_WATER.name && needsWater(state)) this.idOf(STILL_WATER);
      checkLimit('or more block states', this.states.length + 1, MAX_PALETTE_SIZE - 1);
      this.#ids.set(key, this.states.push(state));
    }
    return this.#ids.get(key)!;
  }

  /** Refuses a box that would make the world too large. Call it before allocating the box's cells. */
  claim(box: Box): Box {
    const chunks = tilesOf(box, CHUNK_SIZE);
    checkLimit('chunks of 32³ cells', boxVolume(chunks), MAX_FILE_CHUNKS);
    forEachCell(chunks, (x, y, z) => this.#touched.add(`${x},${y},${z}`));
    checkLimit('or more chunks of 32³ cells', this.#touched.size, MAX_FILE_CHUNKS);
    return box;
  }

  place(box: Box, ids: Piece['ids'], options: Pick<Piece, 'isOverlay'> = {}): void {
    this.#pieces.push({ box, ids, ...options });
  }

  /** Frees each piece as it goes. The world's palette must follow `states`. */
  moveInto(world: VoxelWorld): void {
    const left = this.#pieces.splice(0).reverse();
    for (let piece = left.pop(); piece; piece = left.pop()) {
      const { box, ids, isOverlay } = piece;
      if (typeof ids === 'number') world.fill(box, ids);
      else world.setBlocks(box, isOverlay ? world.getBlocks(box).map((under, cell) => ids[cell] || under) : ids);
    }
  }
}
