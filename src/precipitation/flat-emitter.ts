// Where the pattern of 2D rain or snow stands, for the shader and for its twin.
import { checkNumber } from '../core/checks.js';
import { checkFields } from '../core/fields.js';
import { modulo, radians } from '../core/scalar.js';
import { checkMapView, type MapView } from '../core/view-2d.js';
import { PARTICLES_PER_INSTANCE } from './emitter.js';

export interface Precipitation2DState {
  /** The view that the lights were given. */
  readonly view: MapView;
  /** In seconds. */
  readonly time: number;
  /** A weather's `windX`. Default 0. */
  readonly wind?: number;
}

/** As `FlatEmitter` in wgsl/precipitation/flat.wgsl. */
export type FlatEmitter = Record<'size' | 'shift' | 'heading', readonly number[]> &
  Record<'period' | 'zoom' | 'slant' | 'fallFraction' | 'falls' | 'count', number>;

/** For rain and for snow. */
const FALL_SECONDS = [0.42, 3.2];
const SLANT_PER_WIND = [0.13, 0.5];
/** The map's square pixels for each particle at full intensity. */
const AREA_PER_PARTICLE = 800;
const MAX_INSTANCES = 128;
/** In the map's pixels: particles also fall into the picture towards spots beside it. */
const MARGIN = 160;

/** Those of rain and of snow. */
export function flatEmitters(state: Precipitation2DState): FlatEmitter[] {
  const { view, wind = 0 } = checkFields('state', state, { view: 'other', time: 'number', wind: 'number' });
  const [{ centre, size, zoom, angle }, time] = [checkMapView(view), checkNumber('time', state.time)];
  checkNumber('wind', wind);
  const heading = [Math.cos(radians(angle)), Math.sin(radians(angle))];
  const [cos, sin] = heading.map(Math.abs);
  const extent = Math.max(cos * size[0] + sin * size[1], sin * size[0] + cos * size[1]) / zoom;
  // A power of two, so that the pattern stays put while the view zooms a little.
  const period = 2 ** Math.ceil(Math.log2(extent + MARGIN));
  const instances = Math.min(Math.ceil(period ** 2 / AREA_PER_PARTICLE / PARTICLES_PER_INSTANCE), MAX_INSTANCES);
  return FALL_SECONDS.map((seconds, kind) => ({
    size,
    shift: centre.map((value) => modulo(-value / period, 1)),
    heading,
    period: period * zoom,
    zoom,
    slant: wind * SLANT_PER_WIND[kind],
    fallFraction: modulo(time / seconds, 1),
    falls: Math.floor(time / seconds),
    count: instances * PARTICLES_PER_INSTANCE,
  }));
}
