import type { DrawTarget } from 'fulgur';
import { fromHalf } from '../../src/core/half.js';
import { readTexture } from '../../src/gpu/read-back.js';
import { device, submit } from './gpu.js';

export const FLOAT_TARGET = { colorFormat: 'rgba16float', depthFormat: 'depth32float' } as const satisfies DrawTarget;

export interface FloatPicture {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array;
  at(x: number, y: number, channel?: number): number;
}

export async function readFloatPicture(texture: GPUTexture): Promise<FloatPicture> {
  const { width, height } = texture;
  const data = Float32Array.from(new Uint16Array(await readTexture(device, texture, { bytesPerTexel: 8 })), fromHalf);
  return {
    width,
    height,
    data,
    at: (x, y, channel = 0) => data[4 * (Math.floor(x) + width * Math.floor(y)) + channel],
  };
}

/** Draws into a cleared `FLOAT_TARGET`, and reads it. */
export async function drawFloatPicture(
  size: readonly number[],
  draw: (pass: GPURenderPassEncoder) => void,
  depthClearValue = 1,
): Promise<FloatPicture> {
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const [color, depth] = Object.values(FLOAT_TARGET).map((format) =>
    device.createTexture({ size: [...size], format, usage }),
  );
  submit((encoder) => {
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    draw(pass);
    pass.end();
  });
  const picture = await readFloatPicture(color);
  for (const texture of [color, depth]) texture.destroy();
  return picture;
}
