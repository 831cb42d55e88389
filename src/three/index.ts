export { aimSun, removeFloodLight } from '../engines/three-objects.js';
export { ThreeBolts } from './bolts.js';
export { floodNode, type FloodNodeOptions } from './flood.js';
export { applyFloodLight, type FloodMaterialOptions } from './materials.js';
export { ThreeSky, type ThreeSkyOptions, type ThreeSkyState } from './sky.js';
export { applyDaylight } from './day.js';
export type { ThreeDayState } from '../engines/three-day.js';
