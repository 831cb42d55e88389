export { aimSun, removeFloodLight } from '../engines/three-objects.js';
export { applyFloodLight, type GlFloodMaterialOptions } from './flood.js';
