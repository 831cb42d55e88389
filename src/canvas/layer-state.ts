import type { Bolt } from '../bolts/bolt.js';
import { FlashGate } from '../bolts/flash-limiter.js';
import { checkClimate } from '../climate/checks.js';
import { checkInteger, checkNumber } from '../core/checks.js';
import type { Fields } from '../core/fields.js';
import { flashesAllowed } from '../core/real-time.js';
import type { Strike } from '../core/strike.js';
import { checkMapView, type MapView } from '../core/view-2d.js';
import { FlickerClock } from '../lights2d/flicker-clock.js';
import { MAP_STATE_FIELDS, MapMoment, type MomentState } from '../lights2d/moment.js';
import { rectsTouch } from '../lights2d/rect.js';
import type { Precipitation2DState } from '../precipitation/flat-emitter.js';
import { boundsOfSquare, composed, determinantOf, toPicture, type CheckedView } from './affine.js';
import type { LayerSettings } from './layer-options.js';
import { LayerStorm } from './layer-storm.js';
import { MAX_SIDE } from './layer.js';
import type { PlacedSprite } from './placed-sprite.js';

/** What every light layer takes, besides its view and its sprites. */
export interface LayerState extends MomentState {
  /** Strikes besides the storm's own, with two coordinates each, on the clock of `time`. */
  readonly strikes?: readonly Strike[];
  /** Real seconds since the last frame, by which `flash` and flicker are kept safe. Default: measured. */
  readonly elapsed?: number;
  /** False turns all flashing and flicker off. Left out, they follow the system's wish for reduced motion. */
  readonly flashes?: boolean;
}

export const LAYER_STATE_FIELDS: Fields<LayerState> = {
  ...MAP_STATE_FIELDS,
  flash: 'other',
  strikes: 'other',
  elapsed: 'number',
  flashes: 'boolean',
};

export interface LayerFrame {
  readonly moment: MapMoment;
  readonly view: CheckedView;
  /** Those in view, from the back to the front. */
  readonly sprites: readonly PlacedSprite[];
  /** Undefined if the layer shows no weather. */
  readonly precipitation: Precipitation2DState | undefined;
  /** In the picture's pixels. */
  readonly bolts: readonly Bolt[];
}

function spritesIn(view: CheckedView, sprites: readonly PlacedSprite[]): PlacedSprite[] {
  const [mapToPicture, picture] = [toPicture(view), { left: 0, top: 0, right: view.size[0], bottom: view.size[1] }];
  return sprites.filter(
    ({ area, pattern = area }) =>
      determinantOf(area) * determinantOf(pattern) !== 0 &&
      rectsTouch(boundsOfSquare(composed(mapToPicture, area)), picture),
  );
}

/** Turns a layer's states into frames whose flashes and flicker are safe. It outlives a lost device. */
export class LayerFrames {
  readonly #gate = new FlashGate();
  readonly #flicker = new FlickerClock();
  readonly #storm: LayerStorm;
  readonly #settings: LayerSettings;

  constructor(settings: LayerSettings) {
    this.#storm = new LayerStorm(settings.lightning);
    this.#settings = settings;
  }

  next(
    { elapsed, flashes, strikes = [], ...lit }: LayerState,
    given: MapView,
    sprites: readonly PlacedSprite[],
  ): LayerFrame {
    const { clock, weather } = checkClimate(lit, 'day');
    const view = checkMapView(given);
    view.size.forEach((side, axis) => checkInteger(`view.size[${axis}]`, side, 1, MAX_SIDE));
    const time = checkNumber('time', lit.time ?? weather.time);
    const shown = this.#settings.showsWeather ? weather : undefined;
    const { bolts, flash: ownFlash } = this.#storm.update({ strikes, time, elapsed, flashes }, view, shown);
    const flash = this.#gate.pass(flashes === false ? undefined : (lit.flash ?? ownFlash), elapsed);
    const flickerTime = this.#flicker.follow(time, elapsed, flashesAllowed(flashes));
    return {
      moment: new MapMoment({ ...lit, clock, weather, flash, time: flickerTime }, this.#settings.textures),
      view,
      sprites: spritesIn(view, sprites),
      precipitation: shown && { view, time: shown.time, wind: shown.state.windX },
      bolts,
    };
  }
}
