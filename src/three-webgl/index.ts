export { aimSun, removeFloodLight } from '../canvas/three-objects.js';
export { applyFloodLight, type GlFloodMaterialOptions } from './flood.js';
