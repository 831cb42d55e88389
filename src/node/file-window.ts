// The part of a file that the command line shows.
import { boxBetween, boxCentre, boxContains, boxEnd, joinBoxes, type Box } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { MAX_FOLDER_SIDE } from '../formats/limits.js';
import { contentWindow, REGION_WINDOW } from '../world/content-window.js';
import type { VoxelWorld } from '../world/voxel-world.js';

export interface WindowRequest {
  readonly centre?: readonly number[];
  readonly side?: number;
  readonly eye?: Vec3;
  readonly target?: Vec3;
}

/** The window of any file but a region, and the most to which one grows by itself. */
const LARGEST_WINDOW: Vec3 = [512, 384, 512];
/** In blocks: how much the window holds all round the eye. */
const ROOM_AROUND_EYE = 16;
/** In blocks: how much more than the window is read from a world's folder. */
const SHADOW_MARGIN = 48;
const ROOM_TO_CHOOSE = 240;

export const cellAt = (point: Vec3): Box => ({ origin: point.map(Math.floor), size: [1, 1, 1] });

const nearestIn = (box: Box, point: Vec3): Vec3 =>
  point.map((place, axis) => clamp(Math.floor(place), box.origin[axis], boxEnd(box)[axis] - 1));

function windowAround(world: VoxelWorld, maxSize: Vec3, [x, , z]: Vec3, option: string, given: Vec3): Box {
  try {
    return contentWindow(world, { maxSize, centre: [Math.round(x), Math.round(z)] });
  } catch (error) {
    throw error instanceof FulgurError ? invalidArgument(option, given, 'near some blocks') : error;
  }
}

/** Slides a box as little as it can to hold another. It grows, up to `most`, rather than lose the cell `kept`. */
function holding(box: Box, held: Box, kept: Vec3 | undefined, most: Vec3): Box {
  const needed = kept ? joinBoxes(held, cellAt(kept)) : held;
  const size = box.size.map((side, axis) => Math.max(side, Math.min(needed.size[axis], most[axis])));
  const slid = (origin: Vec3, to: Box): Vec3 =>
    origin.map((start, axis) => clamp(start, boxEnd(to)[axis] - size[axis], to.origin[axis]));
  return { origin: slid(slid(box.origin, needed), held), size };
}

/** Around `centre` if that is given, or else around the camera, or else where the file is richest. */
export function windowFor(world: VoxelWorld, content: Box, isRegion: boolean, request: WindowRequest): Box {
  const { centre, side, eye, target } = request;
  const usual = isRegion ? REGION_WINDOW : LARGEST_WINDOW;
  const maxSize = side ? [side, isRegion ? usual[1] : 256, side] : usual;
  const unaimed = contentWindow(world, { maxSize, centre });
  if (centre || boxContains(unaimed, content)) return unaimed;
  const seen = target && nearestIn(content, target);
  const aimed = seen ? windowAround(world, maxSize, seen, '--target', target) : unaimed;
  if (!eye) return aimed;

  const room = Math.min(ROOM_AROUND_EYE, (maxSize[0] - 1) >> 1);
  const [low, high] = [-room, room].map((reach) =>
    nearestIn(
      content,
      eye.map((place) => place + reach),
    ),
  );
  const around = boxBetween(
    low,
    high.map((place) => place + 1),
  );
  const most = side ? [side, LARGEST_WINDOW[1], side] : LARGEST_WINDOW;
  const slid = holding(aimed, around, seen, most);
  // The ground there has another height.
  const surface = windowAround(world, slid.size.with(1, maxSize[1]), boxCentre(slid), '--eye', eye);
  const ground = seen ?? surface.origin;
  const isUnderground = eye[1] < surface.origin[1];
  const { origin, size } = holding(
    surface,
    around,
    isUnderground ? seen : ground.with(1, Math.min(ground[1], surface.origin[1])),
    most,
  );
  return { origin: slid.origin.with(1, origin[1]), size: slid.size.with(1, size[1]) };
}

/** The square to read from a world's folder: the window, what shades it, and if it is not placed, room to choose. */
export function areaFor({ centre, side = REGION_WINDOW[0], eye, target }: WindowRequest): {
  centre?: number[];
  side: number;
} {
  const points = centre ? [[centre[0], 0, centre.at(-1)!]] : [eye, target].filter((point) => point !== undefined);
  if (points.length === 0) return { side: Math.min(side + ROOM_TO_CHOOSE, MAX_FOLDER_SIDE) };
  const held = points.map(cellAt).reduce(joinBoxes);
  const [x, , z] = boxCentre(held).map(Math.floor);
  const reach = Math.max(held.size[0], held.size[2]) + side;
  return { centre: [x, z], side: Math.min(reach + 2 * SHADOW_MARGIN, MAX_FOLDER_SIDE) };
}
