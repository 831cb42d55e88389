const METHODS = [
  'createShaderModule',
  'createBindGroupLayout',
  'createPipelineLayout',
  'createComputePipelineAsync',
  'createRenderPipeline',
  'createRenderPipelineAsync',
] as const;

/** Compiling takes seconds on a software adapter, so each real pipeline is made once and handed out again. */
export function compileOnce(device: GPUDevice): void {
  const made = new Map<string, unknown>();
  const numbers = new Map<unknown, number>();
  const numberOf = (object: unknown): number => numbers.get(object) ?? numbers.set(object, numbers.size).size - 1;
  const describe = (_: string, value: unknown): unknown =>
    typeof value === 'object' && value?.constructor.name.startsWith('GPU') ? `object ${numberOf(value)}` : value;
  for (const method of METHODS) {
    const create = device[method].bind(device) as (descriptor: unknown) => unknown;
    const value = (descriptor: unknown): unknown => {
      const key = method + JSON.stringify(descriptor, describe);
      return made.get(key) ?? made.set(key, create(descriptor)).get(key);
    };
    Object.defineProperty(device, method, { value, configurable: true, writable: true });
  }
}
