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

/** Slides the sides of the frustum in until they touch the points, which are given relative to `centre`. */
function fitCamera(points: readonly Vec3[], centre: Vec3, viewpoint: Vec3, aspect: number): Camera {
  const { right, up, forward, slope } = cameraFrame({
    position: viewpoint,
    target: [0, 0, 0],
    fieldOfView: FIELD_OF_VIEW,
  });
  const [across, upward] = (
    [
      [right, slope * aspect],
      [up, slope],
    ] as const
  ).map(([axis, fullSlope]) => {
    const usable = 0.9 * fullSlope;
    const [low, high] = [-1, 1].map((sign) =>
      points.reduce((most, point) => Math.max(most, sign * dot(point, axis) - usable * dot(point, forward)), -Infinity),
    );
    return { shift: scale(axis, (high - low) / 2), back: (high + low) / 2 / usable };
  });
  const target = add(centre, add(across.shift, upward.shift));
  return {
    position: subtract(target, scale(forward, Math.max(across.back, upward.back))),
    target,
    fieldOfView: FIELD_OF_VIEW,
  };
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
  const content = [...checkWorld(world).contentBoxes()].flatMap((box) => intersectBoxes(box, bounds) ?? []);
  const points = (content.length > 0 ? content : [bounds]).flatMap(cornersOf).map((corner) => subtract(corner, centre));
  const cameras = VIEWPOINTS.map((viewpoint) => fitCamera(points, centre, viewpoint, aspect));
  const scores = cameras.map((camera, index) => (variety(world, camera, bounds) + 10) * (index === 0 ? 1.4 : 1));
  return cameras[scores.indexOf(Math.max(...scores))];
}

/** The `heading` for a `Clock` at which a camera looks west: lit from behind in the morning, and facing the sunset. */
export function flatteringHeading(camera: Camera | ViewMatrices): number {
  const [x, , z] = cameraRays(camera, 1).forward;
  return 262 - (Math.atan2(x, -z) * 180) / Math.PI;
}
