// An orthographic camera may stand anywhere along its line of sight, so what lies "around the eye" needs another place.
import { boxCentre, type Box } from '../core/box.js';
import type { CameraRays } from '../core/camera-rays.js';
import { add, dot, length, scale, subtract, type Vec3 } from '../core/vector.js';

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
