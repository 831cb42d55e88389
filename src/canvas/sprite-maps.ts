import lightShader, { group as lightGroup } from '../../wgsl/canvas/sprite_light.wgsl';
import mapsShader from '../../wgsl/canvas/sprite_maps.wgsl';
import { group as quadsGroup } from '../../wgsl/canvas/sprite_quads.wgsl';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { awaitAll, pipelineLayout } from '../gpu/pipelines.js';
import type { Resources } from '../gpu/resources.js';
import { BLEND_OVER, drawPipeline } from '../gpu/target.js';
import { FeetKernel } from '../lights2d/feet-kernel.js';
import type { Lights2D } from '../lights2d/lights-2d.js';
import { GROUND_MASK } from '../lights2d/schema.js';
import type { CheckedView } from './affine.js';
import { beginPainting, Layer } from './layer.js';
import { hasOwnLight, standingOf, type PlacedSprite } from './placed-sprite.js';
import { SpriteQuads } from './sprite-quads.js';

/** Of the normals, the glow and the masks. */
const MAP_FORMATS = ['rgba8unorm', 'rgba16float', 'rg8unorm'] as const;
const LIGHT_FORMAT = 'rgba16float';

interface Pipelines {
  readonly maps: GPURenderPipeline;
  readonly light: GPURenderPipeline;
  readonly feet: FeetKernel;
}

/** What a view's sprites give to the lights, and the light of those that stand. It is drawn here, so the engine may be on any API. */
export class SpriteMaps {
  readonly #queue: GPUQueue;
  readonly #pipelines: Pipelines;
  readonly #quads: SpriteQuads;
  readonly #maps: readonly Layer[];
  readonly #light: Layer;
  readonly #toLight: GPUBuffer;
  readonly #linear: GPUSampler;
  readonly #lightBindings: BindingsOf<typeof lightGroup>;

  static async create(resources: Resources): Promise<SpriteMaps> {
    const { device } = resources;
    const module = device.createShaderModule(mapsShader);
    const targets = MAP_FORMATS.map((format) => ({ format, blend: BLEND_OVER }));
    const lightStages = {
      module: device.createShaderModule(lightShader),
      vertex: 'placeQuad',
      fragment: 'paintSpriteLight',
      groups: [quadsGroup, lightGroup],
      blend: BLEND_OVER,
    };
    const pipelines = await awaitAll({
      maps: device.createRenderPipelineAsync({
        label: 'paintMaps',
        layout: pipelineLayout(device, [quadsGroup], 'draw'),
        vertex: { module, entryPoint: 'placeQuad' },
        fragment: { module, entryPoint: 'paintMaps', targets },
      }),
      light: drawPipeline(device, { colorFormat: LIGHT_FORMAT }, lightStages),
      feet: FeetKernel.create(resources),
    });
    return new SpriteMaps(resources, pipelines);
  }

  private constructor(resources: Resources, pipelines: Pipelines) {
    const { device } = resources;
    this.#queue = device.queue;
    this.#pipelines = pipelines;
    this.#quads = new SpriteQuads(resources);
    this.#maps = MAP_FORMATS.map((format) => new Layer(resources, format));
    this.#light = new Layer(resources, LIGHT_FORMAT);
    this.#toLight = resources.uniform('from pixels to the light', 8);
    this.#linear = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#lightBindings = new Bindings(device, lightGroup, 'draw');
  }

  /** Records the sprites, from the back to the front, and returns the pictures that any of them has a use for. */
  encodeMaps(
    encoder: GPUCommandEncoder,
    sprites: readonly PlacedSprite[],
    view: CheckedView,
  ): Partial<Record<'normals' | 'glow' | 'masks', GPUTexture>> {
    this.#quads.upload(sprites, view);
    const lying = sprites.filter((sprite) => !hasOwnLight(sprite));
    const isUsed = [
      lying.some(({ normals }) => normals),
      sprites.some(({ glow }) => glow),
      lying.some(({ mask }) => mask !== GROUND_MASK),
    ];
    if (!isUsed.includes(true)) return {};
    for (const layer of this.#maps) layer.resize(view.size);
    const pass = beginPainting(encoder, ...this.#maps.map(({ texture }) => texture));
    pass.setPipeline(this.#pipelines.maps);
    this.#quads.draw(pass);
    pass.end();
    const [normals, glow, masks] = this.#maps.map(({ texture }, at) => (isUsed[at] ? texture : undefined));
    return { normals, glow, masks };
  }

  /** After `encodeMaps` and the lights. Returns what lies over the ground's light, if anything does. */
  encodeLight(
    encoder: GPUCommandEncoder,
    sprites: readonly PlacedSprite[],
    { size }: CheckedView,
    lights: Lights2D,
  ): GPUTexture | undefined {
    const first = sprites.findIndex(hasOwnLight);
    if (first < 0) return undefined;
    const { feet: kernel, light: pipeline } = this.#pipelines;
    kernel.encode(encoder, lights, standingOf(sprites));
    this.#queue.writeBuffer(
      this.#toLight,
      0,
      Float32Array.from(lights.uvScale, (scale, axis) => scale / size[axis]),
    );
    this.#light.resize(size);
    const pass = beginPainting(encoder, this.#light.texture);
    pass.setPipeline(pipeline);
    const bound = {
      feetLights: kernel.lights.buffer,
      toLight: this.#toLight,
      light: lights.texture,
      linear: this.#linear,
    };
    this.#lightBindings.set(pass, bound);
    this.#quads.draw(pass, first);
    pass.end();
    return this.#light.texture;
  }
}
