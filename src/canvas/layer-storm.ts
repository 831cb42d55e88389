// The strikes over a light layer, as its bolts and its flash.
import type { Bolt } from '../bolts/bolt.js';
import { Lightning, type LightningInput, type LightningOptions } from '../bolts/lightning.js';
import { StormInSight } from '../climate/storm.js';
import type { Weather } from '../climate/weather.js';
import { checkArray } from '../core/checks.js';
import type { Flash } from '../core/flash.js';
import type { Strike } from '../core/strike.js';
import { applied, inverted, toPicture, type CheckedView } from './affine.js';

export const MOST_BOLTS = 8;
/** Of a bolt's displacement. Finer steps would be under a pixel. */
const DETAIL = 1 / 40;
/** The picture has no room above white, so a bolt is drawn at this share of its brightness, and at most at this. */
const BOLT_WHITE = 0.6;
const MOST_INTENSITY = 4;

export class LayerStorm {
  readonly #lightning: Lightning;
  readonly #storm = new StormInSight();

  constructor(options: LightningOptions) {
    this.#lightning = new Lightning(options);
  }

  /** The bolts are in the picture's pixels. With a `weather`, its storm strikes too. */
  update(
    { strikes, time, elapsed, flashes }: LightningInput,
    view: CheckedView,
    weather: Weather | undefined,
  ): { bolts: Bolt[]; flash: Flash | undefined } {
    const { centre, size, zoom } = view;
    const radius = Math.min(size[0], size[1]) / 2 / zoom;
    const ofStorm = weather ? this.#storm.strikes(weather, { centre, radius, cloudHeight: 1.8 * radius }, time) : [];
    const unturn = inverted(toPicture({ ...view, centre: [0, 0], size: [0, 0], zoom: 1 }));
    // They come down the picture, however the map is turned in it.
    const upright = ofStorm.map((strike): Strike => {
      const { from, to } = strike;
      const [x, y] = applied(unturn, from[0] - to[0], from[1] - to[1]);
      return { ...strike, from: [Math.round(to[0] + x), Math.round(to[1] + y)] };
    });
    const all = [...checkArray('strikes', strikes), ...upright];
    const { bolts, flash } = this.#lightning.update({
      strikes: all,
      time,
      elapsed,
      flashes,
      listener: centre,
      width: Math.max(size[1] / 300, 1),
    });
    const mapToPicture = toPicture(view);
    const inPicture = (bolt: Bolt): Bolt => ({
      ...bolt,
      from: applied(mapToPicture, bolt.from[0], bolt.from[1]),
      to: applied(mapToPicture, bolt.to[0], bolt.to[1]),
      displacement: bolt.displacement! * zoom,
      detail: DETAIL * bolt.displacement! * zoom || 1,
      intensity: Math.min(bolt.intensity! * BOLT_WHITE, MOST_INTENSITY),
    });
    return { bolts: bolts.slice(0, MOST_BOLTS).map(inPicture), flash };
  }
}
