import type { Clock, Vec3, VoxelWorld } from 'fulgur';

export interface Stage {
  readonly canvas: HTMLCanvasElement;
  readonly world: VoxelWorld;
  readonly clock: Clock;
  /** For the flood under WebGL. */
  readonly worker: Worker;
}

/** The cave in one engine. */
export interface Game {
  draw(time: number): void;
  moveBounds(origin: Vec3): void;
  resize(width: number, height: number): void;
}

export type StartGame = (stage: Stage) => Promise<Game>;
