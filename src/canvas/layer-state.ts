import { FlashGate } from '../bolts/flash-limiter.js';
import { checkClimate } from '../climate/checks.js';
import { checkInteger } from '../core/checks.js';
import type { Fields } from '../core/fields.js';
import { flashesAllowed } from '../core/real-time.js';
import { checkMapView, type MapView } from '../core/view-2d.js';
import { FlickerClock } from '../lights2d/flicker-clock.js';
import { MAP_STATE_FIELDS, type Lights2DState, type MapState } from '../lights2d/scene.js';
import { MAX_SIDE } from './layer.js';
import { checkSprites, type MappedSprite } from './mapped-sprite.js';

/** What every light layer takes, besides its view and its sprites. */
export interface LayerState extends MapState, Pick<Lights2DState, 'flash'> {
  /** Real seconds since the last frame, by which `flash` and flicker are kept safe. Default: measured. */
  readonly elapsed?: number;
  /** False turns `flash` and flicker off. Left out, flicker is off if the system asks for reduced motion. */
  readonly flashes?: boolean;
}

export const LAYER_STATE_FIELDS: Fields<LayerState> = {
  ...MAP_STATE_FIELDS,
  flash: 'other',
  elapsed: 'number',
  flashes: 'boolean',
};

export interface LayerFrame extends Omit<Lights2DState, 'normals' | 'glow'> {
  readonly sprites: readonly MappedSprite[];
}

/** Turns a layer's states into frames whose flashes and flicker are safe. It outlives a lost device. */
export class LayerFrames {
  readonly #gate = new FlashGate();
  readonly #flicker = new FlickerClock();

  next({ elapsed, flashes, ...lit }: LayerState, view: MapView, given?: readonly MappedSprite[]): LayerFrame {
    const { clock, weather } = checkClimate(lit, 'day');
    checkMapView(view).size.forEach((side, axis) => checkInteger(`view.size[${axis}]`, side, 1, MAX_SIDE));
    const sprites = checkSprites(given);
    const time = this.#flicker.follow(lit.time ?? weather.time, elapsed, flashesAllowed(flashes));
    const flash = this.#gate.pass(flashes === false ? undefined : lit.flash, elapsed);
    return { ...lit, clock, weather, view, sprites, time, flash };
  }
}
