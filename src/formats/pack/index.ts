// Loaded only when a pack or a block model turns up.
export { bakeModelBlock } from './model-block.js';
export { openPacks } from './pack-files.js';
export { PackStack } from './pack-stack.js';
