// One set of the buffers that the flood works in, with a slot for each brick of a batch.
import { BRICK_BYTES, WORD_BARRIERS_BYTES, WORD_MASKS_BYTES } from '../../wgsl/flood/bricks.wgsl';
import { UNIFORM_STRIDE } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { Resources } from '../gpu/resources.js';
import { MAX_LEVEL } from '../world/block.js';
import { BRICK_SIDE, SUN_SLOT, WORDS_PER_BRICK } from './layout.js';

/** A word's bytes in one plane. In the row ends it has one for each. */
const PLANE_BYTES = 16;
/** Enough records for the largest batch. Only a plan with more bricks than that replaces their buffer. */
const FIRST_RECORDS = 5000;

/** The scratch memory of one brick. */
export const slotBytes = (): number =>
  WORDS_PER_BRICK * (MAX_LEVEL * (PLANE_BYTES + 1) + WORD_MASKS_BYTES + WORD_BARRIERS_BYTES);

export interface Scratch {
  readonly resources: Resources;
  readonly slots: number;
  readonly planes: GPUBuffer;
  readonly masks: GPUBuffer;
  readonly barriers: GPUBuffer;
  readonly rowEnds: GPUBuffer;
  readonly records: GrowingBuffer;
  readonly ranges: GrowingBuffer;
}

export function createScratch(owner: Resources, slots: number): Scratch {
  const resources = owner.adopt(new Resources(owner.device, 'FloodLight'));
  const words = slots * WORDS_PER_BRICK;
  // A new buffer is dark throughout, so only the sun's slot of each plane is written.
  const planesWith = (name: string, sun: Int32Array<ArrayBuffer>): GPUBuffer => {
    const buffer = resources.storage(name, MAX_LEVEL * slots * sun.byteLength);
    for (let plane = 0; plane < MAX_LEVEL; plane++)
      owner.device.queue.writeBuffer(buffer, (plane * slots + SUN_SLOT) * sun.byteLength, sun);
    return buffer;
  };
  const fullSun = new Int32Array(4 * WORDS_PER_BRICK).map((_, index) => (index % 4 === 0 ? ~0 : 0));
  return {
    resources,
    slots,
    planes: planesWith('planes', fullSun),
    rowEnds: planesWith('row ends', new Int32Array(2 * BRICK_SIDE).fill(0xff)),
    masks: resources.storage('masks', words * WORD_MASKS_BYTES),
    barriers: resources.storage('barriers', words * WORD_BARRIERS_BYTES),
    records: new GrowingBuffer(resources, 'bricks', 'storage', FIRST_RECORDS * BRICK_BYTES),
    ranges: new GrowingBuffer(resources, 'ranges', 'uniform', 32 * UNIFORM_STRIDE),
  };
}
