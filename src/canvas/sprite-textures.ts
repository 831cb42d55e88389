import { group } from '../../wgsl/canvas/sprite_quads.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { IDLE_FRAMES } from '../gpu/idle.js';
import type { Resources } from '../gpu/resources.js';
import type { PlacedSprite } from './placed-sprite.js';
import { copyImage, isVideo, sizeOf, type SpriteImage } from './sprite-image.js';

interface Uploaded {
  readonly texture: GPUTexture;
  /** For the sprites that have it as their `image`, by the numbers of their maps. */
  readonly bindings: Map<string, BindingsOf<typeof group>>;
  readonly number: number;
  lastFrame: number;
}

/** Sprites' images on the GPU. */
export class SpriteTextures {
  readonly #resources: Resources;
  /** Smooth and pixelated. */
  readonly #samplers: readonly GPUSampler[];
  readonly #uploaded = new Map<SpriteImage, Uploaded>();
  #uploads = 0;
  #frame = 0;

  constructor(resources: Resources) {
    this.#resources = resources;
    this.#samplers = (['linear', 'nearest'] as const).map((filter) =>
      resources.device.createSampler({ magFilter: filter, minFilter: filter }),
    );
  }

  bindGroupOf(
    { image, normals = image, glow = image, pixelated }: PlacedSprite,
    buffers: Record<'quads' | 'tileIds', GPUBuffer>,
  ): GPUBindGroup {
    const [own, ...maps] = [image, normals, glow].map((each) => this.#upload(each));
    const key = [...maps.map(({ number }) => number), pixelated].join();
    if (!own.bindings.has(key)) own.bindings.set(key, new Bindings(this.#resources.device, group, 'draw'));
    return own.bindings.get(key)!.of({
      ...buffers,
      image: own.texture,
      normals: maps[0].texture,
      glow: maps[1].texture,
      filtering: this.#samplers[Number(pixelated)],
    });
  }

  #upload(image: SpriteImage): Uploaded {
    const known = this.#uploaded.get(image);
    if (known?.lastFrame === this.#frame) return known;
    const [width, height] = sizeOf(image);
    const isKept = known?.texture.width === width && known.texture.height === height;
    const uploaded = isKept ? known : this.#allocate(image);
    if (!isKept || isVideo(image)) {
      try {
        copyImage(this.#resources.device.queue, image, uploaded.texture);
      } catch (error) {
        this.#forget(image);
        throw error;
      }
    }
    uploaded.lastFrame = this.#frame;
    return uploaded;
  }

  #allocate(image: SpriteImage): Uploaded {
    this.#forget(image);
    const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT } = GPUTextureUsage;
    const usage = TEXTURE_BINDING | COPY_DST | RENDER_ATTACHMENT;
    const texture = this.#resources.texture('sprite', { size: sizeOf(image), format: 'rgba8unorm', usage });
    const uploaded = { texture, bindings: new Map(), number: this.#uploads++, lastFrame: 0 };
    this.#uploaded.set(image, uploaded);
    return uploaded;
  }

  #forget(image: SpriteImage): void {
    this.#resources.release(this.#uploaded.get(image)?.texture);
    this.#uploaded.delete(image);
  }

  /** Forgets those that have long been unused. */
  nextFrame(): void {
    this.#frame++;
    for (const [image, { lastFrame }] of this.#uploaded) if (this.#frame - lastFrame > IDLE_FRAMES) this.#forget(image);
  }
}
