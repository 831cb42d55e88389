import { Container, ExternalSource, Sprite, Texture, type Renderer, type WebGPURenderer } from 'pixi.js';
import { FlashGate } from '../bolts/flash-limiter.js';
import { checkClimate } from '../climate/checks.js';
import { checkObject } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { flashesAllowed } from '../core/real-time.js';
import type { View2D } from '../core/view-2d.js';
import { Resources } from '../gpu/resources.js';
import { FlickerClock } from '../lights2d/flicker-clock.js';
import { LIGHTS_2D_FIELDS, type Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import { MAP_STATE_FIELDS, type Lights2DState } from '../lights2d/scene.js';
import { LightLayer } from './layer.js';

export type PixiLightsOptions = Omit<Lights2DOptions, 'target'>;

export interface PixiLightsState extends Omit<Lights2DState, 'view'> {
  /** The container whose coordinates are the map's. It may be moved and scaled evenly, but not turned. */
  readonly over: Container;
  /** Real seconds since the last frame, by which `flash` and flicker are kept safe. Default: measured. */
  readonly elapsed?: number;
  /** False turns `flash` and flicker off. Left out, flicker is off if the system asks for reduced motion. */
  readonly flashes?: boolean;
}

const STATE_FIELDS: Fields<PixiLightsState> = {
  over: 'other',
  ...MAP_STATE_FIELDS,
  flash: 'other',
  elapsed: 'number',
  flashes: 'boolean',
};

function viewOver(container: Container, renderer: Renderer): View2D {
  if (!(container instanceof Container)) throw invalidArgument('over', container, 'a Container');
  const { a, b, c, d } = container.getGlobalTransform();
  if (!(a > 0) || Math.max(Math.abs(b), Math.abs(c), Math.abs(a - d)) > 1e-6 * a)
    throw invalidArgument("over's transform", [a, b, c, d], 'a move and an even, positive scale');
  const { width, height } = renderer.screen;
  const { x, y } = container.toLocal({ x: width / 2, y: height / 2 });
  const size = [width, height].map((side) => Math.max(1, Math.round(side * renderer.resolution)));
  return { centre: [x, y], size, zoom: a * renderer.resolution };
}

/** A light map's light as a PixiJS sprite that multiplies everything below it. */
export class PixiLights {
  /** Covers the screen. Add it to the stage, above the world and below the interface. */
  readonly sprite = new Sprite({ blendMode: 'multiply', eventMode: 'none', visible: false });
  readonly #renderer: WebGPURenderer;
  readonly #options: PixiLightsOptions;
  readonly #resources: Resources;
  readonly #gate = new FlashGate();
  readonly #flicker = new FlickerClock();
  #layer: LightLayer;
  /** The device that the layer is on, or is being made for. */
  #device: GPUDevice;
  #isRecovering = false;
  #failure: unknown;
  #lastState: Lights2DState | undefined;
  #shown: Texture<ExternalSource> | undefined;

  static async create(renderer: Renderer, options: PixiLightsOptions = {}): Promise<PixiLights> {
    checkObject('renderer', renderer);
    if (!('gpu' in renderer))
      throw new FulgurError(
        'invalid-argument',
        "PixiLights needs PixiJS's WebGPU renderer: init with preference 'webgpu'.",
      );
    const [{ device }, kept] = [renderer.gpu, { ...checkFields('options', options, LIGHTS_2D_FIELDS) }];
    return new PixiLights(renderer, kept, device, await LightLayer.create(device, kept));
  }

  private constructor(renderer: WebGPURenderer, options: PixiLightsOptions, device: GPUDevice, layer: LightLayer) {
    this.#renderer = renderer;
    this.#options = options;
    this.#device = device;
    this.#resources = new Resources(device, 'PixiLights');
    this.#layer = this.#resources.adopt(layer);
    this.#resources.adopt({ destroy: () => this.sprite.destroy() });
    this.#resources.adopt({ destroy: () => this.#shown?.destroy(true) });
    // The blend would also make a transparent canvas opaque.
    this.sprite.mask = GPUColorWrite.ALL & ~GPUColorWrite.ALPHA;
    this.sprite.onRender = () => this.#followDevice();
  }

  /** The part behind the sprite. It is another once PixiJS has replaced a lost device. */
  get lights(): Lights2D {
    return this.#layer.lights;
  }

  /** Lights this frame. Call it before PixiJS renders, such as from its ticker. */
  update(state: PixiLightsState): void {
    this.#resources.checkAlive();
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
    const { over, elapsed, flashes, ...lit } = checkFields('state', state, STATE_FIELDS);
    const { clock, weather } = checkClimate(lit, 'day');
    const view = viewOver(over, this.#renderer);
    const time = this.#flicker.follow(lit.time ?? weather.time, elapsed, flashesAllowed(flashes));
    const flash = this.#gate.pass(flashes === false ? undefined : lit.flash, elapsed);
    const next = { ...lit, clock, weather, view, time, flash };
    this.#followDevice();
    if (!this.#isRecovering) this.#show(this.#layer.paint(next));
    this.#lastState = next;
    this.sprite.visible = true;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  /** Without a picture the sprite is black: a night that turned into day for a moment would be a flash. */
  #show(picture: GPUTexture | undefined): void {
    if (picture) {
      this.#shown ??= new Texture({
        source: new ExternalSource({ resource: picture, renderer: this.#renderer }),
        dynamic: true,
      });
      if (picture !== this.#shown.source.resource) this.#shown.source.updateGPUTexture(picture);
    }
    this.sprite.texture = picture ? this.#shown! : Texture.WHITE;
    this.sprite.tint = picture ? 0xffffff : 0;
    this.sprite.setSize(this.#renderer.screen.width, this.#renderer.screen.height);
  }

  /** PixiJS replaces a lost device by itself, and says nothing. */
  #followDevice(): void {
    const { device } = this.#renderer.gpu;
    if (device === this.#device) return;
    [this.#device, this.#isRecovering] = [device, true];
    this.#show(undefined);
    this.#resources.release(this.#layer);
    this.#recover(device).catch((error: unknown) => device === this.#device && (this.#failure = error));
  }

  async #recover(device: GPUDevice): Promise<void> {
    const layer = this.#resources.adopt(await LightLayer.create(device, this.#options));
    if (device !== this.#device) return this.#resources.release(layer);
    [this.#layer, this.#isRecovering] = [layer, false];
    if (this.#lastState) this.#show(layer.paint(this.#lastState));
  }
}
