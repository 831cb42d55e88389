import { checkArray, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { applied, composed, onto } from './affine.js';
import {
  checkSpriteImages,
  checkSpriteLighting,
  FEET_INSET,
  MAX_SPRITES,
  shapeOfTiles,
  SPRITE_LIGHTING_FIELDS,
  type PlacedSprite,
  type SpriteLighting,
  type SpriteShape,
} from './placed-sprite.js';
import type { SpriteImage } from './sprite-image.js';
import { checkTiles, type TileLayer } from './tile-layer.js';

/** A sprite that stands, has a normal map or a glow, or hides the sprites before it that do. */
export interface MappedSprite extends SpriteLighting {
  /** The sprite's own picture, sheet or tileset. Only its alpha is used. */
  readonly image: SpriteImage;
  /** A normal map with green up, of the same size and layout as `image`. */
  readonly normals?: SpriteImage;
  /** The sprite's own light, of the same size and layout as `image`. */
  readonly glow?: SpriteImage;
  /** The x and y of the part that is shown, and its width and height when upright. Default: all. */
  readonly frame?: readonly number[];
  /** True if the frame lies in its sheet turned clockwise by a quarter, as packers' `rotated` says. */
  readonly turned?: boolean;
  /** The x, y, width and height that copies of the frame fill, in the frame's pixels. */
  readonly repeat?: readonly number[];
  /** Makes it a whole layer of tiles from `image`. */
  readonly tiles?: TileLayer;
  /** From the upright frame's pixels, or the layer's, to the map's: a, b, c, d, e and f, as for a 2D canvas. */
  readonly transform: readonly number[];
  /** How opaque it is drawn, from 0 to 1. Default 1. */
  readonly alpha?: number;
  /** True for pixel art, which is not filtered. */
  readonly pixelated?: boolean;
}

const SPRITE_FIELDS: Fields<MappedSprite> = {
  image: 'other',
  normals: 'other',
  glow: 'other',
  frame: 'other',
  turned: 'boolean',
  repeat: 'other',
  tiles: 'other',
  transform: 'other',
  alpha: 'number',
  pixelated: 'boolean',
  ...SPRITE_LIGHTING_FIELDS,
};

function checkNumbers(name: string, values: readonly number[], count: number): number[] {
  if (values?.length !== count) throw invalidArgument(name, values, `${count} numbers`);
  return Array.from(values, (value, at) => checkNumber(`${name}[${at}]`, value));
}

function placeSprite(name: string, sprite: MappedSprite): PlacedSprite {
  const {
    image,
    normals,
    glow,
    frame,
    turned,
    repeat,
    tiles,
    pixelated = false,
  } = checkFields(name, sprite, SPRITE_FIELDS);
  const size = checkSpriteImages(name, sprite);
  const transform = checkNumbers(`${name}.transform`, sprite.transform, 6);
  const whole = turned ? [0, 0, size[1], size[0]] : [0, 0, size[0], size[1]];
  const [x, y, width, height] = frame === undefined ? whole : checkNumbers(`${name}.frame`, frame, 4);
  const filled = repeat === undefined ? [0, 0, width, height] : checkNumbers(`${name}.repeat`, repeat, 4);
  const shape: SpriteShape =
    tiles === undefined
      ? {
          area: composed(transform, onto(filled[0], filled[1], filled[2], filled[3])),
          frame: turned ? [0, width, -height, 0, x + height, y] : onto(x, y, width, height),
          pattern: repeat && composed(transform, onto(0, 0, width, height)),
          pixelated,
        }
      : shapeOfTiles(checkTiles(`${name}.tiles`, tiles, size), transform, pixelated);
  const feetOf = (): number[] =>
    applied(shape.area, 0.5, 1 - FEET_INSET / (Math.hypot(shape.area[2], shape.area[3]) || 1));
  const alpha = checkNumber(`${name}.alpha`, sprite.alpha ?? 1, 0, 1);
  return { image, normals, glow, alpha, ...shape, ...checkSpriteLighting(name, sprite, feetOf) };
}

export function placeSprites(sprites: readonly MappedSprite[] = []): PlacedSprite[] {
  checkNumber('sprites.length', checkArray('sprites', sprites).length, 0, MAX_SPRITES);
  return sprites.map((sprite, index) => placeSprite(`sprites[${index}]`, sprite));
}
