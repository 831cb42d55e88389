// Lays out the bricks to be relit as batches that fit the scratch memory.
//
// A batch solves its core and, around it, the waiting bricks that could light the core, whose own results are thrown
// away. Finished bricks next to those are its rim: their stored light flows in and is not changed.
import { BRICK_WORDS } from '../../wgsl/flood/bricks.wgsl';
import { withRoomFor } from '../core/room.js';
import type { Vec3 } from '../core/vector.js';
import { BARRIER_BRICK, PLAIN_BRICK, SKY_BRICK, UNLIT_BRICK, type BrickTable } from './brick-table.js';
import { RECORD_LENGTH, DARK_SLOT, FIRST_FREE_SLOT, SUN_SLOT, TEXEL_OPEN_SKY, TEXEL_SOLID } from './layout.js';

/** Consecutive brick records that one kernel runs over, and the scratch slot of the first. */
export interface BrickRange {
  readonly firstRecord: number;
  readonly firstSlot: number;
  readonly count: number;
}

/** Ranges for the plain kernels and for the general ones. */
export type RangePair = readonly [plain: BrickRange, barriers: BrickRange];

export interface Batch {
  readonly solved: RangePair;
  readonly core: RangePair;
  readonly rim: BrickRange;
}

export interface BrickWork {
  readonly records: Int32Array<ArrayBuffer>;
  /** Bricks of one known texel. They come first in `records`. */
  readonly fillCount: number;
  /** Bricks that no light reaches. They come next. */
  readonly unlitCount: number;
  readonly batches: readonly Batch[];
}

/** The most slots that a batch may take, from the number of bricks to solve. */
export type SlotLimit = (bricks: number) => number;

/** One brick with all that can light it and their rim, plus the two constant slots. */
export const MIN_SLOTS = 192;

const IN_BATCH = -1;

export class BatchBuilder {
  readonly #table: BrickTable;
  readonly #waiting: Uint8Array;
  /** The slot of each brick in the batch being built, else 0. */
  readonly #slots: Int32Array;
  #records = new Int32Array(64 * RECORD_LENGTH);
  #recordCount = 0;
  #maxSlots = 0;
  #windowOrigin: Vec3 = [0, 0, 0];

  constructor(table: BrickTable) {
    this.#table = table;
    this.#waiting = new Uint8Array(table.length);
    this.#slots = new Int32Array(table.length);
  }

  /** The result is valid until the next call. */
  build(bricks: readonly number[], windowOrigin: Vec3, mostSlotsFor: SlotLimit): BrickWork {
    this.#windowOrigin = windowOrigin;
    this.#recordCount = 0;
    const [uniform, unlit, unsolved]: number[][] = [[], [], []];
    for (const brick of bricks) {
      this.#waiting[brick] = 1;
      const kind = this.#table.kindOf(brick);
      (kind >= PLAIN_BRICK ? unsolved : kind === UNLIT_BRICK ? unlit : uniform).push(brick);
    }
    for (const brick of uniform.concat(unlit)) {
      const record = this.#addRecord(brick);
      this.#records[record + BRICK_WORDS.texel] =
        this.#table.kindOf(brick) === SKY_BRICK ? TEXEL_OPEN_SKY : TEXEL_SOLID;
      this.#waiting[brick] = 0;
    }
    this.#maxSlots = mostSlotsFor(unsolved.length);
    const batches = unsolved.length > 0 ? this.#split(unsolved, unsolved.length) : [];
    return {
      records: this.#records.subarray(0, this.#recordCount * RECORD_LENGTH),
      fillCount: uniform.length,
      unlitCount: unlit.length,
      batches,
    };
  }

  /** Halves `core` across its longest side until the pieces fit. */
  #split(core: number[], waitingCount: number): Batch[] {
    const batch = core.length < this.#maxSlots && this.#tryBatch(core, core.length < waitingCount);
    if (batch) return [batch];
    const extents = [0, 1, 2].map((axis) => {
      const origins = core.map((brick) => this.#table.originOf(brick, axis));
      return { low: origins.reduce((a, b) => Math.min(a, b)), high: origins.reduce((a, b) => Math.max(a, b)), origins };
    });
    const { low, high, origins } = extents.reduce((a, b) => (b.high - b.low > a.high - a.low ? b : a));
    const near = core.filter((_, index) => origins[index] <= (low + high) / 2);
    const far = core.filter((_, index) => origins[index] > (low + high) / 2);
    return [...this.#split(near, waitingCount), ...this.#split(far, waitingCount - near.length)];
  }

  #tryBatch(core: readonly number[], othersWait: boolean): Batch | undefined {
    const [table, slots, waiting] = [this.#table, this.#slots, this.#waiting];
    for (const brick of core) slots[brick] = IN_BATCH;
    const overlap = othersWait ? this.#claim(core, table.reachSteps, (brick) => waiting[brick] === 1) : [];
    const rim = this.#claim(
      [...core, ...overlap],
      table.faceSteps,
      (brick) => !waiting[brick] && table.kindOf(brick) >= PLAIN_BRICK,
    );
    const ofKind = (bricks: readonly number[], kind: number): number[] =>
      bricks.filter((brick) => table.kindOf(brick) === kind);
    // In this order, each range that a kernel needs is consecutive.
    const groups = [
      ofKind(overlap, PLAIN_BRICK),
      ofKind(core, PLAIN_BRICK),
      ofKind(core, BARRIER_BRICK),
      ofKind(overlap, BARRIER_BRICK),
      rim,
    ];
    const members = groups.flat();
    let batch: Batch | undefined;
    if (FIRST_FREE_SLOT + members.length <= this.#maxSlots) {
      const before = (group: number): number => groups.slice(0, group).reduce((sum, { length }) => sum + length, 0);
      const range = (from: number, to: number): BrickRange => ({
        firstRecord: this.#recordCount + before(from),
        firstSlot: FIRST_FREE_SLOT + before(from),
        count: before(to) - before(from),
      });
      batch = { solved: [range(0, 2), range(2, 4)], core: [range(1, 2), range(2, 3)], rim: range(4, 5) };
      members.forEach((brick, index) => (slots[brick] = FIRST_FREE_SLOT + index));
      for (const brick of members) this.#addLinkedRecord(brick);
      for (const brick of core) waiting[brick] = 0;
    }
    for (const brick of members) slots[brick] = 0;
    return batch;
  }

  /** Adds to the batch the wanted bricks that lie one of `steps` away from `bricks`. */
  #claim(bricks: readonly number[], steps: readonly number[], wanted: (brick: number) => boolean): number[] {
    const claimed: number[] = [];
    for (const brick of bricks) {
      for (const step of steps) {
        if (this.#slots[brick + step] !== 0 || !wanted(brick + step)) continue;
        this.#slots[brick + step] = IN_BATCH;
        claimed.push(brick + step);
      }
    }
    return claimed;
  }

  #addLinkedRecord(brick: number): void {
    const start = this.#addRecord(brick) + BRICK_WORDS.neighbours;
    for (let face = 0; face < 6; face++) {
      const neighbour = brick + this.#table.faceSteps[face];
      this.#records[start + face] =
        this.#slots[neighbour] || (this.#table.kindOf(neighbour) === SKY_BRICK ? SUN_SLOT : DARK_SLOT);
    }
  }

  /** Returns the record's offset in `#records`, which it may replace. */
  #addRecord(brick: number): number {
    const start = this.#recordCount++ * RECORD_LENGTH;
    this.#records = withRoomFor(this.#records, start + RECORD_LENGTH);
    for (let axis = 0; axis < 3; axis++) {
      this.#records[start + BRICK_WORDS.origin + axis] = this.#table.originOf(brick, axis) - this.#windowOrigin[axis];
    }
    return start;
  }
}
