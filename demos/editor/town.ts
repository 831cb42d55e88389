// The built-in map: a riverside town with a cellar. Its ground is only art, as a game's own would be.
import { LightMap, type Light2DInput } from 'fulgur';
import { STONE } from './colors.js';

export const TILE = 32;
export const TOWN_SIZE = [42, 24];
export const WALKER_START = [17.5 * TILE, 12.5 * TILE];

/** Left, top, width and height in tiles. */
type Plot = readonly [number, number, number, number];

const HOUSES: readonly { plot: Plot; gaps: readonly (readonly number[])[]; region: string }[] = [
  {
    plot: [3, 2, 11, 7],
    gaps: [
      [8, 8],
      [5, 8],
      [11, 8],
      [13, 5],
    ],
    region: 'Tavern',
  },
  {
    plot: [17, 3, 7, 6],
    gaps: [
      [20, 8],
      [17, 5],
      [23, 5],
    ],
    region: 'Homes',
  },
  {
    plot: [4, 15, 8, 6],
    gaps: [
      [7, 15],
      [11, 17],
      [11, 18],
    ],
    region: 'Homes',
  },
  {
    plot: [18, 16, 6, 6],
    gaps: [
      [20, 16],
      [23, 18],
    ],
    region: 'Homes',
  },
];
const SHRINE: Plot = [32, 3, 8, 7];
const STAIR = [14, 18];
export const TREES = [
  [1, 10],
  [15, 2],
  [15, 21],
  [25, 2],
  [2, 22],
  [33, 17],
  [37, 20],
  [39, 14],
  [32, 21],
  [25, 20],
  [36, 16],
];

const centreOf = (x: number, y: number): number[] => [(x + 0.5) * TILE, (y + 0.5) * TILE];

function forEachTile([left, top, width, height]: Plot, visit: (tile: number[], isBorder: boolean) => void): void {
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++)
      visit([x, y], x === left || y === top || x === left + width - 1 || y === top + height - 1);
  }
}

export type Ground = 'grass' | 'road' | 'water' | 'boards' | 'flags';

export function groundAt(x: number, y: number): Ground {
  const isIn = ([left, top, width, height]: Plot): boolean =>
    x >= left && y >= top && x < left + width && y < top + height;
  const isRiver = Math.abs(x - 28 - 1.4 * Math.sin(y / 3.5)) < 1.8;
  if (HOUSES.some(({ plot }) => isIn(plot)) || (isRiver && y >= 11 && y <= 13)) return 'boards';
  if (isRiver) return 'water';
  if (isIn(SHRINE)) return 'flags';
  return (y >= 11 && y <= 13) ||
    ([8, 20, 35, 36].includes(x) && y > 8 && y < 11) ||
    ([7, 14, 20].includes(x) && y > 13 && y < (x === 14 ? 18 : 16))
    ? 'road'
    : 'grass';
}

function addLights(map: LightMap): void {
  const add = (x: number, y: number, light: Omit<Light2DInput, 'position'>): number =>
    map.lights.add({ position: centreOf(x, y), layer: 'street', ...light });
  for (const [x, y] of [
    [3, 13.5],
    [14, 10.5],
    [24, 13.5],
    [32, 10.6],
  ])
    add(x, y, { name: 'Street lamp', color: '#ffd9a0', radius: 220, luminosity: 1.9, onAtDusk: true });
  add(8, 4.2, { name: 'Hearth', color: '#ffb878', radius: 380, luminosity: 2.4, flicker: 0.2, softness: 10 });
  add(20, 5, { name: 'Candle', color: '#ffd9a8', radius: 280, luminosity: 2, flicker: 0.12 });
  add(8, 17.5, { name: 'Forge', color: '#ff9466', radius: 290, luminosity: 2.4, flicker: 0.25 });
  add(20, 18.4, { name: 'Still', color: '#a8ffd0', radius: 260, luminosity: 1.8 });
  add(35.5, 6, { name: 'Crystal', color: '#bfa8ff', radius: 330, luminosity: 2.6, softness: 5 });
  add(35, 18.5, {
    name: 'Moonlight',
    color: '#8fb8ff',
    radius: 190,
    luminosity: 1.6,
    texture: 'dapple',
    shadows: false,
    onAtDusk: true,
  });
  add(25, 9.5, {
    name: 'Watch lamp',
    color: '#d6ecff',
    radius: 330,
    luminosity: 2,
    falloff: 1.5,
    cone: 50,
    direction: -62,
    onAtDusk: true,
  });
  for (const [x, color] of [
    [8, '#5fe4f0'],
    [21, '#ff7a9c'],
  ] as const)
    add(x, 15, { name: 'Mushrooms', color, radius: 300, luminosity: 1.8, layer: 'cellar' });
}

/** Shapes, stained glass and glowing tiles. */
function furnish(map: LightMap): void {
  const wood = { color: '#a87848', layer: 'street' };
  for (const [x, y] of [
    [15.4, 9.6],
    [22.6, 14.3],
    [23.3, 14.8],
  ])
    map.addOccluder({ ...wood, name: 'Barrel', centre: centreOf(x, y).map(Math.round), radius: 10 });
  const cart = [
    [9.6, 11.9],
    [11.2, 11.5],
    [11.4, 12.3],
    [9.8, 12.7],
  ];
  map.addOccluder({ ...wood, name: 'Cart', points: cart.map(([x, y]) => centreOf(x, y).map(Math.round)) });
  map.setTile([11, 8], { filter: '#ff5a48' });
  map.setTile([23, 5], { filter: '#ff78d0' });
  for (const y of [17, 18]) map.setTile([11, y], { filter: '#ffe060' });
  forEachTile([5, 19, 2, 1], (tile) => map.setTile(tile, { glow: [1.2, 0.7, 0.05] }));
  forEachTile([15, 11, 3, 1], (tile) => map.setTile(tile, { glow: [0.3, 2, 1] }, 'cellar'));
}

export function townMap(): LightMap {
  const map = new LightMap({ tileSize: TILE, layers: ['street', 'cellar'] });
  map.addRegion({ name: 'Tavern', color: '#ffab40', ambient: '#54402f', weather: 'clear' });
  map.addRegion({ name: 'Homes', color: '#69f0ae', ambient: '#3c3630', weather: 'clear' });
  map.addRegion({ name: 'Shrine', color: '#b388ff', time: 'night', weather: 'snow' });
  map.addRegion({ name: 'Cellar', color: '#8c9eff', ambient: '#16161e', weather: 'clear' });
  for (const { plot, gaps, region } of HOUSES) {
    forEachTile(plot, (tile, isBorder) => map.setTile(tile, isBorder ? { solid: true, color: STONE } : { region }));
    for (const gap of gaps) map.setTile(gap, { solid: false, color: undefined });
  }
  forEachTile(SHRINE, ([x, y], isBorder) =>
    map.setTile([x, y], { region: 'Shrine', solid: isBorder && [32, 34, 37, 39].includes(x) && y % 3 === 0 }),
  );
  for (const tile of [
    [6, 5],
    [10, 6],
    [16, 14],
    [12, 10],
    [22, 10],
  ])
    map.setTile(tile, { solid: true });

  forEachTile([0, 0, TOWN_SIZE[0], TOWN_SIZE[1]], (tile) => map.setTile(tile, { region: 'Cellar' }, 'cellar'));
  forEachTile([4, 10, 22, 12], ([x, y], isBorder) =>
    map.setTile([x, y], { solid: isBorder || (x % 4 === 2 && y % 4 === 1) }, 'cellar'),
  );
  map.setTile(STAIR, { changeTo: 'cellar' });
  map.setTile([STAIR[0], STAIR[1] - 2], { changeTo: 'street' }, 'cellar');
  addLights(map);
  furnish(map);
  return map;
}

/** Whether a map from a file began as the town, and so belongs on its art. */
export const isTownMap = ({ tileSize, layers }: LightMap): boolean =>
  tileSize === TILE && layers[0] === 'street' && layers[1] === 'cellar';
