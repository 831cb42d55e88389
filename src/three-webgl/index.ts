export { aimSun, removeFloodLight } from '../engines/three-objects.js';
export { applyFloodLight, type GlFloodMaterialOptions } from './flood.js';
export { ThreeBolts } from './bolts.js';
export { applyDaylight } from './day.js';
export type { EngineBoltsOptions } from '../engines/bolt-knots.js';
export type { ThreeDayState } from '../engines/three-day.js';
