import type { RayLight } from 'fulgur';
import code from './atlas-view.wgsl?raw';

export type DrawAtlas = (encoder: GPUCommandEncoder, target: GPUTexture, rays: RayLight, marksRecast: boolean) => void;

/** Returns a function that draws the atlas over the middle of a finished picture. */
export async function createAtlasView(device: GPUDevice, format: GPUTextureFormat): Promise<DrawAtlas> {
  const module = device.createShaderModule({ code });
  const pipeline = await device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
  });
  let bound: GPUTexture | undefined;
  let bindings: GPUBindGroup;
  return (encoder, target, rays, marksRecast) => {
    // An atlas that grows is another texture.
    if (bound !== rays.texture)
      bindings = device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [{ binding: 0, resource: rays.texture.createView() }],
      });
    bound = rays.texture;
    const side = 0.9 * Math.min(target.width, target.height);
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'load', storeOp: 'store' }],
    });
    pass.setViewport((target.width - side) / 2, (target.height - side) / 2, side, side, 0, 1);
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindings);
    pass.draw(3, 1, 0, marksRecast ? rays.stamp : 0);
    pass.end();
  };
}
