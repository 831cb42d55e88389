// The cave: its tiles, its lights, and the things that stand in it.
import { LightMap, type TileInput } from 'fulgur';
import { clamp } from '../shell/space.js';

export const TILE = 16;

const ROWS = [
  '                 ###########################',
  '              ##############################',
  '         BBBBBBBBBBBB#####..#######......###',
  '         B..........B###......###........###',
  '         r..........B##..................###',
  '         y..........B#...................###',
  '         g..............................####',
  '         b............................######',
  '         B..........................########',
  '         B.........................#########',
  '         B............................######',
  '         ...............................####',
  '         ................................###',
  '         ................................###',
  '#######BBBBBBBBBBBB................#########',
  '###################...............##########',
  '#######.....######.................#########',
  '#####...............................########',
  '####.................................#######',
  '####..................................######',
  '#####......######LLLLLLLLLLLLLLLLLLLL#######',
  '##################LLLLLLLLLLLLLLLLLL########',
  '####################LLLLLLLLLLLLLL##########',
  '############################################',
];
export const [WIDTH, HEIGHT] = [TILE * ROWS[0].length, TILE * ROWS.length];

export const BRICK = '#b8a48c';
const LEGEND: Record<string, TileInput> = {
  '#': { solid: true, color: '#a08f90' },
  B: { solid: true, color: BRICK },
  L: { glow: [2.6, 0.8, 0.16] },
  r: { filter: '#ff3848' },
  y: { filter: '#ffd030' },
  g: { filter: '#38f078' },
  b: { filter: '#4880ff' },
};

/** The top of the floor and of the bridge, and how far the walker may go on them. */
export const FLOOR = 14 * TILE;
export const WALK = [4 * TILE, 26.5 * TILE];
/** The top of the chute that the crates roll down, from where they start. */
export const CHUTE = { from: [42.5 * TILE, 3.9 * TILE], to: [33 * TILE, 8.3 * TILE] };
export const TORCHES = [
  [17 * TILE, 10.6 * TILE],
  [34.2 * TILE, 4.1 * TILE],
];
/** Where each stands, how it leans, and its size. */
export const CRYSTALS = [
  [6 * TILE, 21 * TILE + 2, -0.2, 1.2],
  [9.4 * TILE, 21 * TILE + 2, 0.25, 0.8],
  [9 * TILE, 16 * TILE - 2, 3, 0.7],
  [39 * TILE, FLOOR + 2, -0.15, 1],
];

const plank = ([x, y]: readonly number[], [endX, endY]: readonly number[], depth = 5): number[][] => [
  [x, y],
  [endX, endY],
  [endX, endY + depth],
  [x, y + depth],
];

const stalactite = (column: number, row: number, length: number): number[][] => [
  [TILE * column - 7, TILE * row - 2],
  [TILE * column + 7, TILE * row - 2],
  [TILE * column + 3, TILE * (row + 0.5 * length)],
  [TILE * column, TILE * (row + length)],
  [TILE * column - 4, TILE * (row + 0.4 * length)],
];

export function caveMap(): LightMap {
  const map = new LightMap({ tileSize: TILE });
  map.addRegion({ name: 'cave', ambient: '#2c2a44' });
  // The border goes on beyond the picture, where light still bounces.
  for (let y = -12; y < ROWS.length + 12; y++) {
    for (let x = -12; x < ROWS[0].length + 12; x++) {
      const row = ROWS[clamp(y, 0, ROWS.length - 1)];
      const letter = row[clamp(x, 0, row.length - 1)];
      if (letter !== ' ') map.setTile([x, y], { ...LEGEND[letter], region: 'cave' });
    }
  }
  for (let x = 19 * TILE; x < 27 * TILE; x += TILE)
    map.addOccluder({ name: 'wood', points: plank([x, FLOOR], [x + 11, FLOOR], 4), color: '#a0703c' });
  map.addOccluder({ name: 'wood', points: plank(CHUTE.from, CHUTE.to), color: '#a0703c' });
  for (const [column, row, length] of [
    [24.6, 3, 2],
    [27, 2, 1.6],
    [30.8, 4, 2.4],
    [32.2, 4, 1.2],
    [14, 17, 1.5],
    [16.2, 17, 1],
    [36.5, 10, 1.3],
  ])
    map.addOccluder({ name: 'stone', points: stalactite(column, row, length), color: '#a08f90' });
  for (const position of TORCHES)
    map.lights.add({ position, color: 0xffa858, radius: 150, luminosity: 1.5, flicker: 0.25, softness: 3, height: 36 });
  return map;
}
