export { PixiLights, type PixiLightsOptions, type PixiLightsState } from './lights.js';
export type { PixiMappedSprite } from './placement.js';
