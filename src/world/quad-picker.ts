// Finds the quads of a chunk that lie in a box of its cells. A cell's x, y and z take a byte each of one word, so that
// one subtraction compares all three.
import type { Box } from '../core/box.js';
import { QUAD_CROSSED, QUAD_WORDS, quadCount, type Mesh } from './quads.js';

/** The top bit of each byte. It outlives a subtraction only where nothing had to be borrowed. */
const GUARDS = 0x808080;
const ONE_OF_EACH = 0x010101;

const packCell = (x: number, y: number, z: number): number => x | (y << 8) | (z << 16);

/** The first and the last cell that each quad belongs to. */
function cellsOf(mesh: Mesh): Int32Array {
  const [quads, cells] = [new Int32Array(mesh.quads.buffer), new Int32Array(2 * quadCount(mesh))];
  for (let at = 0, to = 0; at < quads.length; at += QUAD_WORDS, to += 2) {
    const axis = (quads[at + 1] >> 17) & 3;
    // A face that points up its axis belongs to the cell behind it.
    const back = quads[at + 1] & QUAD_CROSSED ? 0 : (quads[at + 1] >> 16) & 1;
    const x = (quads[at] & 0xffff) - (axis === 0 ? back : 0);
    const y = (quads[at] >> 16) - (axis === 1 ? back : 0);
    const z = (quads[at + 1] & 0xffff) - (axis === 2 ? back : 0);
    const u = (quads[at + 2] & 0xffff) - 1;
    const v = (quads[at + 2] >> 16) - 1;
    cells[to] = packCell(x >> 8, y >> 8, z >> 8);
    cells[to + 1] = packCell(
      (x + (axis === 1 ? v : axis === 2 ? u : 0)) >> 8,
      (y + (axis === 2 ? v : axis === 0 ? u : 0)) >> 8,
      (z + (axis === 0 ? v : axis === 1 ? u : 0)) >> 8,
    );
  }
  return cells;
}

export class QuadPicker {
  /** What the last `pick` found: twice a quad's index, plus 1 if it sticks out of the box. */
  picked = new Int32Array(0);
  readonly #cells = new WeakMap<Mesh, Int32Array>();

  /** Looks at a run of a mesh's quads, and returns how many it picked. */
  pick(mesh: Mesh, first: number, end: number, { origin, size }: Box): number {
    const cells = this.#cells.get(mesh) ?? this.#cells.set(mesh, cellsOf(mesh)).get(mesh)!;
    if (this.picked.length < end - first) this.picked = new Int32Array(2 * (end - first));
    const { picked } = this;
    const lowest = packCell(origin[0], origin[1], origin[2]);
    const highest = (lowest + packCell(size[0], size[1], size[2]) - ONE_OF_EACH) | GUARDS;
    let count = 0;
    for (let at = 2 * first; at < 2 * end; at += 2) {
      const low = cells[at];
      const high = cells[at + 1];
      const meets = ((high | GUARDS) - lowest) & (highest - low) & GUARDS;
      const isInside = ((low | GUARDS) - lowest) & (highest - high) & GUARDS;
      // Without a branch, which would be mispredicted half the time.
      picked[count] = at | ((isInside - GUARDS) >>> 31);
      count += (GUARDS - 1 - meets) >>> 31;
    }
    return count;
  }
}
