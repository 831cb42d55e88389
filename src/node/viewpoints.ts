// The cameras that the command line's options ask for: one, or one for each frame of a turntable.
import { boxCentre } from '../core/box.js';
import type { Camera } from '../core/camera.js';
import { radians } from '../core/scalar.js';
import { add, distance, normalize, scale, subtract, type Vec3 } from '../core/vector.js';
import { fitCamera, outlineOf } from '../renderer/framing.js';
import type { Scene } from '../terrain/index.js';
import { fillingDistance, groundOf } from './landscape.js';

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
/** Steep and narrow enough that the top of the picture meets the ground within the window. */
const LANDSCAPE_TILT = 38;
const LANDSCAPE_FIELD_OF_VIEW = 28;
/** What is asked of land that has holes, or is too narrow to fill the whole picture. */
const RAGGED_LAND_SHARE = 0.8;
/** From the side that shows most, which wins a tie. */
const LANDSCAPE_TURNS = [0, 45, -45, 90, -90, 135, -135, 180];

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

/** Undefined if no distance lets the land fill that share of the picture. A turntable keeps one distance. */
function filling(scene: Scene, request: ViewRequest, aspect: number, share: number): Camera[] | undefined {
  const { orthographic, tilt = LANDSCAPE_TILT, turntable = 1 } = request;
  const target = groundOf(scene);
  const cameraAt = (turn: number, away: number): Camera =>
    circling(
      { position: add(target, [0, 0, away]), target, fieldOfView: LANDSCAPE_FIELD_OF_VIEW },
      orthographic,
    )(towards(turn, tilt));
  const distanceFor = (turn: number): number => fillingDistance(scene, (away) => cameraAt(turn, away), aspect, share);
  const [usualTurn] = anglesOf(scene.camera);
  const choices = request.turn === undefined ? LANDSCAPE_TURNS.map((offset) => usualTurn + offset) : [request.turn];
  const distances = choices.map(distanceFor);
  const first = choices[distances.indexOf(Math.max(...distances))];
  const circle = Array.from({ length: Math.min(turntable, 12) }, (_, step) => (360 * step) / Math.min(turntable, 12));
  const away = Math.min(...circle.map((offset) => distanceFor(first + offset)));
  if (away === 0) return undefined;
  return Array.from({ length: turntable }, (_, frame) => cameraAt(first + (360 * frame) / turntable, away));
}

/** A `thing` is held whole in the picture, `land` fills it, and a `place` has a camera of its own. */
export type Subject = 'thing' | 'land' | 'place';

export function camerasFor(scene: Scene, request: ViewRequest, aspect: number, subject: Subject): Camera[] {
  const { eye, target = boxCentre(scene.bounds), zoom, orthographic, turntable = 1 } = request;
  const isFramed = subject !== 'place' && !eye && !request.target;
  const filled =
    isFramed &&
    subject === 'land' &&
    (filling(scene, request, aspect, 1) ?? filling(scene, request, aspect, RAGGED_LAND_SHARE));
  if (filled) return filled.map((camera) => zoomed(camera, zoom));
  const start = eye
    ? { position: eye, target, fieldOfView: INTERIOR_FIELD_OF_VIEW }
    : { ...scene.camera, ...(request.target && { target }) };
  const [turn, tilt] = anglesOf(start);
  const cameraFrom = isFramed ? framing(scene, request, aspect) : circling(start, orthographic);
  return Array.from({ length: turntable }, (_, frame) =>
    zoomed(cameraFrom(towards((request.turn ?? turn) + (360 * frame) / turntable, request.tilt ?? tilt)), zoom),
  );
}
