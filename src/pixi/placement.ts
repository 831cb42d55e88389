// Reads from PixiJS's scene where the view and the sprites lie in the map.
import { Container, Matrix, Sprite, Texture, type Renderer } from 'pixi.js';
import type { MappedSprite } from '../canvas/mapped-sprite.js';
import type { SpriteImage } from '../canvas/sprite-image.js';
import { checkArray } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { checkFields, type Fields } from '../core/fields.js';
import type { MapView } from '../core/view-2d.js';

/** A sprite with its maps. Each has the size and layout of the whole image that the sprite's texture is cut from. */
export interface PixiMappedSprite {
  readonly sprite: Sprite;
  /** With green up. */
  readonly normals?: Texture;
  /** The light that the sprite has of its own. */
  readonly glow?: Texture;
  /** Multiplies `glow`. Default 1. */
  readonly glowStrength?: number;
}

const SPRITE_FIELDS: Fields<PixiMappedSprite> = {
  sprite: 'other',
  normals: 'other',
  glow: 'other',
  glowStrength: 'number',
};

export function viewOver(container: Container, renderer: Renderer): MapView {
  if (!(container instanceof Container)) throw invalidArgument('over', container, 'a Container');
  const { a, b, c, d } = container.getGlobalTransform();
  const scale = Math.hypot(a, b);
  if (!(scale > 0) || Math.max(Math.abs(b + c), Math.abs(a - d)) > 1e-6 * scale)
    throw invalidArgument("over's transform", [a, b, c, d], 'a move, a turn and an even scale');
  const { width, height } = renderer.screen;
  const { x, y } = container.toLocal({ x: width / 2, y: height / 2 });
  const size = [width, height].map((side) => Math.max(1, Math.round(side * renderer.resolution)));
  return { centre: [x, y], size, zoom: scale * renderer.resolution, angle: (180 * Math.atan2(b, a)) / Math.PI };
}

function imageOf(name: string, texture: Texture | undefined): SpriteImage | undefined {
  if (texture === undefined || texture instanceof Texture) return texture?.source.resource;
  throw invalidArgument(name, texture, 'a Texture');
}

const isShown = (container: Container | null): boolean =>
  !container || (container.visible && container.renderable && isShown(container.parent));

/** Hidden ones are left out. */
export function spritesOver(over: Container, sprites: readonly PixiMappedSprite[] = []): MappedSprite[] {
  const toMap = over.getGlobalTransform().invert();
  return checkArray('sprites', sprites).flatMap((entry, index) => {
    const name = `sprites[${index}]`;
    const { sprite, normals, glow, glowStrength } = checkFields(name, entry, SPRITE_FIELDS);
    if (!(sprite instanceof Sprite)) throw invalidArgument(`${name}.sprite`, sprite, 'a Sprite');
    if (sprite.destroyed || !isShown(sprite)) return [];
    const { source, frame, rotate } = sprite.texture;
    if (rotate) throw invalidArgument(`${name}.sprite.texture.rotate`, rotate, '0: pack the sheet without turning');
    const { minX, minY } = sprite.visualBounds;
    const pixel = 1 / source.resolution;
    const { a, b, c, d, tx, ty } = sprite
      .getGlobalTransform()
      .prepend(toMap)
      .append(new Matrix(pixel, 0, 0, pixel, minX, minY));
    return {
      image: source.resource,
      normals: imageOf(`${name}.normals`, normals),
      glow: imageOf(`${name}.glow`, glow),
      glowStrength,
      frame: [frame.x, frame.y, frame.width, frame.height].map((length) => length / pixel),
      transform: [a, b, c, d, tx, ty],
      pixelated: source.scaleMode === 'nearest',
    };
  });
}
