export { BabylonFlood, type BabylonFloodOptions, type BabylonLightOptions } from './flood.js';
export { aimSun } from './sun.js';
export { BabylonBolts } from './bolts.js';
export { applyDaylight, type BabylonDayState } from './day.js';
export type { EngineBoltsOptions } from '../engines/bolt-knots.js';
