// Relights around one small edit as block games do, but under the full rule and in all four channels at once:
//
//   remove   takes away all the light that may have come through the cells that lost some
//   refill   gives the cells at the rim of that hole, and the edited ones, what their neighbours and sources offer
//   spread   carries every gain outward
//
// Light solves "each cell has the most that its sources and neighbours offer", which has only one solution because every
// step costs a level. So this ends where the bricks' solver would.
import type { Box } from '../core/box.js';
import type { ColumnHeights } from '../world/column-heights.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { BlockLights } from './block-lights.js';
import { SHADER_BITS, TEXEL_CLOSED, TEXEL_SPECIAL, texelFlags } from './cpu-texels.js';
import { TEXEL_CLOSED_SHIFT, TEXEL_SOLID } from './layout.js';
import {
  ALL_CHANNELS,
  brighter,
  channelsAbove,
  dimmed,
  isAnyAbove,
  narrow,
  ONE_EACH,
  SKY_CHANNEL,
  widen,
} from './wide-levels.js';
import { around, type WindowCells } from './window-cells.js';

// Marks that texels bear only until `commit` or `rollBack`.
const IN_JOURNAL = 1 << 24;
const IN_ADDITIONS = 1 << 25;

const LEVELS = 0xffff;

/** Whether light cannot pass between a texel and the one behind its `face`. */
const isShut = (texel: number, next: number, face: number): boolean =>
  (((texel >> face) | (next >> (face ^ 1))) & (1 << TEXEL_CLOSED_SHIFT)) !== 0;

/** The most cells that are queued for one edit. They take a third to a half as long as the bricks in its reach. */
export const MOST_QUEUED = 1 << 15;
/** The queues are found full only after a visit, which may have added a cell and its six neighbours. */
const ROOM = MOST_QUEUED + 7;

// All floods share these, as an engine compiles a constant array into its loops.
/** Pairs of a cell and the levels that it lost. */
const removals = /* @__PURE__ */ new Int32Array(2 * ROOM);
const refills = /* @__PURE__ */ new Int32Array(ROOM);
const additions = /* @__PURE__ */ new Int32Array(ROOM);
/** For each cell that has been written: the cell, the index of its texel, and the texel that it had. */
const journal = /* @__PURE__ */ new Int32Array(3 * ROOM);

export class LightQueues {
  cells: WindowCells;
  readonly #world: VoxelWorld;
  readonly #sun: ColumnHeights;
  readonly #blocks: BlockLights;
  readonly #texels: Int32Array;
  #limit = 0;
  #removalEnd = 0;
  #refillEnd = 0;
  #additionEnd = 0;
  #journalEnd = 0;

  constructor(world: VoxelWorld, sun: ColumnHeights, blocks: BlockLights, texels: Int32Array, cells: WindowCells) {
    this.#world = world;
    this.#sun = sun;
    this.#blocks = blocks;
    this.#texels = texels;
    this.cells = cells;
  }

  /** How many cells have been queued since `begin`. */
  get queued(): number {
    return (this.#removalEnd >> 1) + this.#refillEnd + this.#additionEnd;
  }

  /** Starts on an edit. The work is given up once more cells than `allowance` have been queued. */
  begin(allowance: number): void {
    this.#limit = Math.min(allowance, MOST_QUEUED) | 0;
    this.#removalEnd = this.#refillEnd = this.#additionEnd = this.#journalEnd = 0;
  }

  /** Tells of a cell whose block may have changed. The sun's heights must be current. */
  seedBlock(cell: number): void {
    if (this.queued > this.#limit) return;
    const index = this.cells.indexOf(cell);
    const before = this.#texels[index];
    const flags = texelFlags(this.#blocks.traits[this.#idOf(cell)]);
    const texel = this.#write(cell, index, before, (before & LEVELS) | flags);
    // Light that the cell keeps may stay where it has spread, unless a face has closed behind it.
    const hasClosed = (flags & ~before & TEXEL_CLOSED) !== 0;
    const lost = widen(before) & (hasClosed ? ALL_CHANNELS : channelsAbove(widen(before), this.#offeredTo(cell)));
    if (lost !== 0) this.#darken(cell, index, texel, lost);
    refills[this.#refillEnd++] = cell;
  }

  /** Tells of `count` cells, from `lowest` upward, that the sun has come to or has left. */
  seedSun(lowest: number, count: number, hasCome: boolean): void {
    for (let cell = lowest; cell < lowest + count && this.queued <= this.#limit; cell++) {
      const index = this.cells.indexOf(cell);
      const texel = this.#texels[index];
      if (hasCome) this.#brighten(cell, index, texel, widen(texel) | SKY_CHANNEL);
      else this.#darken(cell, index, texel, widen(texel) & SKY_CHANNEL);
    }
  }

  /** Relights from the seeds. Returns whether it finished: if not, call `rollBack`. */
  run(): boolean {
    this.#remove();
    this.#refill();
    this.#spread();
    return this.queued <= this.#limit;
  }

  /** Keeps what `run` did. Returns the smallest box that holds every texel that now differs. */
  commit(): Box | undefined {
    const { cells } = this;
    const { origin, size } = cells.window;
    const texels = this.#texels;
    let lowX = size[0] | 0;
    let lowY = size[1] | 0;
    let lowZ = size[2] | 0;
    let highX = -1;
    let highY = -1;
    let highZ = -1;
    for (let at = 0; at < this.#journalEnd; at += 3) {
      const cell = journal[at];
      const texel = (texels[journal[at + 1]] &= ~IN_JOURNAL);
      if (((texel ^ journal[at + 2]) & SHADER_BITS) === 0) continue;
      lowX = Math.min(lowX, cells.localX(cell));
      lowY = Math.min(lowY, cells.localY(cell));
      lowZ = Math.min(lowZ, cells.localZ(cell));
      highX = Math.max(highX, cells.localX(cell));
      highY = Math.max(highY, cells.localY(cell));
      highZ = Math.max(highZ, cells.localZ(cell));
    }
    if (highX < 0) return undefined;
    return {
      origin: [origin[0] + lowX, origin[1] + lowY, origin[2] + lowZ],
      size: [highX + 1 - lowX, highY + 1 - lowY, highZ + 1 - lowZ],
    };
  }

  /** Undoes the seeds and what `run` did. */
  rollBack(): void {
    for (let at = 0; at < this.#journalEnd; at += 3) this.#texels[journal[at + 1]] = journal[at + 2];
  }

  #remove(): void {
    const { cells } = this;
    const { steps } = cells;
    const texels = this.#texels;
    for (let head = 0; head < this.#removalEnd && this.queued <= this.#limit; head += 2) {
      const cell = removals[head];
      const lost = removals[head + 1];
      const lostChannels = channelsAbove(lost, 0);
      const lostBits = narrow(lostChannels);
      // A lamp must be lit again, and so must a cell beside light that stays.
      let needsRefill = texels[cells.locate(cell)] & TEXEL_SPECIAL;
      for (let face = 0; face < 6; face++) {
        const index = around[face];
        if (index < 0) continue;
        const next = texels[index];
        if ((next & lostBits) === 0) continue;
        const levels = widen(next) & lostChannels;
        const dimmer = levels & channelsAbove(lost, levels);
        needsRefill |= levels ^ dimmer;
        if (dimmer !== 0) this.#darken(cell + steps[face], index, next, dimmer);
      }
      if (needsRefill !== 0) refills[this.#refillEnd++] = cell;
    }
  }

  #refill(): void {
    for (let at = 0; at < this.#refillEnd && this.queued <= this.#limit; at++) {
      const cell = refills[at];
      const index = this.cells.indexOf(cell);
      const texel = this.#texels[index];
      const levels = brighter(this.#offeredTo(cell), widen(texel));
      if (levels !== 0) this.#brighten(cell, index, texel, levels);
    }
  }

  #spread(): void {
    const { cells } = this;
    const { steps } = cells;
    const texels = this.#texels;
    const lastEnd = this.#additionEnd + this.#limit - this.queued;
    for (let head = 0; head < this.#additionEnd && this.#additionEnd <= lastEnd; head++) {
      const cell = additions[head];
      const texel = (texels[cells.locate(cell)] &= ~IN_ADDITIONS);
      const plainly = dimmed(widen(texel), ONE_EACH);
      if (plainly === 0) continue;
      for (let face = 0; face < 6; face++) {
        const index = around[face];
        if (index < 0) continue;
        const next = texels[index];
        const had = widen(next);
        if (!isAnyAbove(plainly, had) || next & TEXEL_SOLID) continue;
        const isPlain = ((texel | next) & TEXEL_SPECIAL) === 0;
        const levels = brighter(isPlain ? plainly : this.#crossing(texel, next, cell + steps[face], face), had);
        if (levels !== had) this.#brighten(cell + steps[face], index, next, levels);
      }
    }
  }

  /** What is left of a texel's light in the cell behind its `face`, whose own texel is `next`. */
  #crossing(texel: number, next: number, nextCell: number, face: number): number {
    if (isShut(texel, next, face)) return 0;
    return dimmed(widen(texel), next & TEXEL_SPECIAL ? widen(this.#blocks.costs[this.#idOf(nextCell)]) : ONE_EACH);
  }

  /** The most light that a cell gets from the sun, from its own block and from its neighbours as they are. */
  #offeredTo(cell: number): number {
    const { window } = this.cells;
    const texels = this.#texels;
    const index = this.cells.locate(cell);
    const texel = texels[index];
    let beside = 0;
    for (let face = 0; face < 6 && (texel & TEXEL_SOLID) === 0; face++) {
      if (around[face] < 0) continue;
      const next = texels[around[face]];
      if (!isShut(texel, next, face)) beside = brighter(widen(next), beside);
    }
    const column = (index / window.size[1]) | 0;
    const sun = window.origin[1] + this.cells.localY(cell) >= this.#sun.heights[column] ? SKY_CHANNEL : 0;
    if ((texel & TEXEL_SPECIAL) === 0) return sun | dimmed(beside, ONE_EACH);
    const id = this.#idOf(cell);
    const emission = widen((this.#blocks.traits[id] >> 4) & 0xfff);
    return sun | brighter(emission, dimmed(beside, widen(this.#blocks.costs[id])));
  }

  /** Puts out the channels of a cell in which it has the levels `lost`, and queues it. */
  #darken(cell: number, index: number, texel: number, lost: number): void {
    const end = this.#removalEnd;
    removals[end] = cell;
    removals[end + 1] = lost;
    this.#removalEnd = end + 2;
    this.#write(cell, index, texel, texel ^ narrow(lost));
  }

  /** Sets a cell's levels, and queues it unless it is waiting already. */
  #brighten(cell: number, index: number, texel: number, levels: number): void {
    if ((texel & IN_ADDITIONS) === 0) additions[this.#additionEnd++] = cell;
    this.#write(cell, index, texel, (texel & ~LEVELS) | narrow(levels) | IN_ADDITIONS);
  }

  /** Returns the texel as it is stored. */
  #write(cell: number, index: number, before: number, texel: number): number {
    if ((before & IN_JOURNAL) === 0) {
      const end = this.#journalEnd;
      journal[end] = cell;
      journal[end + 1] = index;
      journal[end + 2] = before;
      this.#journalEnd = end + 3;
    }
    return (this.#texels[index] = texel | IN_JOURNAL);
  }

  #idOf(cell: number): number {
    const { cells } = this;
    const { origin } = cells.window;
    return this.#world.idAt(
      origin[0] + cells.localX(cell),
      origin[1] + cells.localY(cell),
      origin[2] + cells.localZ(cell),
    );
  }
}
