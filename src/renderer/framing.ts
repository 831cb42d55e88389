// Picks what to show of a world that comes without a camera.
import { boxCentre, checkBox, cornersOf, intersectBoxes, type Box } from '../core/box.js';
import { cameraRay, cameraRays } from '../core/camera-rays.js';
import { cameraFrame, type Camera, type ViewMatrices } from '../core/camera.js';
import { checkPositive } from '../core/checks.js';
import { add, dot, scale, subtract, type Vec3 } from '../core/vector.js';
import { raycast } from '../world/raycast.js';
import { checkWorld, type VoxelWorld } from '../world/voxel-world.js';

const FIELD_OF_VIEW = 35;
/** Towards the camera, from the front right round to the back. The first is preferred. */
const VIEWPOINTS = [
  [0.62, 0.42, 1],
  [-0.62, 0.42, 1],
  [0.62, 0.42, -1],
  [-0.62, 0.42, -1],
];
const PROBE = [40, 24];

/** The share of the picture's width or height that the blocks fill. */
const FILL = 0.94;

/** Slides the sides of the picture in until they touch the points, which are given relative to `centre`. */
export function fitCamera(
  points: readonly Vec3[],
  centre: Vec3,
  viewpoint: Vec3,
  aspect: number,
  isParallel = false,
): Camera {
  const { right, up, forward, slope } = cameraFrame({
    position: viewpoint,
    target: [0, 0, 0],
    fieldOfView: FIELD_OF_VIEW,
  });
  const [across, upward] = (
    [
      [right, aspect],
      [up, 1],
    ] as const
  ).map(([axis, stretch]) => {
    const usable = FILL * slope * stretch;
    const [low, high] = [-1, 1].map((sign) =>
      points.reduce(
        (most, point) => Math.max(most, sign * dot(point, axis) - (isParallel ? 0 : usable) * dot(point, forward)),
        -Infinity,
      ),
    );
    return { shift: scale(axis, (high - low) / 2), back: (high + low) / 2 / usable };
  });
  const [target, back] = [add(centre, add(across.shift, upward.shift)), Math.max(across.back, upward.back)];
  if (!isParallel) return { position: subtract(target, scale(forward, back)), target, fieldOfView: FIELD_OF_VIEW };
  const nearest = points.reduce((most, point) => Math.max(most, -dot(point, forward)), 0);
  return { position: subtract(target, scale(forward, back + nearest)), target, orthographicHeight: 2 * slope * back };
}

/** The corners of the highest and the lowest block of each column, relative to the middle of the bounds. */
export function outlineOf(world: VoxelWorld, bounds: Box): Vec3[] {
  const [centre, points] = [boxCentre(bounds), [] as Vec3[]];
  for (const box of [...world.contentBoxes()].flatMap((content) => intersectBoxes(content, bounds) ?? [])) {
    const [ids, [width, height, depth]] = [world.idsIn(box), box.size];
    const spans = Array.from({ length: width * depth }, (_, column) => {
      const isDrawn = (y: number): boolean => world.palette[ids[column + width * depth * y]].shape.length > 0;
      let [low, high] = [0, height];
      while (low < high && !isDrawn(low)) low++;
      while (low < high && !isDrawn(high - 1)) high--;
      return { origin: add(box.origin, [column % width, low, Math.floor(column / width)]), size: [1, high - low, 1] };
    });
    // One that is like both its neighbours in a row lies between them, and so within the outline.
    const isLike = (a: Box, b: Box | undefined): boolean =>
      a.origin[2] === b?.origin[2] && a.origin[1] === b.origin[1] && a.size[1] === b.size[1];
    for (const [at, span] of spans.entries()) {
      if (span.size[1] > 0 && !(isLike(span, spans[at - 1]) && isLike(span, spans[at + 1])))
        points.push(...cornersOf(span));
    }
  }
  return (points.length > 0 ? points : cornersOf(bounds)).map((point) => subtract(point, centre));
}

/** How often the block changes between neighbouring rays: low for the blank back of a wall. */
function variety(world: VoxelWorld, camera: Camera, bounds: Box): number {
  const options = { bounds, maxDistance: 4096 };
  const ids = Array.from(
    { length: PROBE[0] * PROBE[1] },
    (_, at) =>
      raycast(world, cameraRay(camera, [(at % PROBE[0]) + 0.5, Math.floor(at / PROBE[0]) + 0.5], PROBE), options)?.id,
  );
  return ids.filter((id, at) => id && ids[at - 1] && id !== ids[at - 1]).length;
}

/** A three-quarter view that just holds the blocks within `bounds`, from the side that shows the most. */
export function frameWorld(world: VoxelWorld, bounds: Box, aspect: number): Camera {
  checkPositive('aspect', aspect);
  const centre = boxCentre(checkBox('bounds', bounds, 1));
  const points = outlineOf(checkWorld(world), bounds);
  const cameras = VIEWPOINTS.map((viewpoint) => fitCamera(points, centre, viewpoint, aspect));
  const scores = cameras.map((camera, index) => (variety(world, camera, bounds) + 10) * (index === 0 ? 1.4 : 1));
  return cameras[scores.indexOf(Math.max(...scores))];
}

/** The `heading` for a `Clock` at which a camera looks west: lit from behind in the morning, and facing the sunset. */
export function flatteringHeading(camera: Camera | ViewMatrices): number {
  const [x, , z] = cameraRays(camera, 1).forward;
  return 262 - (Math.atan2(x, -z) * 180) / Math.PI;
}
