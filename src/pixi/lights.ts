// PixiJS is imported whole, so that a name which an old version lacks does not stop the module from loading.
import * as PIXI from 'pixi.js';
import type { Container, Renderer } from 'pixi.js';
import { LAYER_OPTION_FIELDS, layerSettingsOf, type LayerOptions } from '../canvas/layer-options.js';
import { LAYER_STATE_FIELDS, type LayerState } from '../canvas/layer-state.js';
import { LightLayer, type LightRoute } from '../canvas/light-layer.js';
import type { LayerPictures } from '../canvas/light-painter.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { Vec3 } from '../core/vector.js';
import type { Point2D } from '../core/view-2d.js';
import { checkVersion } from '../engines/versions.js';
import type { LightAtOptions } from '../lights2d/light-at.js';
import type { Lights2D } from '../lights2d/lights-2d.js';
import { devicesFor, PictureBridge } from './bridges.js';
import { spritesOver, type PixiMappedSprite } from './placement.js';
import { viewOver } from './view.js';

export type PixiLightsOptions = LayerOptions;

export interface PixiLightsState extends LayerState {
  /** The container whose coordinates are the map's. It may be moved, turned, mirrored and scaled evenly. */
  readonly over: Container;
  /** The sprites that stand or have a normal map or a glow, and any that cover them, from back to front. */
  readonly sprites?: readonly PixiMappedSprite[];
}

const STATE_FIELDS: Fields<PixiLightsState> = { over: 'other', sprites: 'other', ...LAYER_STATE_FIELDS };

/**
 * A light map's light as a PixiJS sprite that multiplies everything below it. It needs no WebGPU.
 *
 * @example
 * const lights = await PixiLights.create(app.renderer);
 * app.stage.addChild(world, lights.sprite);
 * app.ticker.add(() => lights.update({ map, over: world, sprites: [{ sprite: hero, stands: true }] }));
 */
export class PixiLights {
  /** Covers the screen. Add it to the stage, above the world and below the interface. */
  readonly sprite = new PIXI.Sprite({ blendMode: 'multiply', eventMode: 'none', visible: false });
  readonly #weather = new PIXI.Sprite({ blendMode: 'normal', visible: false });
  readonly #renderer: Renderer;
  readonly #layer: LightLayer;
  readonly #bridges: Record<keyof LayerPictures, PictureBridge>;
  #isMirrored = false;

  static async create(renderer: Renderer, options: PixiLightsOptions = {}): Promise<PixiLights> {
    checkVersion('fulgur/pixi', 'PixiJS', PIXI.VERSION, '8.6');
    if (!(renderer instanceof PIXI.AbstractRenderer) || !renderer.view?.screen)
      throw invalidArgument('renderer', renderer, 'a PixiJS renderer: pass `app.renderer`, after `await app.init()`');
    const settings = layerSettingsOf(checkFields('options', options, LAYER_OPTION_FIELDS), true);
    return new PixiLights(renderer, await LightLayer.create('PixiLights', settings, devicesFor(renderer)));
  }

  private constructor(renderer: Renderer, layer: LightLayer) {
    this.#renderer = renderer;
    this.#layer = layer;
    this.#bridges = { light: new PictureBridge(renderer), overlay: new PictureBridge(renderer) };
    // As its child, the weather goes wherever a game puts the sprite.
    this.sprite.allowChildren = true;
    this.sprite.addChild(this.#weather);
    // The blend would also make a transparent canvas opaque. WebGL's mask has the opposite order of bits.
    this.sprite.mask = 'gpu' in renderer ? 0b0111 : 0b1110;
    this.sprite.onRender = () => this.#show(layer.repaintIfRerouted());
  }

  /** What lights the next frame. It is `cpu` without WebGPU, and from a lost device until there is another. */
  get route(): LightRoute {
    return this.#layer.route;
  }

  /** The part behind the sprite, on the `webgpu` route. It is another once a lost device has been replaced. */
  get lights(): Lights2D | undefined {
    return this.#layer.lights;
  }

  /** Lights this frame. Call it before PixiJS renders, such as from its ticker. */
  update(state: PixiLightsState): void {
    this.#layer.checkAlive();
    const { over, sprites, ...lit } = checkFields('state', state, STATE_FIELDS);
    const { view, isMirrored } = viewOver(over, this.#renderer);
    const pictures = this.#layer.paint(lit, view, spritesOver(over, this.#renderer, sprites));
    this.#isMirrored = isMirrored;
    this.#show(pictures);
    this.sprite.visible = true;
  }

  /** The linear light of the last `update` at a point of the map, in view or not, without bounced light. */
  lightAt(point: Point2D, options?: LightAtOptions): Vec3 {
    return this.#layer.lightAt(point, options);
  }

  destroy(): void {
    this.#layer.destroy();
    this.sprite.destroy({ children: true });
    for (const bridge of Object.values(this.#bridges)) bridge.destroy();
  }

  #show(pictures: LayerPictures | undefined): void {
    if (!pictures) return;
    const [{ sprite }, { light, overlay }, { width, height }] = [this, pictures, this.#renderer.screen];
    sprite.texture = this.#bridges.light.textureOf(light);
    sprite.scale.set(((this.#isMirrored ? -1 : 1) * width) / light.width, height / light.height);
    sprite.pivot.x = this.#isMirrored ? light.width : 0;
    this.#weather.visible = overlay !== undefined;
    this.#weather.texture = overlay ? this.#bridges.overlay.textureOf(overlay) : PIXI.Texture.EMPTY;
  }
}
