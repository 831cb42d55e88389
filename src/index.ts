export { FloodLight, type FloodLightOptions } from './flood/flood-light.js';
export { VoxelWorld, type VoxelWorldOptions } from './world/voxel-world.js';
export type { Box } from './core/box.js';
export type { Vec3 } from './core/vector.js';
export type { Block, BlockDefinition, BlockTextures, Pixels, ShapeBox } from './world/block.js';
export { FulgurError, type FulgurErrorCode } from './core/errors.js';
export { describeAdapter, isSoftwareAdapter } from './gpu/adapter.js';
export { PassTimer } from './gpu/pass-timer.js';
