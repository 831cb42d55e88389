// What kind of place a frame shows: whether it has a sky, its ambient light and its fog.
import { checkNumber } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { checkFields } from '../core/fields.js';
import { MAX_BRIGHTNESS } from '../core/point-light.js';
import type { Vec3 } from '../core/vector.js';

const LEAST_FOG_DISTANCE = 0.01;

export interface Fog {
  /** About as it shows in the picture, whatever the automatic exposure. */
  readonly color: Color;
  /** In blocks. Things this far away have vanished in it. */
  readonly distance: number;
}

export interface PlaceOptions {
  /** False leaves out the sky, its light and its weather. Default true. */
  readonly sky?: boolean;
  /** Light that reaches everywhere: what a white floor shows under it. Default black. */
  readonly ambient?: Color;
  /** Default: none. */
  readonly fog?: Fog;
}

export interface Place {
  readonly hasSky: boolean;
  readonly ambient: Vec3;
  readonly fog: { readonly color: Vec3; readonly distance: number } | undefined;
}

export const checkAmbient = (ambient: Color = [0, 0, 0]): Vec3 => checkColor('ambient', ambient, MAX_BRIGHTNESS);

function checkFog(fog: Fog): Place['fog'] {
  const { color, distance } = checkFields('fog', fog, { color: 'other', distance: 'number' });
  return {
    color: checkColor('fog.color', color, MAX_BRIGHTNESS),
    distance: checkNumber('fog.distance', distance, LEAST_FOG_DISTANCE),
  };
}

export function checkPlace({ sky = true, ambient, fog }: PlaceOptions): Place {
  return { hasSky: sky, ambient: checkAmbient(ambient), fog: fog === undefined ? undefined : checkFog(fog) };
}
