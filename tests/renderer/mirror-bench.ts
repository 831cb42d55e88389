// One renderer, and pictures in the scene's own light, for the tests of mirrors and media.
import { Clock, Renderer, VoxelWorld, Weather, type BlockDefinition, type Camera, type Frame, type Vec3 } from 'fulgur';
import { readFloatPicture } from '../support/float-target.js';
import { device, submit } from '../support/gpu.js';
import { cubeMesh } from './cube.js';
import { projected } from './studio.js';

/** The same when it is mirrored or turned. */
function ring(outer: readonly number[], inner: readonly number[]): NonNullable<BlockDefinition['textures']> {
  const isInner = (at: number): boolean => [5, 6, 9, 10].includes(at);
  const data = Uint8Array.from(Array.from({ length: 16 }, (_, at) => (isInner(at) ? inner : outer)).flat());
  return { all: { width: 4, height: 4, data } };
}

const cube = cubeMesh();
const post = {
  ...cube,
  positions: Array.from(cube.positions, (value, at) => (at % 3 === 1 ? value : 0.3 + 0.4 * value)),
};
const clear = { opacity: 0, material: 'glass', alpha: 0 } as const;
const BLOCKS = {
  air: {},
  white: { color: '#ccc' },
  black: { color: '#000' },
  red: { color: '#e11' },
  tiles: { textures: ring([60, 90, 200, 255], [230, 220, 90, 255]) },
  leaves: { opacity: 1, textures: ring([40, 160, 40, 255], [0, 0, 0, 0]) },
  plant: { opacity: 0, shape: 'cross', sway: 0, textures: ring([0, 0, 0, 0], [250, 60, 200, 255]) },
  slab: { opacity: 0, closedFaces: ['-y'], color: '#f80' },
  post: { opacity: 0, color: '#0cc', model: post },
  torch: { opacity: 0, emission: 14, color: '#fc8' },
  lamp: { emission: 15, color: '#fff' },
  mirror: { color: '#fff', metal: 1, roughness: 0 },
  // Its two boxes overlap.
  mirrorStairs: { opacity: 0, closedFaces: ['-y', '-x'], color: '#fff', metal: 1, roughness: 0 },
  roughMirror: { color: '#fff', metal: 1, roughness: 0.2 },
  polished: { color: '#000', roughness: 0 },
  clearGlass: clear,
  window: { ...clear, alpha: 0.002 },
  redGlass: { ...clear, color: '#f00', alpha: 0.6 },
  crystal: { ...clear, ior: 1.5 },
  diamondSlab: { ...clear, ior: 2.4, shape: [{ min: [0, 0, 0], max: [1, 1, 0.5] }] },
  water: { opacity: 1, material: 'water' },
  clearWater: { opacity: 0, material: 'water', alpha: 0 },
  blackWater: { opacity: 0, material: 'water', color: '#000', alpha: 0.5 },
  lowWater: { opacity: 1, material: 'water', fluid: 'water', level: 0.875 },
  lowerWater: { opacity: 1, material: 'water', fluid: 'water', level: 0.75 },
  wetSlab: { standsIn: 'lowWater', closedFaces: ['-y'], color: '#ccc' },
  wetPost: { standsIn: 'lowWater', color: '#ccc', shape: [{ min: [0.4, 0, 0.4], max: [0.6, 1, 0.6] }] },
} as const satisfies Record<string, Omit<BlockDefinition, 'name'>>;
export type BlockName = keyof typeof BLOCKS;

const names = Object.keys(BLOCKS) as BlockName[];
const world = new VoxelWorld({ palette: names.map((name) => ({ name, ...BLOCKS[name] })) });
const bounds = { origin: [-24, -16, -24], size: [48, 40, 48] };
export const renderer = await Renderer.create(device, { world, bounds, format: 'rgba16float', encoding: 'linear' });
export const SIDE = 128;
const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
export const target = device.createTexture({ size: [SIDE, SIDE], format: 'rgba16float', usage });

export type Piece = readonly [block: BlockName, origin: Vec3, size?: Vec3];

export function add(...pieces: readonly Piece[]): void {
  for (const [block, origin, size = [1, 1, 1]] of pieces) world.fill({ origin, size }, names.indexOf(block));
}

/** In place of all that was there. */
export const build = (...pieces: readonly Piece[]): void => add(['air', bounds.origin, bounds.size], ...pieces);

export const noon = new Clock({ time: '12:00' });
export const calm = new Weather({ kind: 'calm', kinds: { calm: { windX: 0, windZ: 0, cloudCover: 0, haze: 0 } } });

export interface Seen {
  /** Linear red, green and blue. */
  at(x: number, y: number): number[];
  /** The mean of the pixels within `reach` of the one that shows a point. */
  around(point: Vec3, reach?: number): number[];
  /** Of each pixel, row by row. */
  readonly greens: number[];
}

export const meanOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** So dark that tone mapping is a constant gain. */
const [EXPOSURE, TONE_GAIN] = [0.002, 0.62];

export async function see(frame: Omit<Frame, 'target'> & { camera: Camera }): Promise<Seen> {
  const plain = { target, clock: noon, weather: calm, bloom: 0, shafts: 0, exposure: EXPOSURE };
  submit((encoder) => renderer.encode(encoder, { ...plain, ...frame }));
  const [picture, exposure] = await Promise.all([readFloatPicture(target), renderer.readExposure()]);
  const at = (x: number, y: number): number[] =>
    [0, 1, 2].map((channel) => picture.at(x, y, channel) / (EXPOSURE * TONE_GAIN * exposure));
  const around = (point: Vec3, reach = 1): number[] => {
    const [x, y] = projected({ width: SIDE, height: SIDE }, frame.camera, point).map(Math.floor);
    const side = 2 * reach + 1;
    const pixels = Array.from({ length: side ** 2 }, (_, tap) =>
      at(x - reach + (tap % side), y - reach + Math.floor(tap / side)),
    );
    return [0, 1, 2].map((channel) => meanOf(pixels.map((pixel) => pixel[channel])));
  };
  const greens = Array.from({ length: SIDE ** 2 }, (_, pixel) => at(pixel % SIDE, Math.floor(pixel / SIDE))[1]);
  return { at, around, greens };
}

export async function seeStill(frame: Parameters<typeof see>[0], count: number): Promise<Seen> {
  const sample = (index: number): Promise<Seen> => see({ ...frame, sample: { index, count, sunSize: 0 } });
  for (let index = 0; index < count - 1; index++) await sample(index);
  return sample(count - 1);
}

/** The greatest difference between two colours, as a share of the second's brightest channel. */
export const colorError = (got: readonly number[], wanted: readonly number[]): number =>
  Math.max(...got.map((value, channel) => Math.abs(value - wanted[channel]))) / Math.max(...wanted);

/** For unpolarised light, in the form with sines and tangents. */
export function fresnelReflectance(incidence: number, ior: number): number {
  if (Math.sin(incidence) >= ior) return 1;
  const refraction = Math.asin(Math.sin(incidence) / ior);
  const [difference, sum] = [incidence - refraction, incidence + refraction];
  return ((Math.sin(difference) / Math.sin(sum)) ** 2 + (Math.tan(difference) / Math.tan(sum)) ** 2) / 2;
}
