// Loaded only when a Minecraft file turns up, so that other programs do not carry its tables.
export { blockOf } from './blocks.js';
export { readMinecraft } from './read-minecraft.js';
export { parseState } from './state.js';
