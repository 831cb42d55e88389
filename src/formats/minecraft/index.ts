// Loaded only when a Minecraft file turns up, so that other programs do not carry its tables.
export { blockOf } from './blocks.js';
export { readRegion } from './region.js';
export { readSchematic } from './schematic.js';
export { parseState } from './state.js';
