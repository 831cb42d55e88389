// A camera's traced mirror images. Each layer is traced in a pair of textures, and then shown.
import { constants } from '../../../wgsl/renderer/mirrors/texels.wgsl';
import { Bindings, UNIFORM_STRIDE, type Bindable, type BindingGroup } from '../../gpu/bindings.js';
import { timedPass, type PassTimer } from '../../gpu/pass-timer.js';
import type { Resources } from '../../gpu/resources.js';
import type { View } from '../../gpu/view.js';
import type { Attachment, Attachments } from '../../post/attachments.js';
import type { Environment } from '../environment.js';
import type { Parts } from '../parts.js';
import type { CheckedSample } from '../sample.js';
import { Beyond } from './beyond.js';
import { IMAGE_GROUP, IMAGE_OVER_OPAQUE_GROUP, LAYER_TARGET, RAYS_GROUP } from './groups.js';
import { generalTraceKey, ownGroups, sceneGroups, specialTraceKey, type KernelName } from './kernels.js';
import { LAYER_NAMES, type LayerName } from './layer-names.js';
import { beginLayerPass, clearing, layerTexture } from './layer-pass.js';
import { MirrorLayer, MOST_BLUR_PASSES } from './layer.js';
import type { Roughness } from './roughness.js';

const { MIRROR_TILE } = constants;
/** Before the list of tiles: the arguments of a dispatch, and their number. */
const TILE_COUNTS_BYTES = 16;
/** Along each side of a workgroup of `findTiles`. */
const FINDER_TILES = 8;

export interface MirrorScene {
  readonly attachments: Attachments;
  readonly view: View;
  readonly environment: Environment;
}

export class Mirrors {
  readonly layers: Readonly<Record<LayerName, MirrorLayer>>;
  readonly beyond: Beyond;
  readonly #resources: Resources;
  readonly #parts: Parts;
  readonly #scene: MirrorScene;
  readonly #sampler: GPUSampler;
  readonly #strides: GPUBuffer;
  readonly #noImage: GPUTexture;
  /** By their use, so that none is made again in a steady frame. */
  readonly #bindings = new Map<string, Bindings<string>>();
  readonly #sceneGroups = sceneGroups();
  readonly #ownGroups = ownGroups();
  #tiles: GPUBuffer | undefined;

  constructor(resources: Resources, parts: Parts, scene: MirrorScene) {
    const { device } = resources;
    const layer = (name: LayerName): MirrorLayer => new MirrorLayer(resources, name, parts.quality);
    this.layers = { solid: layer('solid'), water: layer('water'), windows: layer('windows') };
    this.beyond = new Beyond(resources, parts.quality);
    this.#resources = resources;
    this.#parts = parts;
    this.#scene = scene;
    this.#sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#strides = resources.uniform('strides of the blur', MOST_BLUR_PASSES * UNIFORM_STRIDE);
    for (let pass = 0; pass < MOST_BLUR_PASSES; pass++)
      device.queue.writeBuffer(this.#strides, pass * UNIFORM_STRIDE, Uint32Array.of(2 ** pass));
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    this.#noImage = resources.texture('no mirror image', { size: [1, 1], format: LAYER_TARGET.colorFormat, usage });
  }

  /** Whether this frame has any layer. */
  get isOn(): boolean {
    return LAYER_NAMES.some((name) => this.layers[name].isOn);
  }

  /** Once the view is set. */
  set(roughness: Partial<Record<LayerName, Roughness>>, sample: CheckedSample | undefined): void {
    for (const name of LAYER_NAMES) this.layers[name].set(roughness[name], this.#scene.view, sample);
  }

  /** `drawRays` draws the layer's surfaces, with group 3 bound. It needs the opaque picture. */
  encode(
    encoder: GPUCommandEncoder,
    name: LayerName,
    drawRays: (pass: GPURenderPassEncoder) => void,
    timer?: PassTimer,
  ): void {
    const { attachments } = this.#scene;
    const pass = beginLayerPass(encoder, attachments, 'mirror rays', this.#textureAfter(name, 0), timer);
    this.bindOpaque(pass, name);
    drawRays(pass);
    pass.end();
    encoder.beginRenderPass({ colorAttachments: clearing(this.#textureAfter(name, 1)) }).end();
    this.#trace(encoder, name, timer);
  }

  /** Sets group 3 to the opaque picture, without any image. */
  bindOpaque(pass: GPURenderPassEncoder, name: LayerName): void {
    this.#bindingsFor(`${name} rays`, RAYS_GROUP, 'draw').set(pass, {
      ...this.#opaque,
      layer: this.layers[name].uniforms,
    });
  }

  /** Sets group 3 to a layer's image, after its `encode`. A layer that is off has an empty one. */
  bindImage(pass: GPURenderPassEncoder, name: LayerName, withOpaque = false): void {
    const { isOn, uniforms, blurPasses } = this.layers[name];
    const image = {
      layer: uniforms,
      mirrorTexels: isOn ? this.#textureAfter(name, 1 + blurPasses).texture : this.#noImage,
    };
    if (withOpaque)
      this.#bindingsFor(`${name} over opaque`, IMAGE_OVER_OPAQUE_GROUP, 'draw').set(pass, {
        ...image,
        ...this.#opaque,
      });
    else this.#bindingsFor(`${name} image`, IMAGE_GROUP, 'draw').set(pass, image);
  }

  get #opaque(): Record<string, Bindable> {
    const { color, depth } = this.#scene.attachments.opaque;
    return { opaqueColor: color, opaqueDepth: depth, opaqueSampler: this.#sampler };
  }

  /** Each kernel reads one texture and writes the other. Water and windows are shown in one pass, so each has a pair. Solids borrow one. */
  #textureAfter(name: LayerName, kernels: number): Attachment {
    const { attachments } = this.#scene;
    const { size } = this.layers[name];
    const sharesWithWater = name === 'water' || (name === 'solid' && size[0] < attachments.size[0]);
    const label = `${sharesWithWater ? 'water' : 'window'} ${kernels % 2 === 0 ? 'rays' : 'images'}`;
    return layerTexture(attachments, label, size);
  }

  #trace(encoder: GPUCommandEncoder, name: LayerName, timer?: PassTimer): void {
    const { grid, geometry, lighting, forms, pipelines } = this.#parts;
    const { view, environment } = this.#scene;
    const { size, uniforms, blurPasses } = this.layers[name];
    const tiles = this.#tilesFor(view.size);
    encoder.clearBuffer(tiles, 0, TILE_COUNTS_BYTES);
    const pass = encoder.beginComputePass(timedPass('mirrors', timer));
    // No more than the materials have, which hold still from an encoder's first camera to its last.
    const tables = forms.of(grid.world.palette, geometry.materials.count);
    const scene = { view: view.buffer, ...geometry.palette, ...tables, ...environment.bound };
    for (const group of this.#sceneGroups) this.#bindingsFor(`group ${group.index}`, group, 'compute').set(pass, scene);
    const shared = {
      ...this.#opaque,
      ...this.beyond.bound,
      layer: uniforms,
      tiles,
      found: tiles,
      stride: this.#strides,
    };
    const bind = (kernel: KernelName, before: number, place?: number): void => {
      const textures = {
        mirrorTexels: this.#textureAfter(name, before).texture,
        written: this.#textureAfter(name, before + 1).texture,
      };
      const bindings = this.#bindingsFor(`${name} ${kernel} ${before % 2}`, this.#ownGroups[kernel], 'compute');
      bindings.set(pass, { ...shared, ...textures }, place);
    };

    pass.setPipeline(pipelines.mirrors.get('findTiles'));
    bind('findTiles', 0);
    const [across, down] = size.map((side) => Math.ceil(side / (MIRROR_TILE * FINDER_TILES)));
    pass.dispatchWorkgroups(across, down);

    const [mode] = lighting.shown;
    const best = specialTraceKey(mode, environment.terms, geometry.materials);
    // The general kernel takes twice as long to compile, so no frame waits for it.
    const general = generalTraceKey(mode);
    pass.setPipeline(pipelines.mirrors.prefer(best, pipelines.mirrors.has(general) ? general : best));
    bind('traceMirrors', 0);
    pass.dispatchWorkgroupsIndirect(tiles, 0);

    for (let blur = 0; blur < blurPasses; blur++) {
      pass.setPipeline(pipelines.mirrors.get('blurImage'));
      bind('blurImage', 1 + blur, blur);
      pass.dispatchWorkgroupsIndirect(tiles, 0);
    }
    pass.end();
  }

  #tilesFor([width, height]: readonly number[]): GPUBuffer {
    const size = TILE_COUNTS_BYTES + 4 * Math.ceil(width / MIRROR_TILE) * Math.ceil(height / MIRROR_TILE);
    if (this.#tiles?.size !== size) {
      const { STORAGE, INDIRECT, COPY_DST } = GPUBufferUsage;
      this.#resources.release(this.#tiles);
      this.#tiles = this.#resources.buffer('tiles of mirrors', size, STORAGE | INDIRECT | COPY_DST);
    }
    return this.#tiles;
  }

  #bindingsFor(use: string, group: BindingGroup, kind: 'draw' | 'compute'): Bindings<string> {
    if (!this.#bindings.has(use)) this.#bindings.set(use, new Bindings(this.#resources.device, group, kind));
    return this.#bindings.get(use)!;
  }
}
