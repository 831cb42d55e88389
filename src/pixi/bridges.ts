// How the light gets from WebGPU into each of PixiJS's renderers.
import * as PIXI from 'pixi.js';
import type { ExternalSource, Renderer, Texture, WebGPURenderer } from 'pixi.js';
import { FulgurError } from '../core/errors.js';

export interface Bridge {
  /** What to paint on, if not a texture. */
  readonly context?: GPUCanvasContext;
  /** Whether a device can still be painted with. */
  isCurrent(device: GPUDevice): boolean;
  requestDevice(): Promise<GPUDevice>;
  /** The picture that has just been painted, for PixiJS. */
  textureOf(picture: GPUTexture): Texture;
  destroy(): void;
}

/** The WebGPU renderer shares its device, and samples the picture where it is. It replaces a lost device, and says nothing. */
class SharedDevice implements Bridge {
  readonly #renderer: WebGPURenderer;
  #texture: Texture<ExternalSource> | undefined;

  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer;
  }

  isCurrent(device: GPUDevice): boolean {
    return device === this.#renderer.gpu.device;
  }

  requestDevice(): Promise<GPUDevice> {
    return Promise.resolve(this.#renderer.gpu.device);
  }

  textureOf(picture: GPUTexture): Texture {
    this.#texture ??= new PIXI.Texture({
      source: new PIXI.ExternalSource({ resource: picture, renderer: this.#renderer }),
      dynamic: true,
    });
    if (picture !== this.#texture.source.resource) this.#texture.source.updateGPUTexture(picture);
    return this.#texture;
  }

  destroy(): void {
    // PixiJS keeps the source in its cached bind groups, and warns if it is destroyed. The picture is not its to free.
    this.#texture?.destroy();
  }
}

/** Any other renderer copies the picture from a canvas, which has a device of its own. */
class OwnCanvas implements Bridge {
  readonly context: GPUCanvasContext;
  readonly #renderer: Renderer;
  readonly #texture: Texture<PIXI.ImageSource>;
  #device: GPUDevice | undefined;
  #isDestroyed = false;

  constructor(renderer: Renderer) {
    const canvas = new OffscreenCanvas(1, 1);
    const context = canvas.getContext('webgpu');
    if (!context)
      throw new FulgurError('no-adapter', 'PixiLights needs WebGPU, which this browser does not offer here.');
    this.context = context;
    this.#renderer = renderer;
    this.#texture = new PIXI.Texture({ source: new PIXI.ImageSource({ resource: canvas }), dynamic: true });
  }

  isCurrent(device: GPUDevice): boolean {
    return device === this.#device;
  }

  async requestDevice(): Promise<GPUDevice> {
    const device = await (await navigator.gpu.requestAdapter())?.requestDevice();
    if (!device) throw new FulgurError('no-adapter', 'PixiLights needs a WebGPU adapter, and this browser has none.');
    if (this.#isDestroyed) device.destroy();
    void device.lost.then(() => device === this.#device && (this.#device = undefined));
    return (this.#device = device);
  }

  textureOf(): Texture {
    // Copied at once: not every browser keeps a canvas's picture beyond the task that painted it.
    this.#texture.source.update();
    this.#renderer.texture.initSource(this.#texture.source);
    return this.#texture;
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#texture.destroy(true);
    this.#device?.destroy();
  }
}

export const bridgeTo = (renderer: Renderer): Bridge =>
  'gpu' in renderer ? new SharedDevice(renderer) : new OwnCanvas(renderer);
