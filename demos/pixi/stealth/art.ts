// The tileset, the characters' sheets and the props.
import { blended, noise, paint, shaded, speckle, stoneAt, type Art, type Brush, type Dab, type Rgb } from '../paint.js';
import { TILE, TILE_KINDS, type PropKind, type TileKind } from './yard.js';

const WOOD = [150, 104, 62];
const IRON = [74, 76, 88];

/** The relief of a cylinder or a ball, this far from its middle. */
const bulge = (offset: number, radius: number): number => Math.sqrt(Math.max(radius * radius - offset * offset, 0));

function pane(color: Rgb): Brush {
  return (x, y) =>
    x % 8 === 0 || y % 8 === 0
      ? { color: IRON, relief: 1 }
      : { color: shaded(color, 0.85 + 0.15 * noise(x / 3, y / 3)) };
}

function masonry(color: Rgb, height: number): Brush {
  return (x, y) => {
    const [course, along] = [Math.floor(y / height), x + 4 * (Math.floor(y / height) % 2)];
    if (y % height === 0 || along % 8 === 0) return { color: shaded(color, 0.62) };
    return { color: shaded(color, 0.86 + 0.2 * speckle((along >> 3) % 2, course) + 0.06 * speckle(x, y)), relief: 1 };
  };
}

const TILES: Record<TileKind, Brush> = {
  grass: (x, y) => ({
    color: blended([84, 128, 70], [116, 152, 78], speckle(x, y >> 1)),
    relief: 0.5 * speckle(x, y >> 1),
  }),
  cobbles(x, y) {
    const { gap, tone } = stoneAt(x / 5.3, y / 5.3);
    return { color: shaded([164, 158, 152], gap < 0.12 ? 0.62 : 0.85 + 0.2 * tone), relief: Math.min(3 * gap, 1) };
  },
  boards: (x, y) =>
    y % 4 === 0
      ? { color: shaded(WOOD, 0.7) }
      : { color: shaded(WOOD, 1 + 0.25 * speckle(x >> 3, y >> 2)), relief: 0.5 },
  coping: masonry([132, 130, 140], 8),
  bricks: masonry([178, 124, 104], 4),
  red: pane([236, 90, 100]),
  yellow: pane([240, 206, 96]),
  blue: pane([110, 150, 240]),
};

/** Each tile goes on for a pixel all round, so that its normals meet those of the next. */
export const TILESET = { tilewidth: TILE, tileheight: TILE, margin: 1, spacing: 2 };

export function paintTileset(): Art {
  const stride = TILE + TILESET.spacing;
  const inTile = (place: number): number => ((place % stride) - TILESET.margin + TILE) % TILE;
  return paint(stride * TILE_KINDS.length, stride, (x, y) =>
    TILES[TILE_KINDS[Math.floor(x / stride)]](inTile(x), inTile(y)),
  );
}

export const FIGURE = { width: 16, height: 36 };
/** The rows of a character's sheet. It faces left by being mirrored. */
export const FACINGS = ['down', 'up', 'right'] as const;
export const STEPS = 3;

export interface Dress {
  readonly coat: Rgb;
  readonly hat: Rgb;
}

function figure({ coat, hat }: Dress, facing: (typeof FACINGS)[number], step: number): Brush {
  const stride = [0, 1, -1][step];
  return (x, y): Dab | undefined => {
    const across = x - 7.5;
    const fromHead = Math.hypot(across, y - 6.5);
    if (fromHead < 5) {
      const isFace = y > 5 && (facing === 'down' ? Math.abs(across) < 3 : facing === 'right' && across > 0);
      const isEye = y === 7 && (facing === 'down' ? Math.abs(across) === 1.5 : across === 2.5);
      return { color: isFace ? (isEye ? [40, 30, 36] : [238, 190, 156]) : hat, relief: bulge(fromHead, 5) };
    }
    const halfWidth = Math.min(3 + (y - 11), facing === 'right' ? 4.5 : 6.5);
    if (y >= 11 && y < 26 && Math.abs(across) < halfWidth) {
      const isSeam = y === 20 || (facing !== 'right' && Math.abs(across) === 4.5 && y > 14);
      return { color: shaded(coat, isSeam ? 0.6 : 1), relief: 0.7 * bulge(across, halfWidth) };
    }
    for (const side of [-1, 1]) {
      const middle = facing === 'right' ? (side * stride * (y - 25)) / 3 : 2 * side;
      const end = FIGURE.height - (facing !== 'right' && side === stride ? 2 : 0);
      if (y >= 26 && y < end && Math.abs(across - middle) < 2)
        return { color: y >= end - 3 ? [70, 50, 40] : [96, 92, 110], relief: bulge(across - middle, 2) };
    }
    return undefined;
  };
}

export function paintFigure(dress: Dress): Art {
  const { width, height } = FIGURE;
  const brushes = FACINGS.map((facing) => Array.from({ length: STEPS }, (_, step) => figure(dress, facing, step)));
  return paint(width * STEPS, height * FACINGS.length, (x, y) =>
    brushes[Math.floor(y / height)][Math.floor(x / width)](x % width, y % height),
  );
}

const PROPS: Record<PropKind, () => Art> = {
  tree: () =>
    paint(40, 60, (x, y) => {
      const away = Math.hypot(x - 19.5, 0.9 * (y - 21)) + 5 * noise(x / 4, y / 4);
      const tuft = noise(x / 2.5 + 9, y / 2.5);
      if (away < 20)
        return { color: blended([52, 110, 64], [108, 164, 78], tuft), relief: 0.5 * bulge(away, 20) + 2 * tuft };
      const halfWidth = 3 + Math.max(y - 55, 0) / 2;
      if (y < 30 || Math.abs(x - 19.5) > halfWidth) return undefined;
      return { color: shaded(WOOD, 0.7 + 0.2 * speckle(x, y >> 2)), relief: bulge(x - 19.5, halfWidth) };
    }),
  post: () =>
    paint(8, 38, (x, y) => {
      const across = Math.abs(x - 3.5);
      if (y >= 2 && y < 9 && across < 2) return { color: [255, 222, 150], glow: 1 };
      const halfWidth = y < 10 ? Math.min(y + 2, 3) : y > 34 ? 3 : 1;
      return across < halfWidth ? { color: IRON, relief: bulge(across, halfWidth) } : undefined;
    }),
  barrel: () =>
    paint(14, 20, (x, y) => {
      const across = x - 6.5;
      const rim = 0.45 * bulge(across, 7);
      if (y < 3 - rim || y > 16 + rim) return undefined;
      if (y < 3 + rim) return { color: shaded(WOOD, 1.15), relief: 3 };
      const isHoop = [3, 10].includes(Math.floor(y - 3 - rim));
      return { color: isHoop ? IRON : shaded(WOOD, x % 3 === 0 ? 0.6 : 0.8), relief: 0.6 * bulge(across, 7) };
    }),
  chest: () =>
    paint(16, 14, (x, y) => {
      const isGold = x % 13 < 2 || (Math.abs(x - 7.5) < 2 && y > 4 && y < 9);
      return {
        color: isGold ? [246, 204, 84] : shaded([120, 36, 48], y === 6 ? 0.5 : 1),
        relief: 0.5 * bulge(y - 7, 8),
        glow: 0.4 * Number(isGold),
      };
    }),
};

export const paintProp = (kind: PropKind): Art => PROPS[kind]();

/** Over the guard's head. */
export const paintAlarm = (): Art => paint(3, 10, (_, y) => (y === 6 ? undefined : { color: [255, 70, 60] }));
