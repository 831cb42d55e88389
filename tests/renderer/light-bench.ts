// One renderer and one small world, in which the light at a point can be read as numbers.
import { Renderer, VoxelWorld, type Camera, type Frame, type ModelPlacement, type Vec3 } from 'fulgur';
import { afterAll, beforeEach, expect } from 'vitest';
import { readFloatPicture, type FloatPicture } from '../support/float-target.js';
import { device, submit } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { projected } from './studio.js';

type Shot = Omit<Frame, 'target'>;

export const [WHITE, LAMP, GLASS, WATER] = [1, 2, 3, 4];
export const world = new VoxelWorld({
  palette: [{ name: 'air' }, { name: 'white', color: '#fff' }, { name: 'lamp', emission: 15 }],
});
export const bounds = { origin: [-16, -4, -24], size: [32, 16, 32] };
const format = 'rgba16float';
export const renderer = await Renderer.create(device, { world, bounds, format, encoding: 'linear' });
// Added late, so that only the pipelines that are used get compiled.
world.addBlockType({ name: 'black glass', color: '#000', alpha: 0.5, opacity: 0, material: 'glass', roughness: 1 });
world.addBlockType({ name: 'water', color: '#000', alpha: 0.9, opacity: 1, material: 'water', roughness: 0 });
const { RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
export const [target, otherTarget] = [0, 1].map(() =>
  device.createTexture({ size: [48, 48], format, usage: RENDER_ATTACHMENT | COPY_SRC }),
);
const corners = { red: [1, 0, 0], blue: [0, 0, 1] };
/** White, but for its top, which runs from red at -x to blue at +x. */
const cube = renderer.createModel({
  ...cubeMesh(),
  colors: Array.from({ length: 24 }, (_, vertex) =>
    vertex >> 2 === 3 ? (cubeMesh().positions[3 * vertex] ? corners.blue : corners.red) : [1, 1, 1],
  ).flat(),
});
afterAll(() => renderer.destroy());

/** A floor with its top at a height of 0, under nothing. */
beforeEach(() => {
  world.fill(bounds, 0);
  world.fill({ origin: bounds.origin, size: [32, 4, 32] }, WHITE);
});

export const ahead: Camera = { position: [0.5, 2.5, 6], target: [0.5, 2.5, 0] };
export const AMBIENT = 0.1;
export const dim = { camera: ahead, sky: false, ambient: [AMBIENT, AMBIENT, AMBIENT] };

/** Undoes the tone curve's toe, which is all of it for a colour below a half. */
function beforeToe(shown: number[]): number[] {
  const gain = (peak: number): number => 1.12 - 0.5 / (1 + peak / 0.08);
  let peak = Math.max(...shown);
  for (let round = 0; round < 20; round++) peak = Math.max(...shown) / gain(peak);
  return shown.map((value) => value / gain(peak));
}

interface Seen {
  readonly picture: FloatPicture;
  readonly exposure: number;
  /** The light from a point of the world, before exposure. */
  at(point: Vec3): number[];
}

export async function see(frame: Shot): Promise<Seen> {
  submit((encoder) => renderer.encode(encoder, { bloom: 0, ...frame, target }));
  const [picture, exposure] = [await readFloatPicture(target), await renderer.readExposure()];
  const at = (point: Vec3): number[] => {
    const [x, y] = projected({ ...picture, data: new Uint8Array() }, frame.camera as Camera, point);
    const shown = [0, 1, 2].map((channel) => picture.at(x, y, channel));
    return beforeToe(shown).map((value) => value / exposure / (frame.exposure ?? 1));
  };
  return { picture, exposure, at };
}

/** To within 3% of the ambient light, unless told otherwise. */
export function expectLight(got: number[], wanted: number[], tolerance = 0.03 * AMBIENT): void {
  expect(maxDifference(got, wanted), `${got.join()} for ${wanted.join()}`).toBeLessThan(tolerance);
}

export const grey = (value: number): number[] => [value, value, value];

export function box([x, y, z]: Vec3, [width, height, depth]: Vec3, more: Partial<ModelPlacement> = {}): ModelPlacement {
  return { model: cube, transform: [width, 0, 0, 0, 0, height, 0, 0, 0, 0, depth, 0, x, y, z, 1], ...more };
}
