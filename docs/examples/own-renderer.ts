import { FloodLight, floodSamplingWgsl, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'wall' }, { name: 'lamp', opacity: 0, emission: [15, 13, 11] }],
});
world.setBlock([12, 0, 9], 2);
world.fill({ origin: [16, -16, -16], size: [1, 32, 48] }, 1);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const light = await FloodLight.create(device, { world, bounds: { origin: [0, 0, 0], size: [32, 1, 32] } });

// Your shader. This one shows the lamp light in the layer y = 0 from above, 20 pixels to a cell.
const shader = `
  @group(0) @binding(0) var light: texture_3d<u32>;
  @group(0) @binding(1) var<uniform> window: GridWindow;

  @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
  }

  @fragment fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let levels = floodSample(light, window, vec3i(0), vec3f(pixel.x / 20.0, 0.5, pixel.y / 20.0));
    return vec4f(pow(floodBrightness(levels).yzw, vec3f(1.0 / 2.2)), 1.0);
  }`;
const module = device.createShaderModule({ code: floodSamplingWgsl + shader });
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module },
  fragment: { module, targets: [{ format }] },
});
const bindings = device.createBindGroup({
  layout: pipeline.getBindGroupLayout(0),
  entries: [
    { binding: 0, resource: light.texture.createView() },
    { binding: 1, resource: { buffer: light.windowBuffer } },
  ],
});

const encoder = device.createCommandEncoder();
light.encode(encoder);
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
});
pass.setPipeline(pipeline);
pass.setBindGroup(0, bindings);
pass.draw(3);
pass.end();
device.queue.submit([encoder.finish()]);
