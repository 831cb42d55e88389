// What `LightCanvas` and `PixiLights` share: a frame is painted by WebGPU while there is a device, and else by the CPU.
import { FulgurError } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import type { MapView, Point2D } from '../core/view-2d.js';
import { lightAt, type LightAtOptions } from '../lights2d/light-at.js';
import type { Lights2D } from '../lights2d/lights-2d.js';
import { CpuPainter } from './cpu-painter.js';
import type { DeviceSource } from './device-source.js';
import type { LayerSettings } from './layer-options.js';
import { LayerFrames, type LayerFrame, type LayerState } from './layer-state.js';
import { LightPainter, type LayerPictures } from './light-painter.js';
import type { PlacedSprite } from './placed-sprite.js';

export type LightRoute = 'webgpu' | 'cpu';

/** After a crash, a browser takes a moment to offer an adapter again. These are the waits before each try. */
const RETRY_MILLISECONDS = [0, 500, 1000, 2000, 4000, 8000];

interface OnDevice {
  readonly device: GPUDevice;
  readonly painter: LightPainter;
}

export class LightLayer {
  readonly #owner: string;
  readonly #settings: LayerSettings;
  readonly #devices: DeviceSource;
  readonly #frames: LayerFrames;
  #gpu: OnDevice | undefined;
  #cpu: CpuPainter | undefined;
  #last: { frame: LayerFrame; route: LightRoute } | undefined;
  #isDestroyed = false;

  /** It takes over `devices`. */
  static async create(owner: string, settings: LayerSettings, devices: DeviceSource): Promise<LightLayer> {
    try {
      const layer = new LightLayer(owner, settings, devices);
      if (settings.usesGpu) await layer.#connect();
      return layer;
    } catch (error) {
      devices.destroy();
      throw error;
    }
  }

  private constructor(owner: string, settings: LayerSettings, devices: DeviceSource) {
    this.#owner = owner;
    this.#settings = settings;
    this.#devices = devices;
    this.#frames = new LayerFrames(settings);
  }

  get route(): LightRoute {
    return this.lights ? 'webgpu' : 'cpu';
  }

  get lights(): Lights2D | undefined {
    return this.#gpu && this.#devices.isCurrent(this.#gpu.device) ? this.#gpu.painter.lights : undefined;
  }

  paint(state: LayerState, view: MapView, sprites: readonly PlacedSprite[]): LayerPictures {
    this.checkAlive();
    return this.#paint(this.#frames.next(state, view, sprites));
  }

  /** Paints the last frame again if its route has changed, for a scene that is lit only once. */
  repaintIfRerouted(): LayerPictures | undefined {
    const isStale = !this.#isDestroyed && this.#last && this.#last.route !== this.route;
    return isStale ? this.#paint(this.#last!.frame) : undefined;
  }

  lightAt(point: Point2D, options?: LightAtOptions): Vec3 {
    this.checkAlive();
    if (!this.#last) throw new FulgurError('invalid-argument', `${this.#owner}.lightAt needs an update before it.`);
    return lightAt(this.#last.frame.moment, point, options);
  }

  checkAlive(): void {
    if (this.#isDestroyed) throw new FulgurError('destroyed', `This ${this.#owner} has been destroyed.`);
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#gpu?.painter.destroy();
    this.#devices.destroy();
  }

  #paint(frame: LayerFrame): LayerPictures {
    if (this.#gpu && this.route === 'cpu') {
      this.#gpu.painter.destroy();
      this.#gpu = undefined;
      void this.#reconnect();
    }
    const painter = this.#gpu?.painter ?? (this.#cpu ??= new CpuPainter(this.#settings.hasOverlay));
    const pictures = painter.paint(frame);
    this.#last = { frame, route: this.route };
    return pictures;
  }

  /** A device or a driver that fails leaves the light to the CPU. Only the game's own mistakes are thrown. */
  async #connect(): Promise<void> {
    try {
      const device = await this.#devices.request();
      if (!device) return;
      const painter = await LightPainter.create(device, this.#owner, this.#settings, !this.#devices.isShared);
      if (this.#isDestroyed) painter.destroy();
      else this.#gpu = { device, painter };
    } catch (error) {
      if (error instanceof FulgurError && error.code === 'invalid-argument') throw error;
    }
  }

  async #reconnect(): Promise<void> {
    for (const wait of RETRY_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve, wait));
      if (this.#isDestroyed) return;
      // The options have worked once, so this is no mistake of the game's.
      await this.#connect().catch(() => {});
      if (this.#gpu) return;
    }
  }
}
