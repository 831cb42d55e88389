// A piece of a landscape has no outline worth showing, so its camera comes close enough for the land to fill the picture.
import { boxCentre, boxContains, type Box } from '../core/box.js';
import { cameraRay } from '../core/camera-rays.js';
import type { Camera } from '../core/camera.js';
import { add, distance, length, type Vec3 } from '../core/vector.js';
import type { Scene } from '../terrain/index.js';
import { raycast, type RayHit } from '../world/raycast.js';

type Land = Pick<Scene, 'world' | 'bounds'>;

/** Rays across and down the picture. */
const PROBE = [16, 10];
/** In blocks. Nearer than this, a picture shows too little. */
const LEAST_DISTANCE = 24;
const DISTANCE_STEP = 0.94;

/** The middle of the window, at the median height of its surface. */
export function groundOf({ world, bounds }: Land): Vec3 {
  const { origin, size } = bounds;
  const heights = Array.from({ length: 81 }, (_, at) => {
    const start = add(origin, [
      (size[0] * (0.5 + (at % 9))) / 9,
      size[1] + 1,
      (size[2] * (0.5 + Math.floor(at / 9))) / 9,
    ]);
    return raycast(world, { origin: start, direction: [0, -1, 0] }, { bounds })?.point[1] ?? [];
  }).flat();
  const centre = boxCentre(bounds);
  return centre.with(1, heights.sort((a, b) => a - b)[heights.length >> 1] ?? centre[1]);
}

const isOnCutSide = (bounds: Box, { cell, normal }: RayHit): boolean =>
  normal[1] === 0 && !boxContains(bounds, { origin: add(cell, normal), size: [1, 1, 1] });

/** Whether a share of the picture shows land: not the void, the window's cut sides, or something right before the lens. */
function isFilled({ world, bounds }: Land, camera: Camera, aspect: number, share: number): boolean {
  const away = distance(camera.position, camera.target);
  let allowed = (1 - share) * PROBE[0] * PROBE[1];
  for (let at = 0; at < PROBE[0] * PROBE[1] && allowed >= 0; at++) {
    const pixel = [(aspect * (at % PROBE[0])) / (PROBE[0] - 1), Math.floor(at / PROBE[0]) / (PROBE[1] - 1)];
    const hit = raycast(world, cameraRay(camera, pixel, [aspect, 1]), { bounds, maxDistance: 4096 });
    if (!hit || isOnCutSide(bounds, hit) || distance(hit.point, camera.position) < 0.3 * away) allowed--;
  }
  return allowed >= 0;
}

/** The farthest from which land fills a share of the picture, or 0 if it never does, as at the horizon or among islands. */
export function fillingDistance(land: Land, cameraAt: (away: number) => Camera, aspect: number, share: number): number {
  for (let away = 2 * length(land.bounds.size); away >= LEAST_DISTANCE; away *= DISTANCE_STEP)
    if (isFilled(land, cameraAt(away), aspect, share)) return away;
  return 0;
}
