// Every file here imports three whole, so that a name which an old version lacks does not stop the module from loading.
import * as THREE from 'three/webgpu';
import { checkVersion } from '../engines/versions.js';

export const checkThree = (): void =>
  checkVersion('fulgur/three', 'three', `0.${THREE.REVISION}`, '0.188', 'fulgur/three-webgl works from 0.160.');
