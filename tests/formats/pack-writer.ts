// Packs and schematics that the tests write themselves.
import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import { Int32 } from 'nbtify';
import { nbt } from './region-writer.js';

export type Files = Record<string, Uint8Array | object>;

export const [RED, GREEN, BLUE, YELLOW, GREY, CLEAR] = [
  [220, 20, 20, 255],
  [20, 220, 20, 255],
  [20, 20, 220, 255],
  [220, 220, 20, 255],
  [200, 200, 200, 255],
  [0, 0, 0, 0],
];

export function png(colorAt: number[] | ((x: number, y: number) => number[]), width = 16, height = width): Uint8Array {
  const data = new Uint8Array(4 * width * height);
  for (let at = 0; at < width * height; at++)
    data.set(Array.isArray(colorAt) ? colorAt : colorAt(at % width, Math.floor(at / width)), 4 * at);
  return encode({ width, height, data, channels: 4 });
}

/** Red and green above, blue and yellow below. */
export const QUARTERS = png((x, y) => [RED, GREEN, BLUE, YELLOW][(x >> 3) + 2 * (y >> 3)]);

const bytesOf = (file: Uint8Array | object): Uint8Array =>
  file instanceof Uint8Array ? file : new TextEncoder().encode(JSON.stringify(file));

/** Paths start at `assets/minecraft`, or with a colon at another namespace. */
export const packFolder = (files: Files): Map<string, Uint8Array> =>
  new Map(
    Object.entries(files).map(([path, file]) => [
      `assets/${path.includes(':') ? path.replace(':', '/') : `minecraft/${path}`}`,
      bytesOf(file),
    ]),
  );

export const packZip = (files: Files, rename = (path: string): string => path): Uint8Array =>
  zipSync(Object.fromEntries([...packFolder(files)].map(([path, bytes]) => [rename(path), bytes])));

const SIDES = ['north', 'south', 'west', 'east'];
export const DIRECTIONS = [...SIDES, 'up', 'down'];

export const facesOf = (directions: string[], face: object): object =>
  Object.fromEntries(directions.map((direction) => [direction, face]));
export const box = (faces: object, from = [0, 0, 0], to = [16, 16, 16]): object => ({ from, to, faces });

const cubeOf = (side: string, up: string, down = up, north = side): object => ({
  parent: 'block/cube',
  textures: { ...facesOf(SIDES, side as never), up, down, north },
});
const planes = (texture: string, places: number[], more: object = {}): object[] =>
  places.flatMap((at) => [
    {
      ...box(facesOf(['north', 'south'], { texture, uv: [0, 0, 16, 16] }), [0, 0, at], [16, 16, at]),
      shade: false,
      ...more,
    },
    {
      ...box(facesOf(['west', 'east'], { texture, uv: [0, 0, 16, 16] }), [at, 0, 0], [at, 16, 16]),
      shade: false,
      ...more,
    },
  ]);

/** In place of the game's jar: parents with the names and the variables that packs expect. */
export const PARENTS: Files = {
  'models/block/cube.json': {
    parent: 'block/block',
    elements: [box(Object.fromEntries(DIRECTIONS.map((direction) => [direction, { texture: `#${direction}` }])))],
  },
  'models/block/cube_all.json': cubeOf('#all', '#all'),
  'models/block/cube_bottom_top.json': cubeOf('#side', '#top', '#bottom'),
  'models/block/cube_column.json': cubeOf('#side', '#end'),
  'models/block/cube_column_horizontal.json': cubeOf('#side', '#end'),
  'models/block/orientable.json': cubeOf('#side', '#top', '#top', '#front'),
  'models/block/orientable_with_bottom.json': cubeOf('#side', '#top', '#bottom', '#front'),
  'models/block/cross.json': { elements: planes('#cross', [8], { rotation: { axis: 'y', angle: 45 } }) },
  'models/block/crop.json': { elements: planes('#crop', [4, 12]) },
};

/** A block whose every state shows one model, which has its name. */
export function blockFiles(id: string, model: object, turn: object = {}): Files {
  const [namespace, name] = id.includes(':') ? id.split(':') : ['minecraft', id];
  return {
    [`${namespace}:blockstates/${name}.json`]: { variants: { '': { model: `${namespace}:block/${name}`, ...turn } } },
    [`${namespace}:models/block/${name}.json`]: model,
  };
}

export const cubeAll = (all: string): object => ({ parent: 'block/cube_all', textures: { all } });

export interface LitematicRegion {
  readonly position: readonly number[];
  readonly size: readonly number[];
  /** A state for each cell, from the low corner. */
  readonly cells: readonly string[];
}

function stateTag(state: string): object {
  const [Name, list] = state.split(/[[\]]/);
  return { Name, ...(list && { Properties: Object.fromEntries(list.split(',').map((pair) => pair.split('='))) }) };
}

function regionTag({ position, size, cells }: LitematicRegion): object {
  const palette = [...new Set(['minecraft:air', ...cells])];
  const bits = Math.max(2, Math.ceil(Math.log2(palette.length)));
  const words = new BigInt64Array(Math.ceil((cells.length * bits) / 64));
  cells.forEach((state, cell) => {
    const shifted = BigInt(palette.indexOf(state)) << BigInt((cell * bits) % 64);
    words[(cell * bits) >> 6] |= shifted;
    if (shifted >> 64n) words[((cell * bits) >> 6) + 1] |= shifted >> 64n;
  });
  const vector = ([x, y, z]: readonly number[]): object => ({ x: new Int32(x), y: new Int32(y), z: new Int32(z) });
  return {
    Position: vector(position),
    Size: vector(size),
    BlockStatePalette: palette.map(stateTag),
    BlockStates: words,
  };
}

export const litematic = (...regions: LitematicRegion[]): Promise<Uint8Array> =>
  nbt({
    Version: new Int32(6),
    MinecraftDataVersion: new Int32(3955),
    Regions: Object.fromEntries(regions.map((region, at) => [`part ${at}`, regionTag(region)])),
  });

/** The states in a row along x. */
export const rowOf = (...cells: string[]): Promise<Uint8Array> =>
  litematic({ position: [0, 0, 0], size: [cells.length, 1, 1], cells });
