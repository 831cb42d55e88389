import { Tracer, tracingWgsl, VoxelWorld } from 'fulgur';
import { requestDevice } from 'fulgur/node';

const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'stone' }, { name: 'red glass', color: '#f22', alpha: 0.4, opacity: 0 }],
});
world.setBlock([3, 0, 0], 2);
world.setBlock([6, 0, 0], 1);

const device = await requestDevice();
const tracer = await Tracer.create(device, { world, bounds: { origin: [0, 0, 0], size: [8, 8, 8] } });

// One ray along x, through the glass to the stone.
const module = device.createShaderModule({
  code: `${tracingWgsl}
    @group(0) @binding(0) var bricks: texture_3d<u32>;
    @group(0) @binding(1) var ids: texture_3d<u32>;
    @group(0) @binding(2) var optics: texture_2d<u32>;
    @group(0) @binding(3) var<uniform> window: TraceWindow;
    @group(0) @binding(4) var<storage, read_write> result: vec4f;

    @compute @workgroup_size(1) fn shoot() {
      let ray = TraceRay(vec3i(0), vec3f(0.5), vec3f(1.0, 0.0, 0.0), 100.0);
      let hit = trace(bricks, ids, optics, window, ray);
      result = vec4f(hit.distance, f32(hit.id), hit.transmittance.rg);
    }`,
});
const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
const result = device.createBuffer({ size: 16, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC });
const copy = device.createBuffer({ size: 16, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });

const encoder = device.createCommandEncoder();
tracer.encode(encoder);
const resources = [
  tracer.brickTexture.createView(),
  tracer.idTexture.createView(),
  tracer.opticsTexture.createView(),
  { buffer: tracer.windowBuffer },
  { buffer: result },
];
const entries = resources.map((resource, binding) => ({ binding, resource }));
const pass = encoder.beginComputePass();
pass.setPipeline(pipeline);
pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
pass.dispatchWorkgroups(1);
pass.end();
encoder.copyBufferToBuffer(result, 0, copy, 0, 16);
device.queue.submit([encoder.finish()]);

await copy.mapAsync(GPUMapMode.READ);
const [distance, id, red, green] = new Float32Array(copy.getMappedRange());
console.log(distance.toFixed(1), world.palette[id].name); // 5.5 stone
console.log(red > 3 * green); // true
device.destroy();
