import type { Vec3 } from 'fulgur';
import type { Mat4d } from 'wgpu-matrix';
import type { BoxMesh } from './boxes.js';

/** What a model is made from. It needs no device, and so outlives one. */
export interface Look extends BoxMesh {
  readonly glow?: number;
  readonly metal?: number;
}

/** One look at one place in a frame. */
export interface Figure {
  readonly look: Look;
  readonly transform: Mat4d;
  readonly color?: Vec3;
  readonly castsShadow?: boolean;
  readonly held?: boolean;
}
