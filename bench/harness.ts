// Measuring, for suites that run unchanged in Node and in a browser.
import { isSoftwareAdapter, PassTimer } from 'fulgur';

export interface Row {
  readonly name: string;
  /** Median wall time, from the first call until the GPU has finished. */
  readonly milliseconds: number;
  /** Half the interquartile range, as a fraction of the median. */
  readonly spread: number;
  /** Median time of the GPU passes alone, where there are any and the adapter has timestamps. */
  readonly gpuMilliseconds?: number;
  /** The same by the label of each pass. */
  readonly passes: Record<string, number>;
  /** Something that Fulgur's GPU path is compared with. */
  readonly isPeer: boolean;
}

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** Targets hold for the software adapter unless the name says otherwise. */
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface SuiteResult {
  readonly workload: string;
  readonly rows: Row[];
  readonly figures: Figure[];
}

/** `skipped` names the checks that `verify` is to leave out. */
export type Suite = (bench: Bench, skipped: readonly string[]) => Promise<SuiteResult>;

export interface Measurement {
  /** Runs before each sample, untimed. */
  readonly prepare?: (sample: number) => unknown;
  readonly samples?: number;
  readonly warmUps?: number;
  readonly isPeer?: boolean;
  /** Reports the mean, for work whose cost comes in bursts. */
  readonly isAveraged?: boolean;
}

function quantile(values: readonly number[], fraction: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const position = fraction * (sorted.length - 1);
  return (sorted[Math.floor(position)] + sorted[Math.ceil(position)]) / 2;
}

export const median = (values: readonly number[]): number => quantile(values, 0.5);

/** The row of some times, in milliseconds. */
export function rowOf(name: string, times: readonly number[]): Row {
  const spread = (quantile(times, 0.75) - quantile(times, 0.25)) / 2 / (median(times) || 1);
  return { name, milliseconds: median(times), spread, passes: {}, isPeer: false };
}

/** Lets a page paint and hear a click. A timer would be slowed down in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise<void>((resolve) => {
    port1.addEventListener('message', () => resolve());
    port1.start();
    port2.postMessage(undefined);
  }).finally(() => port1.close());
}

export class Bench {
  readonly device: GPUDevice;
  readonly isHardware: boolean;
  readonly timer: PassTimer | undefined;
  readonly #progress: (name: string) => void;
  readonly #stop: AbortSignal | undefined;

  constructor(device: GPUDevice, progress: (name: string) => void, stop?: AbortSignal) {
    this.device = device;
    this.isHardware = !isSoftwareAdapter(device.adapterInfo);
    this.timer = device.features.has('timestamp-query') ? new PassTimer(device) : undefined;
    this.#progress = progress;
    this.#stop = stop;
  }

  /** Tells of the work that comes next, or throws if the run has been stopped. */
  async announce(work: string): Promise<void> {
    this.#stop?.throwIfAborted();
    this.#progress(work);
    await this.#heedStop();
  }

  /** Submits one encoder and waits for the GPU. */
  async submit(record: (encoder: GPUCommandEncoder) => void): Promise<void> {
    this.#stop?.throwIfAborted();
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
    await this.device.queue.onSubmittedWorkDone();
  }

  cpu(name: string, work: (sample: number) => unknown, how: Measurement = {}): Promise<Row> {
    return this.#measure(name, work, { isPeer: true, ...how });
  }

  gpu(
    name: string,
    record: (encoder: GPUCommandEncoder, timer: PassTimer | undefined, sample: number) => void,
    how: Measurement = {},
  ): Promise<Row> {
    return this.#measure(name, (sample) => this.submit((encoder) => record(encoder, this.timer, sample)), how);
  }

  /** The time to record into an encoder, with the uploads that it makes. What the GPU would then do is dropped. */
  mainThread(
    name: string,
    record: (encoder: GPUCommandEncoder, sample: number) => void,
    how: Measurement,
  ): Promise<Row> {
    const prepare = async (sample: number): Promise<void> => {
      await how.prepare?.(sample);
      await this.submit(() => {});
    };
    return this.#measure(name, (sample) => record(this.device.createCommandEncoder(), sample), { ...how, prepare });
  }

  /** The time of a row's passes against a target for an H100, where there is hardware to hold to it. */
  hardwareTarget(name: string, row: Row, atMost: number, share = 1): Figure[] {
    const value = share * (row.gpuMilliseconds ?? row.milliseconds);
    return this.isHardware ? [{ name: `${name} (target for an H100)`, value, unit: 'ms', atMost }] : [];
  }

  async #heedStop(): Promise<void> {
    await nextTask();
    this.#stop?.throwIfAborted();
  }

  async #measure(
    name: string,
    work: (sample: number) => unknown,
    { prepare, samples = 7, warmUps = 2, isPeer = false, isAveraged }: Measurement,
  ): Promise<Row> {
    await this.announce(name);
    const [wall, gpu]: number[][] = [[], []];
    const byLabel = new Map<string, number[]>();
    for (let sample = 0; sample < warmUps + samples; sample++) {
      await this.#heedStop();
      await prepare?.(sample);
      const start = performance.now();
      await work(sample);
      const elapsed = performance.now() - start;
      const passes = [...((await this.timer?.read()) ?? [])];
      if (sample < warmUps) continue;
      wall.push(elapsed);
      if (passes.length > 0) gpu.push(passes.reduce((sum, [, time]) => sum + time, 0));
      for (const [label, time] of passes) byLabel.set(label, [...(byLabel.get(label) ?? []), time]);
    }
    const passes = Object.fromEntries([...byLabel].map(([label, times]) => [label, median(times)]));
    return {
      ...rowOf(name, wall),
      ...(isAveraged && { milliseconds: wall.reduce((sum, time) => sum + time) / samples }),
      passes,
      isPeer,
      gpuMilliseconds: gpu.length > 0 ? median(gpu) : undefined,
    };
  }
}

/** Stops a suite whose contenders disagree: their times would mean nothing. */
export function requireEqual(
  what: string,
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  tolerance = 0,
): void {
  if (actual.length !== expected.length) throw new Error(`${what}: ${actual.length} values, not ${expected.length}.`);
  for (let index = 0; index < expected.length; index++) {
    if (!(Math.abs(actual[index] - expected[index]) <= tolerance)) {
      throw new Error(`${what}: value ${index} is ${actual[index]}, not ${expected[index]}.`);
    }
  }
}
