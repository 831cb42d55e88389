// Gives sprites their own light on a 2D canvas. Each cuts its shape out of the opaque picture, and the hole is filled from behind.
import { constants } from '../../wgsl/canvas/sprite_quads.wgsl';
import { lightAt } from '../lights2d/light-at.js';
import type { MapMoment } from '../lights2d/moment.js';
import { intersection, NOWHERE, rectsTouch, union, type Rect } from '../lights2d/rect.js';
import { GROUND_MASK } from '../lights2d/schema.js';
import { boundsOfRect, boundsOfSquare, composed, inverted, onto, type Affine } from './affine.js';
import { byteOf, setTransform, type Context2D, type CpuGround } from './cpu-ground.js';
import { cellsWithin, hasOwnLight, type PlacedSprite } from './placed-sprite.js';
import { drawableOf, type SpriteImage } from './sprite-image.js';
import type { CheckedTiles } from './tile-layer.js';

const { FLIPPED_ACROSS, FLIPPED_DIAGONALLY, FLIPPED_DOWN, TILE_ID_BITS } = constants;
/** A glow that is stronger than 1 is drawn several times. */
const MOST_GLOW_DRAWS = 8;
/** Of one sprite. Smaller copies or tiles than that makes are too small to matter, and would stall the page. */
const MOST_PIECES = 16_384;

export interface SpriteScene {
  readonly moment: MapMoment;
  readonly ground: CpuGround;
  readonly mapToPicture: Affine;
}

/** Both are from the unit square of an upright picture: to the image's pixels, and to the cells of its sprite's pattern. */
interface Piece {
  readonly frame: Affine;
  readonly place: Affine;
}

function tileAt(tiles: CheckedTiles, x: number, y: number): Piece | undefined {
  const { data, columns, firstId, setColumns, setCount, stride, firstFrame } = tiles;
  const id = data[x + columns * y];
  const index = (id & TILE_ID_BITS) - firstId;
  if (index < 0 || index >= setCount) return undefined;
  const [isAcross, isDown] = [Number((id & FLIPPED_ACROSS) !== 0), Number((id & FLIPPED_DOWN) !== 0)];
  const flipped = onto(x + isAcross, y + isDown, 1 - 2 * isAcross, 1 - 2 * isDown);
  return {
    frame: composed(
      onto((index % setColumns) * stride[0], Math.floor(index / setColumns) * stride[1], 1, 1),
      firstFrame,
    ),
    place: id & FLIPPED_DIAGONALLY ? composed(flipped, [0, 1, 1, 0, 0, 0]) : flipped,
  };
}

function piecesOf(sprite: PlacedSprite, within: Rect): Piece[] {
  const { frame, pattern, tiles } = sprite;
  if (!pattern) return [{ frame, place: onto(0, 0, 1, 1) }];
  const { left, top, right, bottom } = cellsWithin(sprite, within);
  const pieces: Piece[] = [];
  for (let y = top; y < bottom && (right - left) * (bottom - top) <= MOST_PIECES; y++) {
    for (let x = left; x < right; x++) {
      const piece = tiles ? tileAt(tiles, x, y) : { frame, place: onto(x, y, 1, 1) };
      if (piece) pieces.push(piece);
    }
  }
  return pieces;
}

/** `within` is in the picture's pixels. */
function drawShape(
  context: Context2D,
  sprite: PlacedSprite,
  image: SpriteImage,
  mapToPicture: Affine,
  within: Rect,
): void {
  const { area, pattern = area } = sprite;
  const drawable = drawableOf(image);
  context.save();
  context.imageSmoothingEnabled = !sprite.pixelated;
  if (sprite.pattern) clipTo(context, composed(mapToPicture, area));
  for (const { frame, place } of piecesOf(sprite, boundsOfRect(inverted(mapToPicture), within))) {
    const { left, top, right, bottom } = boundsOfSquare(frame);
    setTransform(context, composed(composed(composed(mapToPicture, pattern), place), inverted(frame)));
    context.drawImage(drawable, left, top, right - left, bottom - top, left, top, right - left, bottom - top);
  }
  context.restore();
}

/** To where a transform takes the unit square. */
function clipTo(context: Context2D, square: Affine): void {
  setTransform(context, square);
  context.beginPath();
  context.rect(0, 0, 1, 1);
  context.clip();
}

function paintSprite(
  context: Context2D,
  sprite: PlacedSprite,
  within: Rect,
  { moment, ground, mapToPicture }: SpriteScene,
): void {
  const { image, glow, feet, mask, isUnlit } = sprite;
  const [x, y] = [Math.floor(within.left) - 1, Math.floor(within.top) - 1];
  const [width, height] = [Math.ceil(within.right) + 1 - x, Math.ceil(within.bottom) + 1 - y];
  context.save();
  clipTo(context, onto(x, y, width, height));
  context.globalCompositeOperation = 'destination-out';
  context.globalAlpha = sprite.alpha;
  drawShape(context, sprite, image, mapToPicture, within);
  context.globalAlpha = 1;
  context.globalCompositeOperation = 'destination-over';
  if (hasOwnLight(sprite)) {
    const light = feet ? lightAt(moment, feet, { stands: true, mask }) : [1, 1, 1];
    context.fillStyle = `rgb(${light.map(byteOf).join(' ')})`;
    context.fillRect(0, 0, 1, 1);
  } else {
    ground.draw(context, mask);
  }
  if (glow && !isUnlit) {
    // The nearest that encoded values come to a sum of light.
    context.globalCompositeOperation = 'screen';
    for (let left = Math.min((sprite.alpha * sprite.glowStrength) ** (1 / 2.2), MOST_GLOW_DRAWS); left > 0; left--) {
      context.globalAlpha = Math.min(left, 1);
      drawShape(context, sprite, glow, mapToPicture, within);
    }
  }
  context.restore();
}

export function paintSprites(context: Context2D, sprites: readonly PlacedSprite[], scene: SpriteScene): void {
  const picture = { left: 0, top: 0, right: context.canvas.width, bottom: context.canvas.height };
  const painted: Rect[] = [];
  for (const sprite of sprites) {
    const bounds = intersection(boundsOfSquare(composed(scene.mapToPicture, sprite.area)), picture);
    if (hasOwnLight(sprite) || sprite.glow || sprite.mask !== GROUND_MASK) {
      paintSprite(context, sprite, bounds, scene);
      painted.push(bounds);
      continue;
    }
    // Any other has the ground's light, so it only matters where it hides one of those.
    const hidden = painted.reduce((all, each) => (rectsTouch(each, bounds) ? union(all, each) : all), NOWHERE);
    if (hidden !== NOWHERE) paintSprite(context, sprite, intersection(hidden, bounds), scene);
  }
}
