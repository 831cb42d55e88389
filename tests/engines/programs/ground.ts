// A place with one of everything that light must get right, and the shots that a test takes of it in any engine.
import type { Vec3 } from 'fulgur';
import { Clock, VoxelWorld } from 'fulgur/cpu';
import { addBoxFace, type Triangles } from '../../../demos/shell/triangles.js';
import { forEachCell } from '../../../src/core/box.js';

export const SIDE = 48;
export const ALBEDO = 0.5;
export const bounds = { origin: [-8, -4, -8], size: [40, 28, 40] };
/** Not a block, so only an engine's shadow map knows of it. */
export const AWNING = { middle: [-5, 3, 12], size: [2, 0.2, 2] };

export const world = new VoxelWorld({
  palette: [
    { name: 'air' },
    { name: 'rock' },
    { name: 'red glass', color: '#ff2020', alpha: 0.5, opacity: 0 },
    { name: 'glowing rock', emission: [1, 1, 1] },
    { name: 'water', material: 'water', opacity: 1 },
    { name: 'blue lamp', opacity: 0, emission: [0, 0, 15], shape: 'none' },
  ],
});
const fill = (origin: Vec3, size: Vec3, name: string): void => world.fill({ origin, size }, world.idOf(name));
const DRAWN = { origin: [-24, -1, -8], size: [112, 10, 40] };
fill([-24, -2, -8], [112, 2, 40], 'rock');
// A tunnel, open towards -x, under five blocks of rock.
fill([0, 0, 0], [20, 8, 6], 'rock');
fill([0, 0, 2], [19, 3, 2], 'air');
// A sealed room with walls of one block, and beside it one with a red window.
fill([0, 0, 10], [13, 5, 7], 'rock');
fill([1, 0, 11], [5, 4, 5], 'air');
fill([7, 0, 11], [5, 4, 5], 'air');
fill([12, 0, 12], [1, 3, 3], 'red glass');
// A red skylight, a lamp's block, and a column of deep water.
fill([-7, 4, 20], [3, 1, 3], 'red glass');
fill([-5, 1, 28], [1, 1, 1], 'glowing rock');
fill([20, 0, 12], [5, 20, 5], 'rock');
fill([21, 0, 13], [3, 20, 3], 'water');
// A sealed gallery that runs far out of the bounds, and an open shed out there.
fill([10, 0, 22], [70, 5, 5], 'rock');
fill([11, 0, 23], [68, 3, 3], 'air');
fill([70, 3, 0], [5, 1, 5], 'rock');

export function trianglesOfWorld(): Triangles {
  const triangles: Triangles = { positions: [], normals: [], colors: [] };
  const isRock = (cell: Vec3): boolean => world.getBlock(cell) === 1;
  forEachCell(DRAWN, (...cell) => {
    for (let face = 0; face < 6 && isRock(cell); face++) {
      const axis = face >> 1;
      if (!isRock(cell.with(axis, cell[axis] + 2 * (face & 1) - 1)))
        addBoxFace(triangles, cell, [1, 1, 1], face, [1, 1, 1]);
    }
  });
  return triangles;
}

/** Places are in cells. What is left out is off. */
export interface Shot {
  /** The spot of the floor in the middle of the picture. */
  readonly at: Vec3;
  /** Default: close above it. */
  readonly from?: Vec3;
  /** The field of view. Default 20. */
  readonly degrees?: number;
  /** The way to a white sun, or the hour of `aimSun`'s. */
  readonly sun?: Vec3 | number;
  readonly ambient?: number;
  readonly torch?: Vec3;
  /** It points at the spot. */
  readonly spot?: Vec3;
  readonly material?: 'plain' | 'physical' | 'unlit' | 'clone';
  readonly shadows?: boolean;
  readonly hasShadowMap?: boolean;
  readonly blockSize?: number;
  /** It is changed in place, with no further call. */
  readonly origin?: Vec3;
  readonly boundsAt?: Vec3;
  readonly edit?: readonly [Vec3, string];
}

/** The colour in the middle, and the least and the most of any channel. */
export type Seen = Record<'color', number[]> & Record<'least' | 'most', number>;

/** The array that the materials are given. */
export const origin = [0, 0, 0];

export interface Rig {
  /** `toScene` places a cell. Resolves in the task that has drawn. */
  draw(shot: Shot, view: { eye: Vec3; degrees: number }, toScene: (cell: Vec3) => Vec3): Promise<void> | void;
  lightAt?(cell: Vec3): number;
}

export const clockAt = (hours: number): Clock => Object.assign(new Clock({ time: 'day' }), { hours });

/** Lets the test call `shoot` and `lightAt`. */
export function offer(rig: Rig): void {
  const canvas = document.querySelector('canvas')!;
  const copy = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true })!;
  const shoot = async (shot: Shot): Promise<Seen> => {
    Object.assign(origin, shot.origin ?? [0, 0, 0]);
    if (shot.edit) world.setBlock(shot.edit[0], world.idOf(shot.edit[1]));
    const eye = shot.from ?? [shot.at[0], shot.at[1] + 0.8, shot.at[2] + 0.2];
    const toScene = (cell: Vec3): Vec3 => cell.map((value, axis) => (value - origin[axis]) * (shot.blockSize ?? 1));
    await rig.draw(shot, { eye, degrees: shot.degrees ?? 20 }, toScene);
    copy.drawImage(canvas, 0, 0);
    const channels = [...copy.getImageData(0, 0, SIDE, SIDE).data].filter((_, at) => at % 4 < 3);
    const middle = 3 * ((SIDE / 2) * SIDE + SIDE / 2);
    return { color: channels.slice(middle, middle + 3), least: Math.min(...channels), most: Math.max(...channels) };
  };
  Object.assign(window, { shoot, lightAt: (cell: Vec3) => rig.lightAt?.(cell) });
  document.body.dataset.ready = 'true';
}
