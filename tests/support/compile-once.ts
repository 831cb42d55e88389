// These also run in pages, as text, so each stands alone.

/** Compiling takes seconds on a software adapter, so each real pipeline is made once and handed out again. */
export function compileOnce(device: GPUDevice): void {
  const methods = [
    'createShaderModule',
    'createBindGroupLayout',
    'createPipelineLayout',
    'createComputePipelineAsync',
    'createRenderPipeline',
    'createRenderPipelineAsync',
  ] as const;
  const made = new Map<string, unknown>();
  const numbers = new Map<unknown, number>();
  const numberOf = (object: unknown): number => numbers.get(object) ?? numbers.set(object, numbers.size).size - 1;
  const describe = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value?.constructor.name.startsWith('GPU') ? `object ${numberOf(value)}` : value;
  for (const method of methods) {
    const create = device[method].bind(device) as (descriptor: unknown) => unknown;
    const value = (descriptor: unknown): unknown => {
      const key = method + JSON.stringify(descriptor, describe);
      return made.get(key) ?? made.set(key, create(descriptor)).get(key);
    };
    Object.defineProperty(device, method, { value, configurable: true, writable: true });
  }
}

/**
 * What `PipelineFamily.prepareSoon` asks for is only to make later frames faster, and takes longer to compile than a
 * test's few frames do to draw. So it stays pending, as on a slow driver, and frames compile what they cannot do without.
 */
export function holdBackgroundCompiles(device: GPUDevice): void {
  for (const method of ['createRenderPipelineAsync', 'createComputePipelineAsync'] as const) {
    const create = Reflect.get(device, method) as (descriptor: unknown) => Promise<unknown>;
    Reflect.set(device, method, function (this: GPUDevice, descriptor: unknown): Promise<unknown> {
      return new Error().stack!.includes('prepareSoon') ? new Promise(() => {}) : create.call(this, descriptor);
    });
  }
}
