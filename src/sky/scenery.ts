// What every view of one sky draws with: the dome's mesh, and the noise that clouds are made of.
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import { cloudNoise, NOISE_SIDE } from './cloud-noise.js';
import { domeMesh, type DomeShape } from './dome.js';

export class SkyScenery {
  readonly noise: GPUTexture;
  readonly repeating: GPUSampler;
  readonly points: GrowingBuffer;
  readonly indices: GrowingBuffer;
  indexCount = 0;

  constructor(resources: Resources, dome: DomeShape) {
    const { device } = resources;
    const size = [NOISE_SIDE, NOISE_SIDE, NOISE_SIDE];
    this.noise = resources.texture('cloud noise', {
      dimension: '3d',
      size,
      format: 'r16float',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    const layout = { bytesPerRow: 2 * NOISE_SIDE, rowsPerImage: NOISE_SIDE };
    device.queue.writeTexture({ texture: this.noise }, cloudNoise(), layout, size);
    this.repeating = device.createSampler({
      magFilter: 'linear',
      minFilter: 'linear',
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      addressModeW: 'repeat',
    });
    this.points = new GrowingBuffer(resources, 'dome', 'storage', 4096);
    this.indices = new GrowingBuffer(resources, 'dome strip', 'indices', 4096);
    this.setDome(dome);
  }

  setDome(shape: DomeShape): void {
    const { points, indices } = domeMesh(shape);
    this.points.write(Float32Array.from(points.flatMap((point) => [...point, 0])));
    this.indices.write(indices);
    this.indexCount = indices.length;
  }
}
