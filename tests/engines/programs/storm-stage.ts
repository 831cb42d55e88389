// The scene that each engine builds.
import type { Bolt, DaylightState } from 'fulgur';
import { VoxelWorld } from 'fulgur/cpu';

export interface Stage {
  set(day: DaylightState & { elapsed: number }, bolts: readonly Bolt[]): Promise<void> | void;
  render(): void;
}

/** It looks along -z. */
export const CAMERA = { height: 2, degrees: 50, near: 0.5, far: 400 };
export const FOG = { start: 30, end: 120 };
/** Linear. */
export const ALBEDO = 0.4;
export const BOXES = [
  { centre: [0, -0.5, 0], size: [300, 1, 300] },
  { centre: [-8, 3, -20], size: [8, 6, 2] },
] as const;

/** For a flood that is open sky everywhere. It must pass over the bolts. */
export const OPEN_AIR = {
  world: new VoxelWorld({ palette: [{ name: 'air' }] }),
  bounds: { origin: [0, 0, 0], size: [1, 1, 1] },
};
