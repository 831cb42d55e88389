import { checkArray, checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkPictureSize } from '../lights2d/surface.js';
import { checkImage, type SpriteImage } from './sprite-image.js';

/** A sprite that has a normal map or a glow, or that hides those of the sprites before it. */
export interface MappedSprite {
  /** The sprite's own picture or sheet. Only its alpha is used. */
  readonly image: SpriteImage;
  /** Of the image's size and layout, with green up. */
  readonly normals?: SpriteImage;
  /** Of the image's size and layout: the light that the sprite has of its own. */
  readonly glow?: SpriteImage;
  /** Multiplies `glow`. Default 1. */
  readonly glowStrength?: number;
  /** The x, y, width and height of the part that is shown. Default: all. */
  readonly frame?: readonly number[];
  /** From the frame's pixels to the map's: a, b, c, d, e and f, as for a 2D canvas. */
  readonly transform: readonly number[];
  /** True for pixel art, which is not filtered. */
  readonly pixelated?: boolean;
}

const MAX_SPRITES = 65_536;

const SPRITE_FIELDS: Fields<MappedSprite> = {
  image: 'other',
  normals: 'other',
  glow: 'other',
  glowStrength: 'number',
  frame: 'other',
  transform: 'other',
  pixelated: 'boolean',
};

function checkNumbers(name: string, values: readonly number[], count: number): void {
  if (values?.length !== count) throw invalidArgument(name, values, `${count} numbers`);
  for (let at = 0; at < count; at++) checkNumber(`${name}[${at}]`, values[at]);
}

export function checkSprites(sprites: readonly MappedSprite[] = []): readonly MappedSprite[] {
  const list = checkArray('sprites', sprites);
  checkNumber('sprites.length', list.length, 0, MAX_SPRITES);
  list.forEach((sprite, index) => {
    const name = `sprites[${index}]`;
    const { image, frame, transform, glowStrength = 1 } = checkFields(name, sprite, SPRITE_FIELDS);
    const size = checkImage(`${name}.image`, image);
    for (const map of ['normals', 'glow'] as const) {
      if (sprite[map] === undefined) continue;
      const [width, height] = checkImage(`${name}.${map}`, sprite[map]);
      checkPictureSize(`${name}.${map}`, { width, height }, size);
    }
    checkNumber(`${name}.glowStrength`, glowStrength, 0, 1000);
    checkNumbers(`${name}.transform`, transform, 6);
    if (frame !== undefined) checkNumbers(`${name}.frame`, frame, 4);
  });
  return list;
}
