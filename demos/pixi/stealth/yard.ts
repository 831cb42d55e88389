// The level: a walled yard with a house, as a light map and as a layer of tiles.
import { LightMap, type TileInput } from 'fulgur';

export const TILE = 16;

const ROWS = [
  '####################################',
  '#,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,#',
  '#,,,,,,,,,,,,,,,,,,,#############,,#',
  '#,,,,,,,,,,,,,,,,,,,#_____#_____#,,#',
  '#,,,,######,,,,,,,,,#_____#_____#,,#',
  '#,,,,,,,,,#,,,,,,,,,r___________#,,#',
  '#,,,,,,,,,#,,,,,,,,,b___________#,,#',
  '#,,,,,,,,,,,,,,,,,,,#_____#_____#,,#',
  '#,,,,,,,,,,,,,,,,,,,#_____#_____#,,#',
  '#,,,,,,,,,,,,,,,,,,,##__#####ry##,,#',
  '#,,,,,,,,,,,,,,,,,,,,,..,,,,,,,,,,,#',
  '#..................................#',
  '#..................................#',
  '#..................................#',
  '#,,,,,,,,,,,,,,..,,,,,,,,,,,,,,,,,,#',
  '#,,,,,,,,,,,,,,..,,,,,,,,,,,,,,,,,,#',
  '#,,,#######,,,,..,,,,,#####,,,,,,,,#',
  '#,,,,,,,,,,,,,,..,,,,,#,,,,,,,,,,,,#',
  '#,,,,,,,,,,,,,,..,,,,,#,,,,,,,,,,,,#',
  '#,,,,,,,,,,,,,,..,,,,,,,,,,,,,,,,,,#',
  '#,,,,,,,,,,,,,,..,,,,,,,,,,,,,,,,,,#',
  '####################################',
];
export const [WIDTH, HEIGHT] = [TILE * ROWS[0].length, TILE * ROWS.length];

/** In the order of the tileset. */
export const TILE_KINDS = ['grass', 'cobbles', 'boards', 'coping', 'bricks', 'red', 'yellow', 'blue'] as const;
export type TileKind = (typeof TILE_KINDS)[number];

const LEGEND: Record<string, { kind: TileKind; tile?: TileInput }> = {
  ',': { kind: 'grass' },
  '.': { kind: 'cobbles' },
  _: { kind: 'boards', tile: { region: 'house' } },
  '#': { kind: 'coping', tile: { solid: true } },
  r: { kind: 'red', tile: { filter: '#ff4a58', region: 'house' } },
  y: { kind: 'yellow', tile: { filter: '#ffd040', region: 'house' } },
  b: { kind: 'blue', tile: { filter: '#5890ff', region: 'house' } },
};

const at = (column: number, row: number): number[] => [TILE * column, TILE * row];

export const START = at(7.5, 17.4);
/** The guard walks from one to the other. */
export const BEAT = [at(29, 12.5), at(6, 12.5)];
export const CHEST = at(30.8, 8.5);

export type PropKind = 'tree' | 'post' | 'barrel' | 'chest';
export const PROPS: readonly { kind: PropKind; feet: readonly number[]; radius: number }[] = [
  ...[at(3, 9), at(14, 6), at(17.5, 9.5), at(30, 19), at(19.5, 19.5)].map((feet) => ({
    kind: 'tree' as const,
    feet,
    radius: 5,
  })),
  ...[at(13.6, 15), at(26.5, 14.6), at(7.5, 7.5)].map((feet) => ({ kind: 'post' as const, feet, radius: 2 })),
  ...[at(11.6, 13.9), at(18.6, 14.8), at(24, 5.4), at(28.6, 15.6)].map((feet) => ({
    kind: 'barrel' as const,
    feet,
    radius: 6,
  })),
  { kind: 'chest', feet: CHEST, radius: 6 },
];

/** A wall shows its bricks where it faces the player. */
function kindAt(column: number, row: number): TileKind {
  const { kind } = LEGEND[ROWS[row][column]];
  return kind === 'coping' && ROWS[row + 1]?.[column] !== '#' ? 'bricks' : kind;
}

/** As the Tiled editor would write it. */
export const LAYER = {
  width: ROWS[0].length,
  data: ROWS.flatMap((letters, row) => Array.from(letters, (_, column) => 1 + TILE_KINDS.indexOf(kindAt(column, row)))),
};

export function yardMap(): LightMap {
  const map = new LightMap({ tileSize: TILE });
  map.addRegion({ name: 'house', ambient: '#1a1720', weather: 'clear' });
  ROWS.forEach((letters, row) =>
    letters.split('').forEach((letter, column) => map.setTile([column, row], LEGEND[letter].tile ?? {})),
  );
  const flame = { color: 0xffb468, flicker: 0.15, softness: 3, height: 30 };
  for (const { kind, feet, radius } of PROPS) {
    map.addOccluder({ centre: feet, radius });
    if (kind === 'post') map.lights.add({ ...flame, position: feet, radius: 120, luminosity: 1.3, onAtDusk: true });
  }
  for (const position of [at(23, 6.4), at(28.6, 6.4)])
    map.lights.add({ ...flame, position, radius: 150, luminosity: 1.3 });
  return map;
}

/** Whether feet can be there. */
export function isFree(map: LightMap, [x, y]: readonly number[], radius: number): boolean {
  const corners = [0, 1, 2, 3].map((corner) => [
    x + (corner & 1 ? radius : -radius),
    y + (corner & 2 ? radius : -radius),
  ]);
  const isInWall = corners
    .map((corner) => map.getTile(map.tileAt(corner)))
    .some(({ solid, filter }) => solid || filter);
  return !isInWall && map.occluders.pick([x, y], radius) === undefined;
}
