// PixiJS is imported whole, so that a name which an old version lacks does not stop the module from loading.
import * as PIXI from 'pixi.js';
import type { Container, Renderer } from 'pixi.js';
import { LAYER_STATE_FIELDS, LayerFrames, type LayerFrame, type LayerState } from '../canvas/layer-state.js';
import { LightPainter } from '../canvas/light-painter.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkVersion } from '../engines/versions.js';
import { Resources } from '../gpu/resources.js';
import { LIGHTS_2D_FIELDS, type Lights2D, type Lights2DOptions } from '../lights2d/lights-2d.js';
import { bridgeTo, type Bridge } from './bridges.js';
import { spritesOver, viewOver, type PixiMappedSprite } from './placement.js';

export type PixiLightsOptions = Omit<Lights2DOptions, 'target'>;

export interface PixiLightsState extends LayerState {
  /** The container whose coordinates are the map's. It may be moved, turned and scaled evenly. */
  readonly over: Container;
  /** Those with a normal map or a glow, and those that hide them, from the back to the front. */
  readonly sprites?: readonly PixiMappedSprite[];
}

const STATE_FIELDS: Fields<PixiLightsState> = { over: 'other', sprites: 'other', ...LAYER_STATE_FIELDS };

/** A light map's light as a PixiJS sprite that multiplies everything below it. */
export class PixiLights {
  /** Covers the screen. Add it to the stage, above the world and below the interface. */
  readonly sprite = new PIXI.Sprite({ blendMode: 'multiply', eventMode: 'none', visible: false });
  readonly #renderer: Renderer;
  readonly #options: PixiLightsOptions;
  readonly #resources: Resources;
  readonly #bridge: Bridge;
  readonly #frames = new LayerFrames();
  #painter: LightPainter;
  /** The device that the painter is on. */
  #device: GPUDevice;
  #isRecovering = false;
  #failure: unknown;
  #lastFrame: LayerFrame | undefined;

  static async create(renderer: Renderer, options: PixiLightsOptions = {}): Promise<PixiLights> {
    checkVersion('fulgur/pixi', 'PixiJS', PIXI.VERSION, '8.23');
    if (!(renderer instanceof PIXI.AbstractRenderer) || !renderer.view?.screen)
      throw invalidArgument('renderer', renderer, 'a PixiJS renderer: pass `app.renderer`, after `await app.init()`');
    const kept = { ...checkFields('options', options, LIGHTS_2D_FIELDS) };
    const bridge = bridgeTo(renderer);
    try {
      const device = await bridge.requestDevice();
      return new PixiLights(
        renderer,
        kept,
        bridge,
        device,
        await LightPainter.create(device, 'PixiLights', kept, bridge.context),
      );
    } catch (error) {
      bridge.destroy();
      throw error;
    }
  }

  private constructor(
    renderer: Renderer,
    options: PixiLightsOptions,
    bridge: Bridge,
    device: GPUDevice,
    painter: LightPainter,
  ) {
    this.#renderer = renderer;
    this.#options = options;
    this.#device = device;
    this.#resources = new Resources(device, 'PixiLights');
    this.#painter = this.#resources.adopt(painter);
    this.#resources.adopt({ destroy: () => this.sprite.destroy() });
    this.#bridge = this.#resources.adopt(bridge);
    // The blend would also make a transparent canvas opaque. WebGL's mask has the opposite order of bits.
    this.sprite.mask = 'gpu' in renderer ? 0b0111 : 0b1110;
    this.sprite.onRender = () => this.#followDevice();
  }

  /** The part behind the sprite. It is another once a lost device has been replaced. */
  get lights(): Lights2D {
    return this.#painter.lights;
  }

  /** Lights this frame. Call it before PixiJS renders, such as from its ticker. */
  update(state: PixiLightsState): void {
    this.#resources.checkAlive();
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
    const { over, sprites, ...lit } = checkFields('state', state, STATE_FIELDS);
    const frame = this.#frames.next(lit, viewOver(over, this.#renderer), spritesOver(over, sprites));
    this.#followDevice();
    if (!this.#isRecovering) this.#show(this.#painter.paint(frame));
    this.#lastFrame = frame;
    this.sprite.visible = true;
  }

  destroy(): void {
    this.#resources.destroy();
  }

  /** Without a picture the sprite is black: a night that turned into day for a moment would be a flash. */
  #show(picture: GPUTexture | undefined): void {
    this.sprite.texture = picture ? this.#bridge.textureOf(picture) : PIXI.Texture.WHITE;
    this.sprite.tint = picture ? 0xffffff : 0;
    this.sprite.setSize(this.#renderer.screen.width, this.#renderer.screen.height);
  }

  #followDevice(): void {
    if (this.#isRecovering || this.#bridge.isCurrent(this.#device)) return;
    this.#isRecovering = true;
    this.#show(undefined);
    this.#resources.release(this.#painter);
    this.#recover().catch((error: unknown) => (this.#failure = error));
  }

  /** A device that is lost in its turn is noticed by the next frame. */
  async #recover(): Promise<void> {
    const device = await this.#bridge.requestDevice();
    try {
      const painter = await LightPainter.create(device, 'PixiLights', this.#options, this.#bridge.context);
      this.#painter = this.#resources.adopt(painter);
    } catch (error) {
      if (this.#bridge.isCurrent(device)) throw error;
    }
    [this.#device, this.#isRecovering] = [device, false];
    if (this.#lastFrame && !this.#resources.isDestroyed && this.#bridge.isCurrent(device))
      this.#show(this.#painter.paint(this.#lastFrame));
  }
}
