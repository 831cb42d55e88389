// The cameras that the command line's options ask for: one, or one for each frame of a turntable.
import { boxCentre } from '../core/box.js';
import type { Camera } from '../core/camera.js';
import { radians } from '../core/scalar.js';
import { add, distance, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import { fitCamera, outlineOf } from '../renderer/framing.js';
import type { Scene } from '../terrain/index.js';

export interface ViewRequest {
  /** In degrees: anticlockwise from +z as seen from above, and up from the level. */
  readonly turn?: number;
  readonly tilt?: number;
  readonly zoom: number;
  readonly eye?: Vec3;
  readonly target?: Vec3;
  readonly orthographic: boolean;
  /** The frames of a whole turn. */
  readonly turntable?: number;
}

/** Wide, as a room needs. */
const INTERIOR_FIELD_OF_VIEW = 70;
const DEFAULT_FIELD_OF_VIEW = 55;

function towards(turn: number, tilt: number): Vec3 {
  // Straight down has no bearing.
  const [bearing, rise] = [radians(turn), radians(tilt) * 0.99999];
  return [Math.sin(bearing) * Math.cos(rise), Math.sin(rise), Math.cos(bearing) * Math.cos(rise)];
}

function anglesOf({ position, target }: Camera): number[] {
  const [x, y, z] = normalize(subtract(position, target));
  return [Math.atan2(x, z), Math.asin(y)].map((angle) => angle / radians(1));
}

function zoomed(camera: Camera, zoom: number): Camera {
  if (camera.orthographicHeight !== undefined)
    return { ...camera, orthographicHeight: camera.orthographicHeight / zoom };
  const slope = Math.tan(radians(camera.fieldOfView ?? DEFAULT_FIELD_OF_VIEW) / 2) / zoom;
  return { ...camera, fieldOfView: (2 * Math.atan(slope)) / radians(1) };
}

/** Holds all the blocks. A turntable is framed for the drum that they sweep, so that it stands still. */
function framing(
  { world, bounds }: Scene,
  { orthographic, turntable }: ViewRequest,
  aspect: number,
): (viewpoint: Vec3) => Camera {
  const [centre, points] = [boxCentre(bounds), outlineOf(world, bounds)];
  if (turntable === undefined) return (viewpoint) => fitCamera(points, centre, viewpoint, aspect, orthographic);
  const radii = new Map<number, number>();
  for (const [x, y, z] of points) radii.set(y, Math.max(radii.get(y) ?? 0, Math.hypot(x, z)));
  return (viewpoint) => {
    const [turn] = anglesOf({ position: viewpoint, target: [0, 0, 0] });
    const ring = Array.from({ length: 72 }, (_, step) => towards(turn + 5 * step, 0));
    const drum = [...radii].flatMap(([y, radius]) => ring.map((way) => scale(way, radius).with(1, y)));
    return fitCamera(drum, centre, viewpoint, aspect, orthographic);
  };
}

/** Circles a camera's target at its distance. */
function circling(
  { position, target, fieldOfView = DEFAULT_FIELD_OF_VIEW }: Camera,
  isParallel: boolean,
): (viewpoint: Vec3) => Camera {
  const away = distance(position, target);
  const lens = isParallel ? { orthographicHeight: 2 * away * Math.tan(radians(fieldOfView) / 2) } : { fieldOfView };
  return (viewpoint) => ({ position: add(target, scale(viewpoint, away)), target, ...lens });
}

/** `isSubject` if the scene is a thing to hold whole in the picture, and not a place to look round in. */
export function camerasFor(scene: Scene, request: ViewRequest, aspect: number, isSubject: boolean): Camera[] {
  const { eye, target = boxCentre(scene.bounds), zoom, orthographic, turntable = 1 } = request;
  const start = eye
    ? { position: eye, target, fieldOfView: INTERIOR_FIELD_OF_VIEW }
    : { ...scene.camera, ...(request.target && { target }) };
  const [turn, tilt] = anglesOf(start);
  const cameraFrom =
    isSubject && !eye && !request.target ? framing(scene, request, aspect) : circling(start, orthographic);
  return Array.from({ length: turntable }, (_, frame) =>
    zoomed(cameraFrom(towards((request.turn ?? turn) + (360 * frame) / turntable, request.tilt ?? tilt)), zoom),
  );
}
