// The worlds that the page can show, and the part of each that it does.
import { contentWindow, frameWorld, REGION_WINDOW, type Box, type Vec3, type VoxelWorld } from 'fulgur';
import { detectFormat, MAX_FILE_BYTES, readWorld } from 'fulgur/formats';
import { villageScene, type Scene } from 'fulgur/terrain';

export interface Place {
  scene: Scene;
  hours: number;
  readonly isLandscape?: boolean;
  /** The box of all the world's blocks, if the scene shows only a part of them. */
  readonly whole?: Box;
}

/** Room to build around a model. */
const MARGIN = 8;

function sceneOf(world: VoxelWorld, shown: Box, margin: number, aspect: number): Scene {
  const bounds = {
    origin: shown.origin.map((start) => start - margin),
    size: shown.size.map((side) => side + 2 * margin),
  };
  return { world, bounds, camera: frameWorld(world, shown, aspect) };
}

export const village = (): Place => ({ scene: villageScene(), hours: 18.75, isLandscape: true });

/** The part of a large world whose top layer has `centre` in its middle. */
export const windowOn = (world: VoxelWorld, centre: Vec3, aspect: number): Scene =>
  sceneOf(world, contentWindow(world, { maxSize: REGION_WINDOW, centre }), 0, aspect);

/** A file's world, and what to tell the user about it. */
export async function readPlace(file: File, aspect: number): Promise<{ place: Place; report: string }> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${MAX_FILE_BYTES} bytes.`);
  const [bytes, warnings] = [await file.arrayBuffer(), [] as string[]];
  const world = await readWorld(bytes, { onWarning: (warning) => warnings.push(warning) });
  const content = world.contentBounds();
  if (!content) throw new Error(`${file.name} has no visible blocks.`);
  const shown = contentWindow(world, { maxSize: detectFormat(bytes) === 'mca' ? REGION_WINDOW : undefined });
  const isWhole = shown.size.every((side, axis) => side === content.size[axis]);
  const scene = sceneOf(world, shown, isWhole ? MARGIN : 0, aspect);
  const part = isWhole ? [] : ['This is a part of it, which the Window controls move.'];
  return {
    place: { scene, hours: 10.5, whole: isWhole ? undefined : content },
    report: [`Opened ${file.name}: ${content.size.join('×')} cells.`, ...part, ...warnings].join(' '),
  };
}
