export { requestDevice } from './device.js';
export { createPictureTarget, encodePng, readPicture } from './picture.js';
export { openFolder } from './inputs.js';
