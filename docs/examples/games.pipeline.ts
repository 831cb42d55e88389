import { Renderer, sceneWgsl, VoxelWorld } from 'fulgur';

const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone', color: '#999' }] });
const bounds = { origin: [-8, -1, -8], size: [16, 8, 16] };
world.fill({ origin: bounds.origin, size: [16, 1, 16] }, 1);

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const format = navigator.gpu.getPreferredCanvasFormat();
const context = document.querySelector('canvas')!.getContext('webgpu')!;
context.configure({ device, format });
const renderer = await Renderer.create(device, { world, bounds, format });

// A ribbon that the vertex shader bends. A skinned mesh would take its bones from group 1.
const module = device.createShaderModule({
  code: `${sceneWgsl}
    struct Point {
      @builtin(position) pixel: vec4f,
      @location(0) position: vec3f,
      @location(1) normal: vec3f,
    }

    @vertex fn bend(@builtin(vertex_index) index: u32) -> Point {
      let x = f32(index / 2u) / 4.0 - 4.0;
      let position = vec3f(-view.origin) + vec3f(x, 2.0 + 0.5 * sin(x), f32(index % 2u) * 2.0);
      return Point(view.toClip * vec4f(position, 1.0), position, vec3f(-0.5 * cos(x), 1.0, 0.0));
    }

    @fragment fn paint(point: Point) -> @location(0) vec4f {
      return shadeInScene(SceneMaterial(point.position, point.normal, vec3f(0.7, 0.05, 0.05), 0.5, 0.0, 0.0));
    }`,
});
const { colorFormat, depthFormat, sampleCount } = renderer.drawTarget;
const over = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;
const shared = { vertex: { module }, primitive: { topology: 'triangle-strip' } } as const;
const lit = device.createRenderPipeline({
  ...shared,
  layout: device.createPipelineLayout({ bindGroupLayouts: [renderer.viewLayout, null, renderer.sceneLayout] }),
  fragment: { module, targets: [{ format: colorFormat, blend: { color: over, alpha: over } }] },
  depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: 'greater' },
  multisample: { count: sampleCount },
});
const casting = device.createRenderPipeline({
  ...shared,
  layout: device.createPipelineLayout({ bindGroupLayouts: [renderer.viewLayout] }),
  depthStencil: renderer.shadowDepth,
});

const encoder = device.createCommandEncoder();
renderer.encode(encoder, {
  target: context.getCurrentTexture(),
  camera: { position: [0, 8, 8], target: [0, 0, 0] },
  draw(pass, view) {
    pass.setPipeline(lit);
    pass.setBindGroup(0, view.bindGroup);
    pass.setBindGroup(2, renderer.sceneBindGroup);
    pass.draw(66);
  },
  drawShadows(pass, view) {
    pass.setPipeline(casting);
    pass.setBindGroup(0, view.bindGroup);
    pass.draw(66);
  },
});
device.queue.submit([encoder.finish()]);
