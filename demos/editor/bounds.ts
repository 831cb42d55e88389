import type { LightMap, Rect } from 'fulgur';

/** An empty level shows this many tiles. */
const EMPTY_TILES = [30, 20];

/** The area that holds all of a map, with a little room around it. */
export function boundsOf(map: LightMap): Rect {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const include = ([x, y]: readonly number[], margin: number): void => {
    bounds.left = Math.min(bounds.left, x - margin);
    bounds.top = Math.min(bounds.top, y - margin);
    bounds.right = Math.max(bounds.right, x + margin);
    bounds.bottom = Math.max(bounds.bottom, y + margin);
  };
  const side = map.tileSize;
  const room = 4 * side;
  for (const [, { position }] of map.lights.entries()) include(position, room);
  for (const [, { points, centre, radius = 0 }] of map.occluders.entries())
    for (const point of points ?? [centre]) include(point, radius + room);
  for (const layer of map.layers) {
    const { solid, regions, changes, filters, glows } = map.tilesOf(layer);
    for (const { left, top, right, bottom } of [solid, regions, changes, filters, glows].flatMap((grid): Rect[] =>
      grid.patches(),
    )) {
      include([left * side, top * side], room);
      include([right * side, bottom * side], room);
    }
  }
  return bounds.left < Infinity
    ? bounds
    : { left: 0, top: 0, right: EMPTY_TILES[0] * side, bottom: EMPTY_TILES[1] * side };
}
