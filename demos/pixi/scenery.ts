// Paints the ground and what lies behind it from a light map's own tiles and occluders.
import type { LightMap, Rect, Tile } from 'fulgur';
import { Color } from 'pixi.js';
import { BRICK, FLOOR, TILE } from './level.js';
import { blended, noise, paint, shaded, speckle, stoneAt, type Art, type Brush, type Dab, type Rgb } from './paint.js';

/** Where the shrine's back wall ends. */
const SHRINE_END = 20.8 * TILE;

type TileAt = (x: number, y: number) => Tile;

/** For what is asked of a square by each of its pixels. */
function remembered<Value>(valueAt: (column: number, row: number) => Value): (column: number, row: number) => Value {
  const known = new Map<number, Value>();
  return (column, row) => {
    const key = column + 4096 * row;
    return known.get(key) ?? known.set(key, valueAt(column, row)).get(key)!;
  };
}

function tilesOf(map: LightMap): TileAt {
  const tileAt = remembered((column, row) => map.getTile([column, row]));
  return (x, y) => tileAt(Math.floor(x / map.tileSize), Math.floor(y / map.tileSize));
}

function rock(x: number, y: number, size: number, base: Rgb): Dab {
  const { gap, tone } = stoneAt(x / size / 1.5, y / size);
  const color = blended(base, [base[0] * 1.15, base[1] * 1.04, base[2] * 0.86], tone);
  const grain = 0.06 * speckle(x, y) + 0.2 * noise(x / 37, y / 19);
  return {
    color: shaded(color, (gap < 0.07 ? 0.55 : 0.72 + 0.2 * tone) + grain),
    relief: 0.42 * size * Math.min(gap, 0.42) + 0.9 * noise(x / 4, y / 3),
  };
}

function brick(x: number, y: number, base: Rgb): Dab {
  const along = x + 8 * ((y >> 3) & 1);
  const inset = Math.min(along & 15, 16 - (along & 15), y & 7, 8 - (y & 7));
  const tone = inset === 0 ? 0.55 : 0.78 + 0.22 * speckle(along >> 4, y >> 3) + 0.06 * speckle(x, y);
  const moss = 3 * (noise(x / 17, y / 13) + 0.25 * speckle(x, y) - 0.9);
  return {
    color: shaded(blended(base, [96, 128, 76], moss), tone),
    relief: 0.6 * Math.min(inset, 2) + 0.5 * noise(x / 3, y / 3),
  };
}

function sky(x: number, y: number): Dab {
  let color = blended([88, 128, 214], [255, 206, 160], Math.floor((y + 5 * speckle(x, y)) / 9) / 19);
  if (noise(x / 44, y / 9) + 0.3 * noise(x / 11, y / 5) > 0.86 + y / 500) color = blended(color, [255, 236, 226], 0.6);
  for (const [ridge, hue] of [
    [178, 164, 196],
    [124, 126, 168],
    [70, 92, 116],
  ].entries()) {
    const crest = 150 + 24 * ridge - 44 * noise(x / 46, 9 * ridge) - 10 * noise(x / 9, ridge);
    const pines = ridge === 2 ? 14 * Math.abs(((x / 5) % 2) - 1) * speckle(Math.round(x / 10), 1) : 0;
    if (y > crest - pines) color = blended(hue, [236, 200, 176], (y - 120 - 24 * ridge) / 240);
  }
  // The sun's lamp shines on the sky too.
  return { color: shaded(color, 0.74) };
}

function shrineWall(x: number, y: number): Dab {
  const across = ((x - 10 * TILE) % 56) - 28;
  const inArch = 17 - Math.hypot(across, Math.max(120 - y, 0));
  if (Math.abs(across) > 23)
    return {
      color: shaded([150, 144, 142], y % 24 ? 1 : 0.7),
      relief: 3 + Math.sqrt(25 - (28 - Math.abs(across)) ** 2),
    };
  if (inArch > -3 && inArch <= 0) return { color: [156, 148, 142], relief: 2.5 };
  return brick(x, y, inArch > 0 ? [104, 102, 112] : [132, 128, 132]);
}

const paintArea = ({ left, top, right, bottom }: Rect, brush: Brush): Art =>
  paint(right - left, bottom - top, (x, y) => brush(left + x, top + y));

/** Only the cave's own map has the sky and the shrine. */
export function paintBackground(map: LightMap, area: Rect, isCave: boolean): Art {
  const tileAt = tilesOf(map);
  return paintArea(area, (x, y) => {
    if (!isCave) return rock(x, y, 19, [116, 120, 138]);
    if (tileAt(x, y).region === undefined) return sky(x, y);
    // Hidden by the ground. Relief here would show as a line in the sky beside it.
    if (tileAt(x, y).solid) return { color: [0, 0, 0] };
    const isShrine = y < FLOOR && x < SHRINE_END;
    return isShrine ? shrineWall(x, y) : rock(x, y, 19, [88, 92, 112]);
  });
}

function glass(x: number, y: number, tint: Rgb): Dab | undefined {
  const [column, row] = [x & (TILE - 1), y & (TILE - 1)];
  if (column < 2 || column > 13) return undefined;
  const isLead = column === 2 || column === 13 || row === 0 || Math.abs(column - 7.5) + Math.abs(row - 8) === 5.5;
  return isLead
    ? { color: [44, 40, 52], relief: 1 }
    : { color: blended(tint, [255, 255, 255], 0.3 * speckle(x >> 1, y >> 2)) };
}

function wood(x: number, y: number): Dab {
  return { color: shaded([220, 164, 98], 0.7 + 0.4 * noise(x / 9, y)), relief: 1.5 };
}

/** The rope of the bridge, and its posts. */
function railing(x: number, y: number): Dab | undefined {
  const [along, up] = [x - 19 * TILE, FLOOR - y];
  if (along < 0 || along > 123 || up < -2) return undefined;
  if (along % 60 < 3 && up < 20) return wood(y, x);
  const isRope = up === -2 || up === Math.round(17 - 6 * Math.sin((Math.PI * (along % 60)) / 60));
  return isRope ? { color: shaded([200, 170, 116], x % 3 ? 1 : 0.7), relief: 0.5 } : undefined;
}

export function paintGround(map: LightMap, area: Rect, isCave: boolean): Art {
  const tileAt = tilesOf(map);
  const shapeAt = (point: number[], reach = 0): number | undefined => map.occluders.pick(point, reach, map.layers[0]);
  const isNearShape = remembered((column, row) => shapeAt([8 * column + 4, 8 * row + 4], 6) !== undefined);
  const groundAt: Brush = (x, y) => {
    const tile = tileAt(x, y);
    if (tile.solid && tile.color === BRICK) return brick(x, y, [204, 186, 160]);
    if (typeof tile.filter === 'string') return glass(x, y, new Color(tile.filter).toUint8RgbArray<number[]>());
    const blades = 2 + 5 * speckle(x, 0) ** 2;
    const isTurf =
      isCave &&
      tileAt(x, y + blades).solid &&
      tileAt(x, y + blades).color !== BRICK &&
      tileAt(x, y - 2 - 4 * noise(x / 3, 0)).region === undefined;
    if (isTurf && tileAt(x, y + blades).region)
      return { color: shaded([104, 164, 72], 0.7 + 0.4 * speckle(x, y >> 1)), relief: 2 };
    // Whole stones stand out of the tiles, which hides the grid.
    const rough = tileAt(x + 13 * (noise(x / 9, y / 7) - 0.5), y + 11 * (noise(x / 8 + 40, y / 8) - 0.5));
    if (tile.solid || (rough.solid && rough.color !== BRICK && tile.region)) return rock(x, y, 8, [186, 166, 160]);
    const shape = isNearShape(x >> 3, y >> 3) ? shapeAt([x + 0.5, y + 0.5]) : undefined;
    if (shape !== undefined)
      return map.occluders.get(shape).name === 'wood' ? wood(x, y) : rock(x, y / 3, 8, [196, 178, 170]);
    return isCave ? railing(x, y) : undefined;
  };
  const [width, height] = [area.right - area.left, area.bottom - area.top];
  const ground = Array.from({ length: width * height }, (_, at) =>
    groundAt(area.left + (at % width), area.top + Math.floor(at / width)),
  );
  // A dark line sets the ground off from the wall behind it.
  return paintArea(area, (x, y) => {
    const at = x - area.left + width * (y - area.top);
    const isOutline = [-1, 1, -width, width].some((step) => (ground[at + step]?.relief ?? 0) > 0.5);
    return ground[at] ?? (isOutline && (!isCave || tileAt(x, y).region) ? { color: [30, 24, 36] } : undefined);
  });
}

export const LAVA = { left: 16 * TILE, top: 20 * TILE, width: 22 * TILE, height: 3 * TILE, frames: 12 };

/** Its frames lie one below the other. */
export function paintLava(): Art {
  return paint(LAVA.width, LAVA.height * LAVA.frames, (x, row) => {
    const [y, phase] = [row % LAVA.height, (2 * Math.PI * Math.floor(row / LAVA.height)) / LAVA.frames];
    const depth = y - 1.2 - 1.2 * Math.sin(x / 9 + phase);
    if (depth < 0) return undefined;
    const { gap, tone } = stoneAt((x + 2 * Math.sin(y / 5 + phase)) / 17, (y + Math.cos(x / 13 + phase)) / 7);
    const heat = 1.25 - 1.5 * gap - depth / 60 + 0.15 * Math.sin(phase + 7 * tone) + Math.max(0, 1 - depth / 4);
    const banded = Math.round(5 * heat) / 5;
    return {
      color:
        banded > 0.8
          ? blended([214, 140, 70], [255, 255, 220], 2 * banded - 1.8)
          : blended([58, 28, 40], [190, 96, 50], banded / 0.8),
    };
  });
}
