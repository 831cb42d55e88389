// From the command line's file or folder to the scene that it shows.
import { boxCentre, boxContains, describeBox, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import { isFolder } from '../formats/folder.js';
import { detectFormat, readWorld, settingOf, type Dimension, type Surroundings } from '../formats/index.js';
import { frameWorld, type VoxelWorld } from '../index.js';
import type { Scene } from '../terrain/index.js';
import { isSolid } from '../world/block.js';
import { areaFor, cellAt, windowFor, type WindowRequest } from './file-window.js';
import { openInput } from './inputs.js';
import type { Subject } from './viewpoints.js';

export type Report = (step: string) => void;

export interface SceneRequest extends WindowRequest {
  readonly size: readonly number[];
  /** Paths. */
  readonly packs: readonly string[];
  readonly dimension?: Dimension;
  /** Whether the scene is drawn on nothing, for a plain or a transparent background. */
  readonly standsOnNothing?: boolean;
}

export interface LoadedScene extends Scene {
  /** A model is a whole file that is not a piece of a landscape. */
  readonly isModel: boolean;
  readonly subject: Subject;
  readonly surroundings: Surroundings;
  /** The camera's default, in degrees. */
  readonly tilt?: number;
}

/** Steep enough to look into the caverns, and not at the window's sides. */
const CUT_OPEN_TILT = 50;

/** The same place, with its top layer at `cut`. */
function cutOpen(world: VoxelWorld, content: Box, request: WindowRequest, cut: number): Box {
  const [x, , z] = boxCentre(windowFor(world, content, true, request)).map(Math.floor);
  // A target is what the window must hold, however high it lies.
  return windowFor(world, content, true, {
    ...request,
    centre: [x, Math.max(cut, Math.floor(request.target?.[1] ?? cut)), z],
  });
}

export async function loadScene(file: string, request: SceneRequest, report: Report): Promise<LoadedScene> {
  const { size, eye, centre } = request;
  const input = await openInput(file);
  const packs = await Promise.all(request.packs.map(openInput));
  const world = await readWorld(input, { ...areaFor(request), dimension: request.dimension, packs, onWarning: report });
  const content = world.contentBounds();
  if (!content) throw new FulgurError('invalid-argument', `${file} has no visible blocks.`);
  const isLand = isFolder(input) || detectFormat(input) === 'mca';
  const { surroundings, cut, dimension } = settingOf(world);
  const opens = isLand && cut !== undefined && !eye && centre?.length !== 3;
  const bounds = opens ? cutOpen(world, content, request, cut) : windowFor(world, content, isLand, request);
  if (opens) report('The Nether is cut open under its roof. --at=X,Y,Z chooses the height.');
  if (!boxContains(bounds, content)) {
    const whole = isFolder(input) ? 'what was read of the world' : 'the file';
    report(`Showing a part of ${whole}, which spans ${describeBox(content)}. --at and --window choose another.`);
  }
  if (eye && boxContains(content, cellAt(eye))) {
    const block = world.palette[world.getBlock(cellAt(eye).origin)];
    if (!boxContains(bounds, cellAt(eye)))
      report('The eye is outside the window. Without --at, the window follows it.');
    else if (isSolid(block)) report(`The eye is inside a block of ${block.name}.`);
  }
  const isModel = !isLand && boxContains(bounds, content);
  // Land that is cut open, or stands on nothing, is wanted whole.
  const isWantedWhole = request.standsOnNothing || centre?.length === 3 || opens || dimension === 'end';
  const subject = isLand && !isWantedWhole ? 'land' : 'thing';
  const camera = frameWorld(world, bounds, size[0] / size[1]);
  return { world, bounds, camera, isModel, subject, surroundings, tilt: opens ? CUT_OPEN_TILT : undefined };
}
