// An orthographic camera may stand anywhere along its line of sight, so what lies "around the eye" needs another place.
import { boxCentre, type Box } from '../core/box.js';
import type { CameraRays } from '../core/camera-rays.js';
import { add, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';
import type { View } from '../gpu/view.js';
import { BOX_WIDTH, MAX_BOX_WIDTH } from '../precipitation/emitter.js';

function approach({ start, forward, isParallel }: CameraRays, bounds: Box, gap: number): Vec3 {
  return isParallel
    ? add(start, scale(forward, Math.max(0, dot(subtract(boxCentre(bounds), start), forward) - gap)))
    : start;
}

/** The eye or, for parallel rays, the point in the middle of the picture that is nearest the middle of the bounds. */
export const focusOf = (rays: CameraRays, bounds: Box): Vec3 => approach(rays, bounds, 0);

/** The same rays. Parallel ones start just before the bounds. */
export const raysNear = (rays: CameraRays, bounds: Box): CameraRays => ({
  ...rays,
  start: approach(rays, bounds, length(bounds.size) / 2),
});

/** Haze and the horizon are measured from where a camera in perspective would stand for much the same picture. */
export const airStartOf = (rays: CameraRays, focus: Vec3, view: View): number =>
  rays.isParallel ? dot(subtract(focus, view.position), rays.forward) - 2 * length(rays.up) : 0;

/** The width of a box of rain that fills the picture. It grows in steps, so that drops stay put while the camera zooms. */
export function rainWidthOf({ right, up, isParallel }: CameraRays): number {
  const needed = isParallel ? (2 * (length(right) + length(up))) / BOX_WIDTH : 1;
  return Math.min(BOX_WIDTH * Math.SQRT2 ** Math.ceil(2 * Math.log2(Math.max(needed, 1))), MAX_BOX_WIDTH);
}

/** The sky lies under everything past this share of the horizon, a little before blocks begin to fade. */
const FADE_START = 0.5;
const MAX_INSET = 0.5;
/** In blocks. It stands in for a near plane that is oblique, as a mirror's is, and so may lie behind the eye. */
const LEAST_NEAR = 1e-3;

/** The nearness at which the sky is drawn, so that it shows through what fades at the horizon. */
export function skyInsetOf({ isParallel, near }: CameraRays, horizon: number): number {
  const unit = isParallel ? 1 : Number.isFinite(near) ? Math.max(near, LEAST_NEAR) : LEAST_NEAR;
  return Math.min(unit / (FADE_START * horizon), MAX_INSET);
}
