// Depth maps from lights, as layers of one texture. What stands still is kept, and what moves goes over a copy of it.
import { SHADOW_FRAME, SHADOW_FRAME_WORDS } from '../../wgsl/shadows/shadow_map.wgsl';
import { viewMatrix } from '../core/camera.js';
import { subtract } from '../core/vector.js';
import type { Resources } from '../gpu/resources.js';
import { View } from '../gpu/view.js';
import type { ShadowAim } from './aim.js';

const SHADOW_FORMAT = 'depth32float';
export const TINT_FORMAT = 'rgba16float';
/** Depth is reversed, as in the scene. */
export const SHADOW_DEPTH: GPUDepthStencilState = {
  format: SHADOW_FORMAT,
  depthWriteEnabled: true,
  depthCompare: 'greater',
};

/** `still` and `moving` hold depth. `tints` has half their side. */
type MapName = 'still' | 'moving' | 'tints';

export interface ShadowLayer {
  readonly index: number;
  /** The light's, for drawing the casters. */
  readonly view: View;
  /** Its place among the `ShadowFrame`s. */
  readonly frame: number;
}

/** The part of the sun's disc that one sample of a still stands for. */
export interface SunPatch {
  /** The tangent of its angular radius. */
  readonly radius: number;
  /** In radians: where the filter's taps start, so that no two samples share theirs. */
  readonly turn: number;
}

export class ShadowMaps {
  readonly layers: readonly ShadowLayer[];
  /** A uniform array of `ShadowFrame`s. */
  readonly frames: GPUBuffer;
  readonly #resources: Resources;
  readonly #side: number;
  readonly #made = new Map<MapName, { texture: GPUTexture; views: GPUTextureView[] }>();
  readonly #noTints: GPUTexture;

  /** There is a layer for each of `places` among `frameCount` frames. */
  constructor(resources: Resources, side: number, places: readonly number[], frameCount: number) {
    this.layers = places.map((frame, index) => ({ index, frame, view: resources.adopt(new View(resources.device)) }));
    this.frames = resources.uniform('shadow frames', frameCount * SHADOW_FRAME.size);
    this.#resources = resources;
    this.#side = side;
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    this.#noTints = resources.texture('no tints', { size: [1, 1], format: TINT_FORMAT, usage });
    this.#get('still');
  }

  get tints(): GPUTexture {
    return this.#made.get('tints')?.texture ?? this.#noTints;
  }

  depths(withMoving: boolean): GPUTexture {
    return this.#get(withMoving ? 'moving' : 'still').texture;
  }

  aim({ index, view, frame }: ShadowLayer, { position, axes, projection, halfWidth }: ShadowAim): void {
    const origin = position.map(Math.floor);
    const matrices = { view: viewMatrix(axes, subtract(position, origin)), projection, origin };
    view.setMatrices({ ...matrices, depthDirection: 'reversed' }, [this.#side, this.#side]);
    const texelSize = (2 * halfWidth) / this.#side;
    const values = {
      toClip: view.toClip,
      origin: view.origin,
      texelSize,
      layer: index,
      isTinted: 0,
      patchRadius: 0,
      patchTurn: 0,
    };
    this.#resources.device.queue.writeBuffer(this.frames, frame * SHADOW_FRAME.size, SHADOW_FRAME.pack(values));
  }

  /** Until the layer is aimed again. */
  setPatch({ frame }: ShadowLayer, { radius, turn }: SunPatch): void {
    const offset = frame * SHADOW_FRAME.size + 4 * SHADOW_FRAME_WORDS.patchRadius;
    this.#resources.device.queue.writeBuffer(this.frames, offset, Float32Array.of(radius, turn));
  }

  /** Clears a layer. */
  beginStill(encoder: GPUCommandEncoder, layer: ShadowLayer, base: GPUComputePassDescriptor): GPURenderPassEncoder {
    return this.#beginDepth(encoder, this.#get('still').views[layer.index], 'clear', base);
  }

  /** Wipes the moving things off a layer. */
  copyStill(encoder: GPUCommandEncoder, { index }: ShadowLayer): void {
    const [from, to] = [false, true].map((withMoving) => ({ texture: this.depths(withMoving), origin: [0, 0, index] }));
    encoder.copyTextureToTexture(from, to, [this.#side, this.#side]);
  }

  beginMoving(encoder: GPUCommandEncoder, layer: ShadowLayer, base: GPUComputePassDescriptor): GPURenderPassEncoder {
    return this.#beginDepth(encoder, this.#get('moving').views[layer.index], 'load', base);
  }

  /** Clears a layer's tints, which count until it is aimed again. */
  beginTints(encoder: GPUCommandEncoder, layer: ShadowLayer, base: GPUComputePassDescriptor): GPURenderPassEncoder {
    const offset = layer.frame * SHADOW_FRAME.size + 4 * SHADOW_FRAME_WORDS.isTinted;
    this.#resources.device.queue.writeBuffer(this.frames, offset, Uint32Array.of(1));
    const view = this.#get('tints').views[layer.index];
    return encoder.beginRenderPass({
      ...base,
      colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store', clearValue: [1, 1, 1, 0] }],
    });
  }

  #beginDepth(
    encoder: GPUCommandEncoder,
    view: GPUTextureView,
    depthLoadOp: GPULoadOp,
    base: GPUComputePassDescriptor,
  ): GPURenderPassEncoder {
    const depthStencilAttachment = { view, depthClearValue: 0, depthLoadOp, depthStoreOp: 'store' } as const;
    return encoder.beginRenderPass({ ...base, colorAttachments: [], depthStencilAttachment });
  }

  /** A map takes memory from its first use. */
  #get(name: MapName): { texture: GPUTexture; views: GPUTextureView[] } {
    if (!this.#made.has(name)) {
      const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
      const side = name === 'tints' ? this.#side / 2 : this.#side;
      const texture = this.#resources.texture(`${name} shadow maps`, {
        size: [side, side, this.layers.length],
        format: name === 'tints' ? TINT_FORMAT : SHADOW_FORMAT,
        usage: RENDER_ATTACHMENT | TEXTURE_BINDING | COPY_SRC | COPY_DST,
      });
      const views = this.layers.map(({ index }) => texture.createView({ dimension: '2d', baseArrayLayer: index }));
      this.#made.set(name, { texture, views });
    }
    return this.#made.get(name)!;
  }
}
