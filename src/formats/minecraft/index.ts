// Loaded only when a Minecraft file turns up, so that other programs do not carry its tables.
export { loneBlock } from './lone-block.js';
export { readMinecraft } from './read-minecraft.js';
