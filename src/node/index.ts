export { requestDevice } from './device.js';
export { createPictureTarget, encodePng, readPicture } from './picture.js';
