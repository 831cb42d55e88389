export { requestDevice } from './device.js';
