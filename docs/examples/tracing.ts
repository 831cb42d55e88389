import { Tracer, tracingWgsl, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'stone' }, { name: 'red glass', color: '#f22', alpha: 0.4, opacity: 0 }],
});
world.fill({ origin: [-4, -2, 6], size: [8, 4, 1] }, 1);
world.setBlock([0, 0, 3], 2);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const tracer = await Tracer.create(device, { world, bounds: { origin: [-4, -4, 0], size: [8, 8, 8] } });

// One ray for each pixel. It shows the stone through the glass, darker with distance.
const module = device.createShaderModule({
  code: `${tracingWgsl}
    @group(0) @binding(0) var bricks: texture_3d<u32>;
    @group(0) @binding(1) var ids: texture_3d<u32>;
    @group(0) @binding(2) var optics: texture_2d<u32>;
    @group(0) @binding(3) var<uniform> window: TraceWindow;

    @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
      return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    }

    @fragment fn look(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
      let direction = normalize(vec3f(vec2f(320, 180) - pixel.xy, 360));
      let hit = trace(bricks, ids, optics, window, TraceRay(vec3i(0), vec3f(0.5), direction, 100));
      return vec4f(f32(hit.isHit) * hit.transmittance * 5.0 / hit.distance, 1.0);
    }`,
});
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module },
  fragment: { module, targets: [{ format }] },
});

const encoder = device.createCommandEncoder();
tracer.encode(encoder);
const views = [tracer.brickTexture, tracer.idTexture, tracer.opticsTexture].map((texture) => texture.createView());
const entries = [...views, { buffer: tracer.windowBuffer }].map((resource, binding) => ({ binding, resource }));
const pass = encoder.beginRenderPass({
  colorAttachments: [{ view: context.getCurrentTexture().createView(), loadOp: 'clear', storeOp: 'store' }],
});
pass.setPipeline(pipeline);
pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
pass.draw(3);
pass.end();
device.queue.submit([encoder.finish()]);
