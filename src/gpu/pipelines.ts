// Short forms of WebGPU's descriptors.

/** Every device accepts dynamic uniform offsets that are multiples of this. */
export const UNIFORM_STRIDE = 256;

/** Joins WGSL files into one module. */
export function shaderModule(device: GPUDevice, label: string, files: readonly string[]): GPUShaderModule {
  return device.createShaderModule({ label, code: files.join('\n') });
}

export type BindingKind = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

export const BINDING = {
  uniform: { buffer: { type: 'uniform' } },
  dynamicUniform: { buffer: { type: 'uniform', hasDynamicOffset: true } },
  readStorage: { buffer: { type: 'read-only-storage' } },
  storage: { buffer: { type: 'storage' } },
  texture: { texture: {} },
  sampler: { sampler: {} },
  uintVolume: { texture: { sampleType: 'uint', viewDimension: '3d' } },
  sintTexture: { texture: { sampleType: 'sint' } },
} as const satisfies Record<string, BindingKind>;

/** A layout whose bindings are numbered in the order given. */
export function bindingLayout(
  device: GPUDevice,
  stage: 'compute' | 'draw',
  kinds: readonly BindingKind[],
): GPUBindGroupLayout {
  const visibility = stage === 'compute' ? GPUShaderStage.COMPUTE : GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
  return device.createBindGroupLayout({ entries: kinds.map((kind, binding) => ({ binding, visibility, ...kind })) });
}

export type Bindable = GPUBuffer | GPUBufferBinding | GPUTextureView | GPUSampler;

/** A bind group whose bindings are numbered in the order given. */
export function bindGroup(device: GPUDevice, layout: GPUBindGroupLayout, items: readonly Bindable[]): GPUBindGroup {
  const entries = items.map((item, binding) => ({ binding, resource: 'mapAsync' in item ? { buffer: item } : item }));
  return device.createBindGroup({ layout, entries });
}

/** Without `layouts`, the pipeline derives its own. */
export function computePipeline(
  device: GPUDevice,
  compute: GPUProgrammableStage & { entryPoint: string },
  layouts?: readonly GPUBindGroupLayout[],
): Promise<GPUComputePipeline> {
  const layout = layouts ? device.createPipelineLayout({ bindGroupLayouts: [...layouts] }) : 'auto';
  return device.createComputePipelineAsync({ label: compute.entryPoint, layout, compute });
}

/** Awaits the values of a record together, so that pipelines compile side by side. */
export async function awaitAll<Pending extends Record<string, unknown>>(
  pending: Pending,
): Promise<{ [Key in keyof Pending]: Awaited<Pending[Key]> }> {
  const values = await Promise.all(Object.values(pending));
  return Object.fromEntries(Object.keys(pending).map((key, index) => [key, values[index]])) as never;
}
