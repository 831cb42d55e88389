export { PixiLights, type PixiLightsOptions, type PixiLightsState } from './lights.js';
