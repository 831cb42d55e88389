// What lies behind the blocks in the command's picture.
import { linearToSrgb } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import type { Pixels } from '../world/picture.js';

export const BACKGROUNDS = ['sky', 'studio', 'plain', 'transparent'] as const;
export type Background = (typeof BACKGROUNDS)[number];

export interface BackgroundRequest {
  readonly background?: Background;
  /** The linear colour of the studio, or of a plain background. */
  readonly backdrop?: Vec3;
  readonly weather: string;
  readonly eye?: Vec3;
  readonly tilt?: number;
}

const WHITE: Vec3 = [1, 1, 1];

/** Whether the scene is drawn on nothing. */
export const isCutOut = (background: Background | undefined): boolean =>
  background === 'plain' || background === 'transparent';

export function backgroundFor(request: BackgroundRequest, isModel: boolean): Background {
  const { background, backdrop, weather, eye, tilt = 0 } = request;
  if (background === 'studio' && !isModel)
    throw invalidArgument('--background', background, 'sky, plain or transparent, unless a whole model is shown');
  if (background) return background;
  if (isModel && weather === 'clear' && !eye && tilt >= 0) return 'studio';
  return backdrop ? 'plain' : 'sky';
}

/** A PNG's colours are not premultiplied. */
function withStraightAlpha({ width, height, data }: Pixels): Pixels {
  return {
    width,
    height,
    data: Uint8ClampedArray.from(data, (value, at) => (at % 4 === 3 ? value : (255 * value) / data[at | 3])),
  };
}

/** After tone mapping, so that the colour is in the file exactly. */
function laidOver({ width, height, data }: Pixels, color: Vec3): Pixels {
  const behind = [...color.map(linearToSrgb), 1];
  return {
    width,
    height,
    data: Uint8ClampedArray.from(data, (value, at) => value + behind[at % 4] * (255 - data[at | 3])),
  };
}

/** The picture for the file, from the renderer's, whose alpha is premultiplied. */
export function withBackground(picture: Pixels, background: Background, backdrop: Vec3 = WHITE): Pixels {
  if (background === 'plain') return laidOver(picture, backdrop);
  return background === 'transparent' ? withStraightAlpha(picture) : picture;
}
