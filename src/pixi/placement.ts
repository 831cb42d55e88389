// Reads from PixiJS's scene where sprites lie in the map.
import { Container, Sprite, Texture, TilingSprite, type Renderer } from 'pixi.js';
import { applied, composed, inverted, onto, type Affine } from '../canvas/affine.js';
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
} from '../canvas/placed-sprite.js';
import { checkTiles, type TileLayer } from '../canvas/tile-layer.js';
import { checkArray, checkNumber, checkObject } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import { saturate } from '../core/scalar.js';
import { imageOf } from './images.js';
import { affineOf, toScreen } from './view.js';

/** A sprite with its maps. Each has the size and layout of the whole image that the sprite's texture is cut from. */
export interface PixiMappedSprite extends SpriteLighting {
  /** A `Sprite` or a `TilingSprite`. With `tiles`, any container that has the layer's corner at its origin. */
  readonly sprite: Container;
  /** A normal map with green up, laid out as the sprite's whole sheet. */
  readonly normals?: Texture;
  /** The light that the sprite has of its own. */
  readonly glow?: Texture;
  /** Makes it a whole layer of tiles, from the tileset in `texture`. */
  readonly tiles?: TileLayer & { readonly texture: Texture };
}

const SPRITE_FIELDS: Fields<PixiMappedSprite> = {
  sprite: 'other',
  normals: 'other',
  glow: 'other',
  tiles: 'other',
  ...SPRITE_LIGHTING_FIELDS,
};

/** With that of its parents, and 0 if it is hidden. */
function alphaOf(container: Container | null): number {
  if (!container) return 1;
  return container.visible && container.renderable ? saturate(container.alpha) * alphaOf(container.parent) : 0;
}

/** Its corners say how it is turned in its sheet. */
function frameOf({ uvs: { x0, y0, x1, y1, x3, y3 }, source }: Texture): Affine {
  return composed(onto(0, 0, source.pixelWidth, source.pixelHeight), [x1 - x0, y1 - y0, x3 - x0, y3 - y0, x0, y0]);
}

function shapeOf(sprite: Sprite | TilingSprite, toMap: Affine): SpriteShape {
  const { texture, anchor } = sprite;
  const [frame, pixelated] = [frameOf(texture), texture.source.scaleMode === 'nearest'];
  const { width, height } = sprite instanceof TilingSprite ? sprite : texture.orig;
  const [left, top] = [-anchor.x * width, -anchor.y * height];
  const trim = texture.trim ?? { x: 0, y: 0, width: texture.orig.width, height: texture.orig.height };
  const picture = onto(trim.x, trim.y, trim.width, trim.height);
  const fromCorner = composed(toMap, onto(left, top, 1, 1));
  if (sprite instanceof Sprite) return { area: composed(fromCorner, picture), frame, pixelated };

  const tile = composed(affineOf(sprite.tileTransform.matrix), onto(0, 0, texture.width, texture.height));
  return {
    area: composed(fromCorner, onto(0, 0, width, height)),
    pattern: composed(Reflect.get(sprite, 'applyAnchorToTexture') ? toMap : fromCorner, tile),
    frame,
    pixelated,
  };
}

/** Its anchor, if the game has put that in its lower half. Else the middle of its lower edge, before any trimming. */
function feetOf(sprite: Container, toMap: Affine): number[] {
  if (!(sprite instanceof Sprite || sprite instanceof TilingSprite)) return applied(toMap, 0, 0);
  const { anchor } = sprite;
  const { width, height } = sprite instanceof TilingSprite ? sprite : sprite.texture.orig;
  const inset = FEET_INSET / (Math.hypot(toMap[2], toMap[3]) || 1);
  if (anchor.y > 0.5) return applied(toMap, (0.5 - anchor.x) * width, -inset);
  return applied(toMap, (0.5 - anchor.x) * width, (1 - anchor.y) * height - inset);
}

function placeSprite(
  name: string,
  entry: PixiMappedSprite,
  screenToMap: Affine,
  renderer: Renderer,
): PlacedSprite | [] {
  const { sprite, normals, glow, tiles } = checkFields(name, entry, SPRITE_FIELDS);
  const isSprite = sprite instanceof Sprite || sprite instanceof TilingSprite;
  if (!(tiles === undefined ? isSprite : sprite instanceof Container))
    throw invalidArgument(`${name}.sprite`, sprite, 'a Sprite or a TilingSprite, or a Container with `tiles`');
  const alpha = sprite.destroyed ? 0 : alphaOf(sprite);
  if (!(alpha > 0)) return [];
  const texture = tiles === undefined ? (sprite as Sprite).texture : checkObject(`${name}.tiles`, tiles).texture;
  if (texture === Texture.EMPTY) return [];
  const images = {
    image: imageOf(`${name}.${tiles ? 'tiles' : 'sprite'}.texture`, texture, renderer),
    normals: normals === undefined ? undefined : imageOf(`${name}.normals`, normals, renderer),
    glow: glow === undefined ? undefined : imageOf(`${name}.glow`, glow, renderer),
  };
  const size = checkSpriteImages(name, images);
  const toMap = composed(screenToMap, toScreen(sprite));
  const { resolution, scaleMode } = texture.source;
  const shape = tiles
    ? shapeOfTiles(
        checkTiles(`${name}.tiles`, tiles, size),
        composed(toMap, onto(0, 0, 1 / resolution, 1 / resolution)),
        scaleMode === 'nearest',
      )
    : shapeOf(sprite as Sprite | TilingSprite, toMap);
  return { ...images, alpha, ...shape, ...checkSpriteLighting(name, entry, () => feetOf(sprite, toMap)) };
}

/** Hidden ones are left out. */
export function spritesOver(
  over: Container,
  renderer: Renderer,
  sprites: readonly PixiMappedSprite[] = [],
): PlacedSprite[] {
  checkNumber('sprites.length', checkArray('sprites', sprites).length, 0, MAX_SPRITES);
  const screenToMap = inverted(toScreen(over));
  return sprites.flatMap((entry, index) => placeSprite(`sprites[${index}]`, entry, screenToMap, renderer));
}
