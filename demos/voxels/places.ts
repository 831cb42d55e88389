// The worlds that the page can show, and the part of each that it does.
import { contentWindow, frameWorld, REGION_WINDOW, type Box, type VoxelWorld } from 'fulgur';
import { detectFormat, MAX_FILE_BYTES, readPacks, readWorld } from 'fulgur/formats';
import { villageScene, type Scene } from 'fulgur/terrain';

export interface Place {
  scene: Scene;
  hours: number;
  readonly isLandscape?: boolean;
  /** The box of all the world's blocks, if the scene shows only a part of them. */
  readonly whole?: Box;
  /** Whether that part ends at a height that the user chose. */
  isCut?: boolean;
}

/** Room to build around a model. */
const MARGIN = 8;

/** Room to build on a part of a large world. */
const HEADROOM = 16;

function withMargin({ origin, size }: Box): Box {
  return { origin: origin.map((start) => start - MARGIN), size: size.map((side) => side + 2 * MARGIN) };
}

/** Adds the empty layers above a window. A cut through the world has none, and stays where it is. */
function withHeadroom(world: VoxelWorld, { origin, size }: Box): Box {
  const isEmpty = (layer: number): boolean =>
    world
      .getBlocks({ origin: origin.with(1, origin[1] + layer), size: size.with(1, 1) })
      .every((id) => world.palette[id].shape.length === 0);
  let height = size[1];
  while (height < size[1] + HEADROOM && isEmpty(height)) height++;
  return { origin, size: size.with(1, height) };
}

export const village = (): Place => ({ scene: villageScene(), hours: 18.75, isLandscape: true });

/** The part of a large world around `[x, z]`, or around `[x, y, z]` and cut off above y. */
export function windowOn(world: VoxelWorld, centre: readonly number[], aspect: number): Scene {
  const shown = contentWindow(world, { maxSize: REGION_WINDOW, centre });
  return { world, bounds: withHeadroom(world, shown), camera: frameWorld(world, shown, aspect) };
}

const packs: ArrayBuffer[] = [];

async function bytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${MAX_FILE_BYTES} bytes.`);
  return file.arrayBuffer();
}

/** Returns what to tell the user. */
export async function addPack(file: File): Promise<string> {
  const bytes = await bytesOf(file);
  const { blocks } = await readPacks([bytes]);
  packs.push(bytes);
  return `Took ${file.name}, a pack with ${blocks.length} blocks, for the files that you open next.`;
}

/** A file's world, and what to tell the user about it. */
export async function readPlace(file: File, aspect: number): Promise<{ place: Place; report: string }> {
  const [bytes, warnings] = [await bytesOf(file), [] as string[]];
  const world = await readWorld(bytes, { packs, onWarning: (warning) => warnings.push(warning) });
  const content = world.contentBounds();
  if (!content) throw new Error(`${file.name} has no visible blocks.`);
  const shown = contentWindow(world, { maxSize: detectFormat(bytes) === 'mca' ? REGION_WINDOW : undefined });
  const isWhole = shown.size.every((side, axis) => side === content.size[axis]);
  const bounds = isWhole ? withMargin(shown) : withHeadroom(world, shown);
  const scene = { world, bounds, camera: frameWorld(world, shown, aspect) };
  const part = isWhole ? [] : ['This is a part of it, which the Window controls move.'];
  return {
    place: { scene, hours: 10.5, whole: isWhole ? undefined : content },
    report: [`Opened ${file.name}: ${content.size.join('×')} cells.`, ...part, ...warnings].join(' '),
  };
}
