// The passes that keep two words for the nearest surface in each pixel.
import { timedPass, type PassTimer } from '../../gpu/pass-timer.js';
import type { Attachment, Attachments } from '../../post/attachments.js';
import { LAYER_TARGET } from './groups.js';

export type LayerTexture = 'water front' | 'mirror rays' | 'mirror images';

export function layerTexture(attachments: Attachments, name: LayerTexture): Attachment {
  const { RENDER_ATTACHMENT, TEXTURE_BINDING, STORAGE_BINDING } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | (name === 'water front' ? 0 : STORAGE_BINDING);
  return attachments.named(name, { format: LAYER_TARGET.colorFormat, usage });
}

export const clearing = ({ view }: Attachment): GPURenderPassColorAttachment[] => [
  { view, loadOp: 'clear', storeOp: 'store' },
];

export function beginLayerPass(
  encoder: GPUCommandEncoder,
  attachments: Attachments,
  name: LayerTexture,
  timer?: PassTimer,
): GPURenderPassEncoder {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT;
  const { view } = attachments.named('depth of a layer', { format: LAYER_TARGET.depthFormat, usage });
  return encoder.beginRenderPass({
    ...timedPass(name, timer),
    colorAttachments: clearing(layerTexture(attachments, name)),
    depthStencilAttachment: { view, depthClearValue: 0, depthLoadOp: 'clear', depthStoreOp: 'discard' },
  });
}
