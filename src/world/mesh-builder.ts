import { boxVolume, type Box } from '../core/box.js';
import { withRoomFor } from '../core/room.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_CELLS } from './chunk.js';
import type { FaceRect } from './face-table.js';
import { QuadPicker } from './quad-picker.js';
import { QUAD_GROUPS, QUAD_WORDS, SUBCELL, type Mesh } from './quads.js';

const GROUP_COUNT = QUAD_GROUPS.model + 1;

/** Gathers quads by group. Its memory serves one mesh after another. */
export class MeshBuilder {
  readonly #groups = Array.from({ length: GROUP_COUNT }, () => new Int32Array(256 * QUAD_WORDS));
  /** In words. */
  readonly #ends = new Int32Array(GROUP_COUNT);
  readonly #picker = new QuadPicker();

  add(group: number, first: number, second: number, third: number, id: number): void {
    const words = this.#roomIn(group, QUAD_WORDS);
    const at = this.#ends[group];
    words[at] = first;
    words[at + 1] = second;
    words[at + 2] = third;
    words[at + 3] = id;
    this.#ends[group] = at + QUAD_WORDS;
  }

  /** One rectangle in a cell. */
  addRect(group: number, cell: Vec3, face: number, rect: FaceRect, flags: number, id: number): void {
    const offsets = [rect.depth, rect.u, rect.v];
    const [x, y, z] = cell.map((start, axis) => start * SUBCELL + offsets[(axis + 3 - (face >> 1)) % 3]);
    this.add(group, x | (y << 16), z | (face << 16) | flags, rect.width | (rect.height << 16), id);
  }

  /** A facet or a slope, as `QUAD_FACET` describes them. Its face is -z, which belongs to the cell that it lies in. */
  addInCell(group: number, [x, y, z]: Vec3, flags: number, bits: number, id: number): void {
    const first = (x * SUBCELL) | (bits & 255) | (((y * SUBCELL) | ((bits >> 8) & 255)) << 16);
    this.add(group, first, (z * SUBCELL) | (bits >> 16) | (4 << 16) | flags, 1 | (1 << 16), id);
  }

  /** Adds the parts of a mesh's quads that belong to a box of its cells, measured from that box. */
  addWithin(mesh: Mesh, box: Box): void {
    const { origin, size } = box;
    const from = new Int32Array(mesh.quads.buffer);
    const startXy = (origin[0] * SUBCELL) | ((origin[1] * SUBCELL) << 16);
    const startZ = (origin[2] * SUBCELL) | 0;
    const isWhole = boxVolume(box) === CHUNK_CELLS;
    for (let group = 0; group < GROUP_COUNT; group++) {
      const first = mesh.groupStarts[group];
      const end = mesh.groupStarts[group + 1];
      if (first === end) continue;
      const words = this.#roomIn(group, (end - first) * QUAD_WORDS);
      let to = this.#ends[group];
      if (isWhole) {
        words.set(from.subarray(first * QUAD_WORDS, end * QUAD_WORDS), to);
        this.#ends[group] += (end - first) * QUAD_WORDS;
        continue;
      }
      const count = this.#picker.pick(mesh, first, end, box);
      const { picked } = this.#picker;
      for (let index = 0; index < count; index++, to += QUAD_WORDS) {
        const at = QUAD_WORDS * (picked[index] >> 1);
        words[to] = from[at] - startXy;
        words[to + 1] = from[at + 1] - startZ;
        words[to + 2] = from[at + 2];
        words[to + 3] = from[at + 3];
        if (picked[index] & 1) trim(words, to, from, at, origin, size);
      }
      this.#ends[group] = to;
    }
  }

  /** What was added since the last call, or undefined if nothing was. */
  take(): Mesh | undefined {
    const groupStarts = [0];
    for (let group = 0; group < GROUP_COUNT; group++) groupStarts.push(groupStarts[group] + (this.#ends[group] >> 2));
    if (groupStarts[GROUP_COUNT] === 0) return undefined;
    const quads = new Int32Array(groupStarts[GROUP_COUNT] * QUAD_WORDS);
    this.#ends.forEach(
      (end, group) => end > 0 && quads.set(this.#groups[group].subarray(0, end), groupStarts[group] * QUAD_WORDS),
    );
    this.#ends.fill(0);
    return { quads: new Uint32Array(quads.buffer), groupStarts };
  }

  #roomIn(group: number, words: number): Int32Array {
    return (this.#groups[group] = withRoomFor(this.#groups[group], this.#ends[group] + words));
  }
}

/** Writes the part of a quad that lies in a box. */
function trim(words: Int32Array, to: number, from: Int32Array, at: number, origin: Vec3, size: Vec3): void {
  const axis = (from[at + 1] >> 17) & 3;
  const x = (from[at] & 0xffff) - origin[0] * SUBCELL;
  const y = (from[at] >> 16) - origin[1] * SUBCELL;
  const z = (from[at + 1] & 0xffff) - origin[2] * SUBCELL;
  const width = overlap(axis === 0 ? y : axis === 1 ? z : x, from[at + 2] & 0xffff, size[(axis + 1) % 3] * SUBCELL);
  const height = overlap(axis === 0 ? z : axis === 1 ? x : y, from[at + 2] >> 16, size[(axis + 2) % 3] * SUBCELL);
  words[to] = Math.max(x, 0) | (Math.max(y, 0) << 16);
  words[to + 1] = Math.max(z, 0) | (from[at + 1] & ~0xffff);
  words[to + 2] = width | (height << 16);
}

/** How much of a span lies between 0 and `limit`. */
function overlap(start: number, length: number, limit: number): number {
  return Math.min(start + length, limit) - Math.max(start, 0);
}
