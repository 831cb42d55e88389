// A plan's jobs in 32-bit coordinates, as the kernel and its twin take them.
import { BAKE_JOB_BYTES, BAKE_JOB_WORDS as AT } from '../../wgsl/rays/bake.wgsl';
import { withRoomFor } from '../core/room.js';
import { countBits } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { SUBCELL } from '../world/quads.js';
import type { Lamp } from './lamps.js';
import type { RaySettings } from './options.js';
import { EXTENT_FACE, EXTENT_WORDS, type Change, type Patch } from './patches.js';

export const JOB_WORDS = /* @__PURE__ */ (() => BAKE_JOB_BYTES / 4)();

export const texelCount = ({ cellsU, cellsV }: Patch, texelsPerBlock: number): number =>
  (cellsU * texelsPerBlock + 2) * (cellsV * texelsPerBlock + 2);

/** Where the numbers of a chunk's lamps are listed, and a bit for each of them that has a radius. */
export interface LampTable {
  readonly first: number;
  readonly soft: Int32Array;
}

/** Its memory serves one plan after another. */
export class BakeJobs {
  count = 0;
  /** Of all the jobs, padding included. */
  texelCount = 0;
  /** The cell from which all is measured. */
  origin: Vec3 = [0, 0, 0];
  /** Numbered in order of first use. */
  lamps: Lamp[] = [];
  changes: Change[] = [];
  /** For each job, the most that one of its texels casts. */
  raysPerTexel: number[] = [];
  readonly #texelsPerBlock: number;
  readonly #softSamples: number;
  readonly #numbers = new Map<Lamp | Change, number>();
  #records = new Int32Array(0);
  #lists = new Int32Array(0);
  #entryCount = 0;

  constructor({ texelsPerBlock, softSamples }: RaySettings) {
    this.#softSamples = softSamples;
    this.#texelsPerBlock = texelsPerBlock;
  }

  /** A `BakeJob` for each. */
  get records(): Int32Array<ArrayBuffer> {
    return this.#records.subarray(0, this.count * JOB_WORDS);
  }

  /** What the jobs refer to. */
  get lists(): Int32Array<ArrayBuffer> {
    return this.#lists.subarray(0, this.#entryCount);
  }

  /** Of `records` and `lists` together. */
  get wordCount(): number {
    return this.count * JOB_WORDS + this.#entryCount;
  }

  clear(origin: Vec3): void {
    this.count = this.texelCount = this.#entryCount = 0;
    [this.origin, this.lamps, this.changes, this.raysPerTexel] = [origin, [], [], []];
    this.#numbers.clear();
  }

  /** Lists the lamps near a chunk, for its jobs to choose from. */
  addLamps(lamps: readonly Lamp[]): LampTable {
    const table = { first: this.#entryCount, soft: new Int32Array((lamps.length + 31) >> 5) };
    this.#lists = withRoomFor(this.#lists, (this.#entryCount += lamps.length));
    lamps.forEach((lamp, at) => {
      this.#lists[table.first + at] = this.#lampNumber(lamp);
      if (lamp.radius > 0) table.soft[at >> 5] |= 1 << at;
    });
    return table;
  }

  /** `chosen` has a bit for each lamp of the table. */
  add(patch: Patch, table: LampTable, chosen: Int32Array, changes: readonly Change[]): void {
    const { chunk, index } = patch;
    const at = JOB_WORDS * this.count++;
    const records = (this.#records = withRoomFor(this.#records, at + JOB_WORDS));
    const face = chunk.extents[EXTENT_WORDS * index + EXTENT_FACE];
    for (let axis = 0; axis < 3; axis++) {
      const start = (chunk.mesh.box.origin[axis] - this.origin[axis]) * SUBCELL;
      records[at + AT.corner + axis] = start + chunk.extents[EXTENT_WORDS * index + axis];
    }
    records[at + AT.corner + (face >> 1)] += 2 * (face & 1) - 1;
    records[at + AT.firstTexel] = this.texelCount;
    records[at + AT.texels] = patch.cellsU * this.#texelsPerBlock;
    records[at + AT.texels + 1] = patch.cellsV * this.#texelsPerBlock;
    records[at + AT.place] = chunk.mesh.places[index];
    records[at + AT.face] = face;
    records[at + AT.firstEntry] = this.#entryCount;
    records[at + AT.firstLamp] = table.first;
    records[at + AT.lampWords] = chosen.length;
    records[at + AT.changeCount] = changes.length;
    this.texelCount += texelCount(patch, this.#texelsPerBlock);

    let entry = this.#entryCount;
    const lists = (this.#lists = withRoomFor(this.#lists, entry + chosen.length + changes.length));
    let rays = 0;
    for (let word = 0; word < chosen.length; word++) {
      lists[entry++] = chosen[word];
      rays += countBits(chosen[word]) + (this.#softSamples - 1) * countBits(chosen[word] & table.soft[word]);
    }
    this.raysPerTexel.push(rays);
    for (const change of changes) lists[entry++] = this.#changeNumber(change);
    this.#entryCount = entry;
  }

  #lampNumber(lamp: Lamp): number {
    const { position, range, radius, color, source } = lamp;
    return (
      this.#numbers.get(lamp) ??
      this.#number(lamp, this.lamps.push({ position: this.#local(position), range, radius, color, source }))
    );
  }

  #changeNumber(change: Change): number {
    return (
      this.#numbers.get(change) ??
      this.#number(
        change,
        this.changes.push({ ...change, low: this.#local(change.low), high: this.#local(change.high) }),
      )
    );
  }

  #number(item: Lamp | Change, count: number): number {
    this.#numbers.set(item, count - 1);
    return count - 1;
  }

  #local(point: Vec3): Vec3 {
    // A change that waited through a long move may be far away, and still must fit 32 bits.
    return point.map((value, axis) => Math.max(-(2 ** 29), Math.min(value - this.origin[axis] * SUBCELL, 2 ** 29)) | 0);
  }
}
