import { readBuffer } from '../../src/gpu/read-back.js';

/**
 * Runs a WGSL expression of type vec4f once for each `input`, a vec4f, and returns the results in a row.
 * `source` may declare bindings in group 0, which `bindings` fills.
 */
export async function evaluateWgsl(
  device: GPUDevice,
  source: string,
  expression: string,
  inputs: readonly (readonly number[])[],
  bindings: (GPUBuffer | GPUTextureView)[] = [],
): Promise<Float32Array> {
  const code = `${source}
    @group(0) @binding(${bindings.length}) var<storage, read_write> testValues: array<vec4f>;
    @compute @workgroup_size(1) fn evaluate(@builtin(global_invocation_id) id: vec3u) {
      let input = testValues[id.x];
      testValues[id.x] = ${expression};
    }`;
  const pipeline = await device.createComputePipelineAsync({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }), entryPoint: 'evaluate' },
  });
  const values = device.createBuffer({
    size: 16 * inputs.length,
    usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC,
  });
  device.queue.writeBuffer(
    values,
    0,
    Float32Array.from(inputs.flatMap((input) => [0, 1, 2, 3].map((at) => input[at] ?? 0))),
  );
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const entries = [...bindings, values].map((item, binding) => ({
    binding,
    resource: 'size' in item ? { buffer: item } : item,
  }));
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(inputs.length);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return new Float32Array(await readBuffer(device, values));
}
