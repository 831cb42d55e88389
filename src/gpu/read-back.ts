import { FulgurError } from '../core/errors.js';

/** Submits one copy into a fresh buffer at once, and resolves to its bytes. */
async function readCopy(
  device: GPUDevice,
  size: number,
  record: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
): Promise<ArrayBuffer> {
  const staging = device.createBuffer({
    label: 'read-back',
    size,
    usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
  });
  const encoder = device.createCommandEncoder();
  record(encoder, staging);
  device.queue.submit([encoder.finish()]);
  try {
    await Promise.all([device.queue.onSubmittedWorkDone(), staging.mapAsync(GPUMapMode.READ)]);
    return staging.getMappedRange().slice(0);
  } catch (cause) {
    throw new FulgurError('device-lost', 'The device was lost before its work was done.', { cause });
  } finally {
    staging.destroy();
  }
}

/** Waits for all submitted work. On a lost device that ends as if it were done, and only a mapping tells. */
export async function checkNotLost(device: GPUDevice): Promise<void> {
  await readCopy(device, 4, () => {});
}

export function readBuffer(device: GPUDevice, buffer: GPUBuffer, size = buffer.size): Promise<ArrayBuffer> {
  return readCopy(device, size, (encoder, staging) => encoder.copyBufferToBuffer(buffer, 0, staging, 0, size));
}

export interface TextureRegion {
  readonly bytesPerTexel: number;
  readonly origin?: readonly number[];
  readonly size?: readonly number[];
}

/** The texels of a region (by default all of them), tightly packed. */
export async function readTexture(device: GPUDevice, texture: GPUTexture, region: TextureRegion): Promise<ArrayBuffer> {
  const { origin = [0, 0, 0], size = [texture.width, texture.height, texture.depthOrArrayLayers] } = region;
  const [rowBytes, rows] = [size[0] * region.bytesPerTexel, size[1] * size[2]];
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const padded = await readCopy(device, bytesPerRow * rows, (encoder, buffer) => {
    encoder.copyTextureToBuffer({ texture, origin: [...origin] }, { buffer, bytesPerRow, rowsPerImage: size[1] }, [
      ...size,
    ]);
  });
  if (bytesPerRow === rowBytes) return padded;
  const packed = new Uint8Array(rowBytes * rows);
  for (let row = 0; row < rows; row++) packed.set(new Uint8Array(padded, row * bytesPerRow, rowBytes), row * rowBytes);
  return packed.buffer;
}
