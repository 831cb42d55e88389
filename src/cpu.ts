export { CpuFloodLight } from './flood/cpu.js';
export { FulgurError, type FulgurErrorCode } from './core/errors.js';
export {
  floodBrightness,
  floodLevels,
  floodSample,
  floodSampleFace,
  type FloodSample,
  type Levels,
} from './flood/cpu-sampling.js';
export { VoxelWorld } from './world/voxel-world.js';
export { subdivideBolts, type BoltSegment } from './bolts/cpu.js';
export { Lightning } from './bolts/lightning.js';
export { electricArc, naturalBolt } from './bolts/presets.js';
