import { checkBox, type Box } from '../core/box.js';
import { checkFields, type Fields } from '../core/fields.js';
import { checkWorld, type VoxelWorld } from './voxel-world.js';

/** What every part that follows a world is told. */
export interface WorldWindow {
  readonly world: VoxelWorld;
  /** The box to keep lit. */
  readonly bounds: Box;
}

/** A scene, `{ world, bounds, camera }`, may be passed whole. Its camera is for the frames. */
export const WINDOW_FIELDS: Fields<WorldWindow & { camera: object }> = {
  world: 'other',
  bounds: 'other',
  camera: 'other',
};

export function checkWindowOptions<Options extends WorldWindow>(
  options: Options,
  fields: Fields<Options>,
): WorldWindow {
  const { world, bounds } = checkFields('options', options, fields);
  return { world: checkWorld(world), bounds: checkBox('bounds', bounds, 1) };
}
