// Short forms of WebGPU's descriptors.
import { layoutOf, type BindingGroup, type PassKind } from './bindings.js';

/** The default export of a shader file: standard WGSL, with all that it imports. */
export type Shader = GPUShaderModuleDescriptor;

/** The groups of a pipeline, from 0 up. */
export type Groups = readonly (BindingGroup | GPUBindGroupLayout)[];

export function pipelineLayout(device: GPUDevice, groups: Groups, kind: PassKind): GPUPipelineLayout {
  const bindGroupLayouts = groups.map((group) => ('entries' in group ? layoutOf(device, group, kind) : group));
  return device.createPipelineLayout({ bindGroupLayouts });
}

export function computePipeline(
  device: GPUDevice,
  compute: GPUProgrammableStage & { entryPoint: string },
  groups: Groups,
): Promise<GPUComputePipeline> {
  const layout = pipelineLayout(device, groups, 'compute');
  return device.createComputePipelineAsync({ label: compute.entryPoint, layout, compute });
}

/** Awaits the values of a record together, so that pipelines compile side by side. */
export async function awaitAll<Pending extends Record<string, unknown>>(
  pending: Pending,
): Promise<{ [Key in keyof Pending]: Awaited<Pending[Key]> }> {
  const values = await Promise.all(Object.values(pending));
  return Object.fromEntries(Object.keys(pending).map((key, index) => [key, values[index]])) as never;
}
