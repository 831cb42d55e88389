import { FulgurError } from '../core/errors.js';
import { readBuffer } from './read-back.js';
import { checkDevice, Resources } from './resources.js';

const MAX_PASSES = 256;

/** Times passes on the GPU. Hand it to a part's `encode`, submit, then `read`. Needs the `timestamp-query` feature. */
export class PassTimer {
  readonly #resources: Resources;
  readonly #queries: GPUQuerySet;
  readonly #resolved: GPUBuffer;
  #passes: { label: string; onRead?: (milliseconds: number) => void }[] = [];

  constructor(device: GPUDevice) {
    if (!checkDevice(device).features.has('timestamp-query')) {
      throw new FulgurError('invalid-argument', 'PassTimer needs a device with the "timestamp-query" feature.');
    }
    this.#resources = new Resources(device, 'PassTimer');
    this.#queries = this.#resources.adopt(device.createQuerySet({ type: 'timestamp', count: 2 * MAX_PASSES }));
    this.#resolved = this.#resources.buffer(
      'timestamps',
      16 * MAX_PASSES,
      GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC,
    );
  }

  /** The `timestampWrites` for one pass. Passes with the same label add up. */
  pass(label: string, /** @internal */ onRead?: (milliseconds: number) => void): GPUComputePassTimestampWrites {
    if (this.#passes.length === MAX_PASSES) {
      throw new FulgurError('limit-exceeded', `A PassTimer holds ${MAX_PASSES} passes between reads.`);
    }
    const first = 2 * (this.#passes.push({ label, onRead }) - 1);
    return { querySet: this.#queries, beginningOfPassWriteIndex: first, endOfPassWriteIndex: first + 1 };
  }

  /** Milliseconds by label for the passes submitted since the last read. */
  async read(): Promise<Map<string, number>> {
    this.#resources.checkAlive();
    const { device } = this.#resources;
    const passes = this.#passes;
    if (passes.length === 0) return new Map();
    this.#passes = [];
    const encoder = device.createCommandEncoder();
    encoder.resolveQuerySet(this.#queries, 0, 2 * passes.length, this.#resolved, 0);
    device.queue.submit([encoder.finish()]);
    const stamps = new BigInt64Array(await readBuffer(device, this.#resolved));
    const times = new Map<string, number>();
    passes.forEach(({ label, onRead }, index) => {
      const nanoseconds = Math.max(0, Number(stamps[2 * index + 1] - stamps[2 * index]));
      times.set(label, (times.get(label) ?? 0) + nanoseconds / 1e6);
      onRead?.(nanoseconds / 1e6);
    });
    return times;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}

/** The label and timestamps of a pass descriptor. */
export function timedPass(label: string, timer: PassTimer | undefined): GPUComputePassDescriptor {
  return timer ? { label, timestampWrites: timer.pass(label) } : { label };
}
