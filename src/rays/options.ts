import { boxVolume, describeBox, growBox } from '../core/box.js';
import { checkInteger, checkNumber } from '../core/checks.js';
import { FulgurError } from '../core/errors.js';
import type { Fields } from '../core/fields.js';
import { MAX_LIGHT_RADIUS, MAX_LIGHT_RANGE } from '../core/point-light.js';
import { checkWindowOptions, WINDOW_FIELDS, type WorldWindow } from '../world/window-options.js';

export const MAX_SOFT_SAMPLES = 32;
const MAX_CELLS = 2 ** 27;

export interface RayLightOptions extends WorldWindow {
  /** From 1 to 8. Default 3. */
  readonly texelsPerBlock?: number;
  /** The side of the square atlas. Default: it grows with the world. */
  readonly atlasSize?: number;
  /** The longest range that a light may have, from 16 to 64. Default 24. */
  readonly maxRange?: number;
  /** Whether emissive blocks become lights. Default true. */
  readonly emitters?: boolean;
  /** Their range. Default: one more than their level. */
  readonly emitterRange?: number;
  /** Their radius, for soft shadows, up to 0.5. Default 0. */
  readonly emitterRadius?: number;
  /** Rays to each light that has a radius, from 1 to 32. Default 8. */
  readonly softSamples?: number;
  /** The most texels to look at in one `encode`. The rest wait for later ones. Default: no limit. */
  readonly texelBudget?: number;
}

export const RAY_FIELDS: Fields<Omit<RayLightOptions, keyof WorldWindow>> = {
  texelsPerBlock: 'number',
  atlasSize: 'number',
  maxRange: 'number',
  emitters: 'boolean',
  emitterRange: 'number',
  emitterRadius: 'number',
  softSamples: 'number',
  texelBudget: 'number',
};

export type RaySettings = Required<Omit<RayLightOptions, 'atlasSize' | 'emitterRange'>> &
  Pick<RayLightOptions, 'atlasSize' | 'emitterRange'>;

/** How far outside the bounds a ray can go. */
export const haloOf = ({ maxRange }: RaySettings): number => maxRange + MAX_LIGHT_RADIUS + 2;

export function checkRayOptions(options: RayLightOptions): RaySettings {
  const window = checkWindowOptions(options, { ...WINDOW_FIELDS, ...RAY_FIELDS });
  const { atlasSize, emitterRange, texelBudget } = options;
  const maxRange = checkInteger('maxRange', options.maxRange ?? 24, 16, MAX_LIGHT_RANGE);
  const settings = {
    ...window,
    texelsPerBlock: checkInteger('texelsPerBlock', options.texelsPerBlock ?? 3, 1, 8),
    atlasSize: atlasSize === undefined ? undefined : checkInteger('atlasSize', atlasSize, 272, 16384),
    maxRange,
    emitters: options.emitters ?? true,
    emitterRange: emitterRange === undefined ? undefined : checkNumber('emitterRange', emitterRange, 1, maxRange),
    emitterRadius: checkNumber('emitterRadius', options.emitterRadius ?? 0, 0, 0.5),
    softSamples: checkInteger('softSamples', options.softSamples ?? 8, 1, MAX_SOFT_SAMPLES),
    texelBudget: texelBudget === undefined ? Infinity : checkInteger('texelBudget', texelBudget, 1),
  };
  if (boxVolume(growBox(settings.bounds, haloOf(settings))) <= MAX_CELLS) return settings;
  throw new FulgurError(
    'limit-exceeded',
    `bounds is ${describeBox(settings.bounds)}, but with its halo of ${haloOf(settings)} it may have ${MAX_CELLS} cells.`,
  );
}
