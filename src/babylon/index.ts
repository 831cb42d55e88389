export { BabylonFlood, type BabylonFloodOptions, type BabylonLightOptions } from './flood.js';
export { aimSun } from './sun.js';
