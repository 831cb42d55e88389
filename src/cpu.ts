export { CpuFloodLight } from './flood/cpu.js';
export { FulgurError, type FulgurErrorCode } from './core/errors.js';
export {
  floodBrightness,
  floodLevels,
  floodOcclusion,
  floodSample,
  floodSampleFace,
  type FloodSample,
  type Levels,
} from './flood/cpu-sampling.js';
export { VoxelWorld } from './world/voxel-world.js';
export { subdivideBolts, type BoltSegment } from './bolts/cpu.js';
export { Lightning } from './bolts/lightning.js';
export { electricArc, naturalBolt } from './bolts/presets.js';
export { Clock } from './climate/clock.js';
export { stormStrikes } from './climate/storm.js';
export { Weather } from './climate/weather.js';
export { fallingParticles, type Particle } from './precipitation/cpu.js';
export { meterLight } from './renderer/cpu.js';
export { CpuSky, type SkyLight } from './sky/cpu.js';
export { CpuRayLight } from './rays/cpu.js';
export { CpuLights2D, type CpuLights2DState } from './lights2d/cpu.js';
export type { LightAtOptions } from './lights2d/light-at.js';
export { loadLightMap, saveLightMap } from './lights2d/document.js';
export { LightMap } from './lights2d/light-map.js';
export { traceOccluder } from './lights2d/trace-occluder.js';
export type { ChunkMesh } from './world/chunk-meshes.js';
export { MeshSet, type MeshChanges } from './world/mesh-set.js';
export { unpackQuad } from './world/quads.js';
export { CpuBouncedLight } from './bounce/cpu.js';
export { daylightOf, type Daylight, type DaylightState } from './renderer/daylight.js';
export { sunlightOf, type SunlightState } from './renderer/sunlight.js';
export { CpuTracer } from './grid/cpu.js';
export type { TraceHit, TraceRay } from './grid/cpu-trace.js';
export { setTint, tintAt } from './world/tints.js';
export { turnBlock, type Turn } from './world/turn.js';
