/** A pipeline that is only faster than another is compiled once it has been wanted this often. */
const WANTED_OFTEN = 8;

type Descriptor = GPURenderPipelineDescriptor | GPUComputePipelineDescriptor;
type PipelineOf<Kind extends Descriptor> = Kind extends GPUComputePipelineDescriptor
  ? GPUComputePipeline
  : GPURenderPipeline;

/** Pipelines that differ by a key. Those that are not prepared ahead compile when a frame first needs them. */
export class PipelineFamily<
  Key extends readonly (string | number | boolean)[],
  Kind extends Descriptor = GPURenderPipelineDescriptor,
> {
  readonly #device: GPUDevice;
  readonly #describe: (...key: Key) => Descriptor;
  readonly #made = new Map<string, GPURenderPipeline | GPUComputePipeline>();
  readonly #asked = new Set<string>();
  readonly #timesWanted = new Map<string, number>();

  constructor(device: GPUDevice, describe: (...key: Key) => Kind) {
    this.#device = device;
    this.#describe = describe;
  }

  async prepare(keys: readonly Key[]): Promise<void> {
    const missing = new Map(keys.map((key) => [key.join(), key]));
    for (const name of this.#made.keys()) missing.delete(name);
    await Promise.all([...missing].map(async ([name, key]) => this.#made.set(name, await this.#compileLater(key))));
  }

  /** In the background, and once however often it is asked. If one cannot be made, `get` will say why. */
  prepareSoon(keys: readonly Key[]): void {
    const unasked = keys.filter((key) => !this.#asked.has(key.join()));
    for (const key of unasked) this.#asked.add(key.join());
    if (unasked.length > 0) this.prepare(unasked).catch(() => {});
  }

  has(key: Key): boolean {
    return this.#made.has(key.join());
  }

  get(...key: Key): PipelineOf<Kind> {
    const name = key.join();
    if (!this.#made.has(name)) this.#made.set(name, this.#compileNow(key));
    return this.#made.get(name) as PipelineOf<Kind>;
  }

  /** The pipeline for `special` once it has compiled in the background, and until then the one for `general`. */
  prefer(special: Key, general: Key): PipelineOf<Kind> {
    const name = special.join();
    if (this.#made.has(name)) return this.get(...special);
    const times = (this.#timesWanted.get(name) ?? 0) + 1;
    this.#timesWanted.set(name, times);
    if (times === WANTED_OFTEN) this.prepareSoon([special]);
    return this.get(...general);
  }

  #compileNow(key: Key): GPURenderPipeline | GPUComputePipeline {
    const descriptor = this.#describe(...key);
    return 'compute' in descriptor
      ? this.#device.createComputePipeline(descriptor)
      : this.#device.createRenderPipeline(descriptor);
  }

  #compileLater(key: Key): Promise<GPURenderPipeline | GPUComputePipeline> {
    const descriptor = this.#describe(...key);
    return 'compute' in descriptor
      ? this.#device.createComputePipelineAsync(descriptor)
      : this.#device.createRenderPipelineAsync(descriptor);
  }
}
