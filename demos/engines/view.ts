// What the page asks of each engine.
import type { Vec3 } from 'fulgur';
import type { Frame, Game } from './game.js';

/** The radiance of a white surface beside a lamp, and that of a white lamp itself. */
export const LAMPS = 1.4;
export const GLOW = 0.6;
export const NEAR_PLANE = 0.05;
export const NO_WEBGPU = 'This needs WebGPU. The two WebGL engines run without it.';

export interface Stage {
  readonly canvas: HTMLCanvasElement;
  readonly game: Game;
  readonly antialias: boolean;
  /** Asks for a frame, as after a lost context. */
  readonly redraw: () => void;
}

/** The game in one engine. */
export interface View {
  /** Returns true while the picture is unfinished, because shaders or light are on their way. */
  draw(frame: Frame): boolean;
  resize(width: number, height: number): void;
  setShadows(shadows: boolean): void;
  lightAt(cell: Vec3): number;
}

export type StartView = (stage: Stage) => Promise<View>;
