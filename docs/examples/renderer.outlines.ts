import { writeFile } from 'node:fs/promises';
import { Renderer } from 'fulgur';
import { createPictureTarget, encodePng, readPicture, requestDevice } from 'fulgur/node';
import { villageScene } from 'fulgur/terrain';

const device = await requestDevice();
const target = createPictureTarget(device, [320, 180]);
const bounds = { origin: [-32, 16, -32], size: [64, 32, 64] };
const renderer = await Renderer.create(device, { world: villageScene().world, bounds, format: target.format });

// Inks the pixels whose neighbour is more than a few blocks nearer. This camera's depth runs over about 4,200.
const module = device.createShaderModule({
  code: `
    @group(0) @binding(0) var depth: texture_depth_2d;

    @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
      return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
    }

    @fragment fn ink(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
      let at = clamp(vec2u(pixel.xy), vec2u(1u), textureDimensions(depth) - 2u);
      let across = max(textureLoad(depth, at - vec2u(1, 0), 0), textureLoad(depth, at + vec2u(1, 0), 0));
      let nearest = max(across, textureLoad(depth, at + vec2u(0, 1), 0));
      if (nearest - textureLoad(depth, at, 0)) * 4200.0 < 3.0 {
        discard;
      }
      return vec4f(0.0, 0.0, 0.0, 1.0);
    }`,
});
const { colorFormat, depthFormat, sampleCount } = renderer.drawTarget;
const pipeline = device.createRenderPipeline({
  layout: 'auto',
  vertex: { module },
  fragment: { module, targets: [{ format: colorFormat }] },
  depthStencil: { format: depthFormat, depthWriteEnabled: false, depthCompare: 'always' },
  multisample: { count: sampleCount },
});

const encoder = device.createCommandEncoder();
renderer.encode(encoder, {
  target,
  camera: { position: [-50, 76, 60], target: [0, 26, 0], orthographicHeight: 44 },
  drawTranslucent(pass, _view, opaque) {
    const entries = [{ binding: 0, resource: opaque.depth.createView() }];
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
  },
});
device.queue.submit([encoder.finish()]);

await writeFile('outlines.png', encodePng(await readPicture(device, target)));
device.destroy();
