import { FloodLight, type Box, type FloodLightOptions, type Vec3 } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { onTestFinished } from 'vitest';
import { device, encode } from '../support/gpu.js';

/** The GPU flood and its twin behind one face, so that each case runs on both. */
export interface Solver {
  /** Relights, and returns the boxes reported as changed. */
  update(): readonly Box[];
  /** Relights, then reads. */
  read(box?: Box): Promise<Uint16Array>;
  moveTo(origin: Vec3): void;
  destroy(): void;
}

export async function gpuSolver(options: FloodLightOptions): Promise<Solver> {
  const light = await FloodLight.create(device, options);
  onTestFinished(() => light.destroy());
  const update = (): readonly Box[] => {
    encode(light);
    return light.changed;
  };
  const read = (box?: Box): Promise<Uint16Array> => {
    update();
    return light.read(box);
  };
  return { update, read, moveTo: (origin) => light.moveTo(origin), destroy: () => light.destroy() };
}

export async function cpuSolver(options: FloodLightOptions): Promise<Solver> {
  const light = new CpuFloodLight(options);
  return {
    update: () => light.update(),
    read: async (box) => light.read(box),
    moveTo: (origin) => light.moveTo(origin),
    destroy: () => {},
  };
}

export const SOLVERS = [
  { name: 'GPU', create: gpuSolver },
  { name: 'CPU', create: cpuSolver },
];
