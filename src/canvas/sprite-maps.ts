import shader, { group, MAPPED_QUAD } from '../../wgsl/canvas/sprite_maps.wgsl';
import { radians } from '../core/scalar.js';
import { checkMapView, type MapView } from '../core/view-2d.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import { pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { BLEND_OVER } from '../gpu/target.js';
import { turn } from '../lights2d/view-frame.js';
import { beginPainting, Layer } from './layer.js';
import type { MappedSprite } from './mapped-sprite.js';
import { copyImage, isVideo, sizeOf, type SpriteImage } from './sprite-image.js';

const FORMATS = ['rgba8unorm', 'rgba16float'] as const;
/** An image that no sprite has used for this many frames leaves the GPU. */
const KEPT_FRAMES = 600;

interface Uploaded {
  readonly texture: GPUTexture;
  /** For the sprites that have it as their `image`, by the numbers of their maps. */
  readonly bindings: Map<string, BindingsOf<typeof group>>;
  readonly number: number;
  lastFrame: number;
}

function quadOf(sprite: MappedSprite, view: ReturnType<typeof checkMapView>): Parameters<typeof MAPPED_QUAD.pack>[0] {
  const { image, normals, glow, glowStrength = 1, transform } = sprite;
  const size = sizeOf(image);
  const [left, top, width, height] = sprite.frame ?? [0, 0, ...size];
  const heading = [Math.cos(radians(view.angle)), Math.sin(radians(view.angle))];
  const inClip = ([x, y]: readonly number[], scale: number): number[] => [
    (2 * x * scale * view.zoom) / view.size[0],
    (-2 * y * scale * view.zoom) / view.size[1],
  ];
  const [across, down] = [0, 2].map((at) => turn(heading, transform[at], transform[at + 1]));
  const [acrossLength, downLength] = [across, down].map(([x, y]) => Math.hypot(x, y) || 1);
  return {
    corner: inClip(turn(heading, transform[4] - view.centre[0], transform[5] - view.centre[1]), 1),
    across: inClip(across, width),
    down: inClip(down, height),
    right: [across[0] / acrossLength, -across[1] / acrossLength],
    up: [-down[0] / downLength, down[1] / downLength],
    hasNormals: Number(normals !== undefined),
    glowStrength: glow ? glowStrength : 0,
    frame: [left, top, left + width, top + height].map((place, at) => place / size[at % 2]),
  };
}

/** The normals and the glow of a view, from its sprites. They are drawn here, so the engine may be on any API. */
export class SpriteMaps {
  readonly #resources: Resources;
  readonly #pipeline: GPURenderPipeline;
  readonly #layers: readonly Layer[];
  readonly #quads: GrowingBuffer;
  /** Smooth and pixelated. */
  readonly #samplers: readonly GPUSampler[];
  readonly #uploaded = new Map<SpriteImage, Uploaded>();
  #uploads = 0;
  #frame = 0;

  static async create(resources: Resources): Promise<SpriteMaps> {
    const { device } = resources;
    const module = device.createShaderModule(shader);
    const pipeline = await device.createRenderPipelineAsync({
      label: 'paintMaps',
      layout: pipelineLayout(device, [group], 'draw'),
      vertex: { module, entryPoint: 'placeQuad' },
      fragment: { module, entryPoint: 'paintMaps', targets: FORMATS.map((format) => ({ format, blend: BLEND_OVER })) },
    });
    return new SpriteMaps(resources, pipeline);
  }

  private constructor(resources: Resources, pipeline: GPURenderPipeline) {
    this.#resources = resources;
    this.#pipeline = pipeline;
    this.#layers = FORMATS.map((format) => new Layer(resources, format));
    this.#quads = new GrowingBuffer(resources, 'sprites', 'storage', 256 * MAPPED_QUAD.size);
    this.#samplers = (['linear', 'nearest'] as const).map((filter) =>
      resources.device.createSampler({ magFilter: filter, minFilter: filter }),
    );
  }

  /** Records the sprites, from the back to the front, and returns the pictures that any of them has a map for. */
  encode(
    encoder: GPUCommandEncoder,
    sprites: readonly MappedSprite[],
    given: MapView,
  ): { normals?: GPUTexture; glow?: GPUTexture } {
    this.#forgetUnused();
    if (sprites.length === 0) return {};
    const view = checkMapView(given);
    for (const layer of this.#layers) layer.resize(view.size);
    this.#quads.write(MAPPED_QUAD.packAll(sprites.map((sprite) => quadOf(sprite, view))));
    const groups = sprites.map((sprite) => this.#bindGroupOf(sprite));
    const pass = beginPainting(encoder, ...this.#layers.map(({ texture }) => texture));
    pass.setPipeline(this.#pipeline);
    for (let first = 0, end = 1; first < groups.length; first = end++) {
      while (groups[end] === groups[first]) end++;
      pass.setBindGroup(0, groups[first]);
      pass.draw(6 * (end - first), 1, 6 * first);
    }
    pass.end();
    return {
      normals: sprites.some(({ normals }) => normals) ? this.#layers[0].texture : undefined,
      glow: sprites.some(({ glow }) => glow) ? this.#layers[1].texture : undefined,
    };
  }

  #bindGroupOf({ image, normals = image, glow = image, pixelated = false }: MappedSprite): GPUBindGroup {
    const [own, ...maps] = [image, normals, glow].map((each) => this.#upload(each));
    const key = [...maps.map(({ number }) => number), pixelated].join();
    if (!own.bindings.has(key)) own.bindings.set(key, new Bindings(this.#resources.device, group, 'draw'));
    return own.bindings.get(key)!.of({
      quads: this.#quads.buffer,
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

  #forgetUnused(): void {
    this.#frame++;
    for (const [image, { lastFrame }] of this.#uploaded) if (this.#frame - lastFrame > KEPT_FRAMES) this.#forget(image);
  }
}
