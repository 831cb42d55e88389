// How the light gets into each of PixiJS's renderers.
import * as PIXI from 'pixi.js';
import type { ExternalSource, ImageSource, Renderer, Texture, WebGPURenderer } from 'pixi.js';
import { OwnDevices, type DeviceSource } from '../canvas/device-source.js';

/** The WebGPU renderer replaces a lost device, and says nothing. */
const devicesOf = (renderer: WebGPURenderer): DeviceSource => ({
  isShared: true,
  request: () => Promise.resolve(renderer.gpu.device),
  isCurrent: (device) => device === renderer.gpu.device,
  destroy() {},
});

/** Only newer versions can sample another's texture where it is. Any other renderer copies a canvas. */
export const devicesFor = (renderer: Renderer): DeviceSource =>
  'gpu' in renderer && 'ExternalSource' in PIXI ? devicesOf(renderer) : new OwnDevices();

/** One of a layer's pictures, for PixiJS. */
export class PictureBridge {
  readonly #renderer: Renderer;
  #external: Texture<ExternalSource> | undefined;
  #copied: Texture<ImageSource> | undefined;

  constructor(renderer: Renderer) {
    this.#renderer = renderer;
  }

  /** Of one that has just been painted. */
  textureOf(picture: GPUTexture | OffscreenCanvas): Texture {
    return picture instanceof OffscreenCanvas ? this.#copy(picture) : this.#share(picture);
  }

  destroy(): void {
    // PixiJS keeps a source in its cached bind groups, and warns if it is destroyed. It may have gone with the stage.
    this.#copied?.source?.unload();
    this.#copied?.destroy();
    this.#external?.destroy();
  }

  #share(picture: GPUTexture): Texture {
    this.#external ??= new PIXI.Texture({
      source: new PIXI.ExternalSource({ resource: picture, renderer: this.#renderer }),
      dynamic: true,
    });
    if (picture !== this.#external.source.resource) this.#external.source.updateGPUTexture(picture);
    return this.#external;
  }

  #copy(canvas: OffscreenCanvas): Texture {
    if (this.#copied) {
      this.#copied.source.resource = canvas;
      this.#copied.source.update();
      return this.#copied;
    }
    this.#copied = new PIXI.Texture({ source: new PIXI.ImageSource({ resource: canvas }), dynamic: true });
    // From now on it is copied at each update: not every browser keeps a canvas's picture beyond the task that painted it.
    this.#renderer.texture.initSource(this.#copied.source);
    return this.#copied;
  }
}
