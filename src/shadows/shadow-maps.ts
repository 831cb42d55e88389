// Depth maps from lights, as layers of one texture. They take memory from their first use.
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

interface Layers {
  readonly texture: GPUTexture;
  readonly views: readonly GPUTextureView[];
}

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
  readonly #tintedCount: number;
  readonly #noDepths: GPUTexture;
  readonly #noTints: GPUTexture;
  #depths: Layers | undefined;
  /** They have half the depths' side. */
  #tints: Layers | undefined;

  /** There is a layer for each of `places` among `frameCount` frames. Glass tints the first `tintedCount`. */
  constructor(resources: Resources, side: number, places: readonly number[], frameCount: number, tintedCount: number) {
    this.layers = places.map((frame, index) => ({ index, frame, view: resources.adopt(new View(resources.device)) }));
    this.frames = resources.uniform('shadow frames', frameCount * SHADOW_FRAME.size);
    this.#resources = resources;
    this.#side = side;
    this.#tintedCount = tintedCount;
    const usage = GPUTextureUsage.TEXTURE_BINDING;
    this.#noTints = resources.texture('no tints', { size: [1, 1], format: TINT_FORMAT, usage });
    this.#noDepths = resources.texture('no shadow maps', { size: [1, 1], format: SHADOW_FORMAT, usage });
  }

  get depths(): GPUTexture {
    return this.#depths?.texture ?? this.#noDepths;
  }

  get tints(): GPUTexture {
    return this.#tints?.texture ?? this.#noTints;
  }

  /** Makes room for the depths of the first `count` layers. Returns true if that has emptied them. */
  reserve(count: number): boolean {
    if (count <= (this.#depths?.views.length ?? 0)) return false;
    this.#resources.release(this.#depths?.texture);
    this.#depths = this.#createLayers('shadow maps', SHADOW_FORMAT, this.#side, count);
    return true;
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

  beginDepths(
    encoder: GPUCommandEncoder,
    { index }: ShadowLayer,
    depthLoadOp: GPULoadOp,
    base: GPUComputePassDescriptor,
  ): GPURenderPassEncoder {
    const view = this.#depths!.views[index];
    const depthStencilAttachment = { view, depthClearValue: 0, depthLoadOp, depthStoreOp: 'store' } as const;
    return encoder.beginRenderPass({ ...base, colorAttachments: [], depthStencilAttachment });
  }

  /** Clears a layer's tints, which count until they are dropped or it is aimed again. */
  beginTints(encoder: GPUCommandEncoder, layer: ShadowLayer, base: GPUComputePassDescriptor): GPURenderPassEncoder {
    this.#setTinted(layer, true);
    this.#tints ??= this.#createLayers('tints of glass', TINT_FORMAT, this.#side / 2, this.#tintedCount);
    return encoder.beginRenderPass({
      ...base,
      colorAttachments: [
        { view: this.#tints.views[layer.index], loadOp: 'clear', storeOp: 'store', clearValue: [1, 1, 1, 0] },
      ],
    });
  }

  dropTints(layer: ShadowLayer): void {
    this.#setTinted(layer, false);
  }

  #setTinted({ frame }: ShadowLayer, isTinted: boolean): void {
    const offset = frame * SHADOW_FRAME.size + 4 * SHADOW_FRAME_WORDS.isTinted;
    this.#resources.device.queue.writeBuffer(this.frames, offset, Uint32Array.of(Number(isTinted)));
  }

  #createLayers(name: string, format: GPUTextureFormat, side: number, count: number): Layers {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.#resources.texture(name, { size: [side, side, count], format, usage });
    const viewOf = ({ index }: ShadowLayer): GPUTextureView =>
      texture.createView({ dimension: '2d', baseArrayLayer: index });
    return { texture, views: this.layers.slice(0, count).map(viewOf) };
  }
}
