/** Render pipelines that differ by a key. Those that are not prepared ahead compile when a frame first needs them. */
export class PipelineFamily<Key extends readonly (string | boolean)[]> {
  readonly #device: GPUDevice;
  readonly #describe: (...key: Key) => GPURenderPipelineDescriptor;
  readonly #made = new Map<string, GPURenderPipeline>();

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
}
