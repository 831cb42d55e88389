import type { Scene } from '@babylonjs/core/scene.js';
import { invalidArgument } from '../core/errors.js';

export function checkScene(scene: Scene): void {
  if (scene?.getClassName?.() !== 'Scene') throw invalidArgument('scene', scene, 'a Babylon.js Scene');
}

/** Under a pipeline that does the image processing afterwards, the picture is linear. Otherwise it is gamma-encoded. */
export const drawsLinear = (scene: Scene): boolean => scene.imageProcessingConfiguration.applyByPostProcess;
