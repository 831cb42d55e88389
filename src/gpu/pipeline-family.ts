/** A pipeline that is only faster than another is compiled once it has been wanted this often. */
const WANTED_OFTEN = 8;

/** Render pipelines that differ by a key. Those that are not prepared ahead compile when a frame first needs them. */
export class PipelineFamily<Key extends readonly (string | number | boolean)[]> {
  readonly #device: GPUDevice;
  readonly #describe: (...key: Key) => GPURenderPipelineDescriptor;
  readonly #made = new Map<string, GPURenderPipeline>();
  readonly #timesWanted = new Map<string, number>();

  constructor(device: GPUDevice, describe: (...key: Key) => GPURenderPipelineDescriptor) {
    this.#device = device;
    this.#describe = describe;
  }

  async prepare(keys: readonly Key[]): Promise<void> {
    const missing = new Map(keys.map((key) => [key.join(), key]));
    for (const name of this.#made.keys()) missing.delete(name);
    await Promise.all(
      [...missing].map(async ([name, key]) =>
        this.#made.set(name, await this.#device.createRenderPipelineAsync(this.#describe(...key))),
      ),
    );
  }

  get(...key: Key): GPURenderPipeline {
    const name = key.join();
    if (!this.#made.has(name)) this.#made.set(name, this.#device.createRenderPipeline(this.#describe(...key)));
    return this.#made.get(name)!;
  }

  /** The pipeline for `special` once it has compiled in the background, and until then the one for `general`. */
  prefer(special: Key, general: Key): GPURenderPipeline {
    const name = special.join();
    if (this.#made.has(name)) return this.#made.get(name)!;
    const times = (this.#timesWanted.get(name) ?? 0) + 1;
    this.#timesWanted.set(name, times);
    // If it cannot be made, the general one goes on serving.
    if (times === WANTED_OFTEN) this.prepare([special]).catch(() => {});
    return this.get(...general);
  }
}
