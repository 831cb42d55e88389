// A sprite as both routes draw it, whichever engine it came from.
import { checkInteger, checkNumber } from '../core/checks.js';
import type { Fields } from '../core/fields.js';
import { clamp } from '../core/scalar.js';
import { checkPoint2D, type Point2D } from '../core/view-2d.js';
import type { Standing } from '../lights2d/feet-kernel.js';
import type { Rect } from '../lights2d/rect.js';
import { GROUND_MASK, MAX_MASK } from '../lights2d/schema.js';
import { checkPictureSize } from '../lights2d/surface.js';
import { boundsOfRect, composed, inverted, onto, type Affine } from './affine.js';
import { checkImage, type SpriteImage } from './sprite-image.js';
import type { CheckedTiles } from './tile-layer.js';

export const MAX_SPRITES = 65_536;
/** In the map's pixels. Feet lie this far above its lower edge, and so not in a wall that it stands against. */
export const FEET_INSET = 0.5;

/** How a sprite is lit, in any engine. */
export interface SpriteLighting {
  /** True lights all of it as its feet are, and its own occluder does not shade it: a character, a tree. */
  readonly stands?: boolean;
  /** The point of the map on which it stands, if that is not the default. */
  readonly feet?: Point2D;
  /** True shows its own colours in any light. */
  readonly unlit?: boolean;
  /** The sprite is lit by the lights whose `mask` shares a bit with this. Default 1. */
  readonly mask?: number;
  /** Multiplies `glow`. Default 1. */
  readonly glowStrength?: number;
}

export const SPRITE_LIGHTING_FIELDS: Fields<SpriteLighting> = {
  stands: 'boolean',
  feet: 'other',
  unlit: 'boolean',
  mask: 'number',
  glowStrength: 'number',
};

export interface SpriteImages {
  readonly image: SpriteImage;
  readonly normals?: SpriteImage;
  readonly glow?: SpriteImage;
}

export interface SpriteShape {
  /** From the unit square to all that it covers of the map. */
  readonly area: Affine;
  /** From the unit square of its upright picture to the image's pixels. */
  readonly frame: Affine;
  /** From that square to the map, if it repeats or is the first of `tiles`. */
  readonly pattern?: Affine;
  readonly tiles?: CheckedTiles;
  readonly pixelated: boolean;
}

export interface CheckedLighting {
  /** Only if it stands. */
  readonly feet: readonly number[] | undefined;
  readonly isUnlit: boolean;
  readonly mask: number;
  readonly glowStrength: number;
}

export interface PlacedSprite extends SpriteImages, SpriteShape, CheckedLighting {
  /** Multiplies its image's. */
  readonly alpha: number;
}

/** Whether its light is another than that of the ground under it, apart from its maps. */
export const hasOwnLight = ({ feet, isUnlit }: PlacedSprite): boolean => isUnlit || feet !== undefined;

export const standingOf = (sprites: readonly PlacedSprite[]): Standing[] =>
  sprites.filter((sprite): sprite is PlacedSprite & Standing => sprite.feet !== undefined);

/** Returns their size. */
export function checkSpriteImages(name: string, images: SpriteImages): readonly number[] {
  const size = checkImage(`${name}.image`, images.image);
  for (const map of ['normals', 'glow'] as const) {
    if (images[map] === undefined) continue;
    const [width, height] = checkImage(`${name}.${map}`, images[map]);
    checkPictureSize(`${name}.${map}`, { width, height }, size);
  }
  return size;
}

export function checkSpriteLighting(
  name: string,
  given: SpriteLighting,
  defaultFeet: () => readonly number[],
): CheckedLighting {
  const { feet, stands = feet !== undefined, unlit = false, mask = GROUND_MASK, glowStrength = 1 } = given;
  const point = feet === undefined ? undefined : checkPoint2D(`${name}.feet`, feet);
  return {
    feet: stands && !unlit ? (point ?? defaultFeet()) : undefined,
    isUnlit: unlit,
    mask: checkInteger(`${name}.mask`, mask, 0, MAX_MASK),
    glowStrength: checkNumber(`${name}.glowStrength`, glowStrength, 0, 1000),
  };
}

/** `toMap` is from the layer's pixels. */
export function shapeOfTiles(tiles: CheckedTiles, toMap: Affine, pixelated: boolean): SpriteShape {
  const { firstFrame, columns, rows } = tiles;
  const pattern = composed(toMap, onto(0, 0, firstFrame[0], firstFrame[3]));
  return { area: composed(pattern, onto(0, 0, columns, rows)), frame: firstFrame, pattern, tiles, pixelated };
}

/** The copies of a sprite's picture, or its tiles, that touch a rectangle of the map. */
export function cellsWithin({ pattern, tiles }: PlacedSprite, rect: Rect): Rect {
  const { left, top, right, bottom } = boundsOfRect(inverted(pattern!), rect);
  const cells = { left: Math.floor(left), top: Math.floor(top), right: Math.ceil(right), bottom: Math.ceil(bottom) };
  if (!tiles) return cells;
  return {
    left: clamp(cells.left, 0, tiles.columns),
    top: clamp(cells.top, 0, tiles.rows),
    right: clamp(cells.right, 0, tiles.columns),
    bottom: clamp(cells.bottom, 0, tiles.rows),
  };
}
