// The passes that keep two words for the nearest surface in each pixel.
import { timedPass, type PassTimer } from '../../gpu/pass-timer.js';
import type { Attachment, Attachments } from '../../post/attachments.js';
import { LAYER_TARGET } from './groups.js';

export function waterFrontTexture(attachments: Attachments): Attachment {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  return attachments.named('water front', { format: LAYER_TARGET.colorFormat, usage });
}

/** For a layer's rays or its image. */
export function layerTexture(attachments: Attachments, name: string, size: readonly number[]): Attachment {
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | STORAGE_BINDING;
  return attachments.named(name, { format: LAYER_TARGET.colorFormat, usage }, size);
}

export const clearing = ({ view }: Attachment): GPURenderPassColorAttachment[] => [
  { view, loadOp: 'clear', storeOp: 'store' },
];

export function beginLayerPass(
  encoder: GPUCommandEncoder,
  attachments: Attachments,
  label: string,
  target: Attachment,
  timer?: PassTimer,
): GPURenderPassEncoder {
  const depth = { format: LAYER_TARGET.depthFormat, usage: GPUTextureUsage.RENDER_ATTACHMENT };
  const { view } = attachments.named('depth of a layer', depth, [target.texture.width, target.texture.height]);
  return encoder.beginRenderPass({
    ...timedPass(label, timer),
    colorAttachments: clearing(target),
    depthStencilAttachment: { view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
  });
}
