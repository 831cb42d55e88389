export { ThreeBolts } from './bolts.js';
export { applyFloodLight, floodNode, type FloodMaterialOptions, type FloodNodeOptions } from './flood.js';
export { ThreeSky, type ThreeSkyOptions, type ThreeSkyState } from './sky.js';
