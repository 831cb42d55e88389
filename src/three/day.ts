import * as THREE from 'three/webgpu';
import type { Scene } from 'three/webgpu';
import { applyThreeDaylight, type ThreeDayState } from '../engines/three-day.js';
import type { Daylight } from '../renderer/daylight.js';

/**
 * Gives the scene's background, fog and ambient light the sky's colours, and returns them. Call it in each frame.
 *
 * @example
 * clock.advance(elapsed);
 * applyDaylight(scene, { clock, weather, sun });
 */
export function applyDaylight(scene: Scene, state: ThreeDayState = {}): Daylight {
  return applyThreeDaylight({ Color: THREE.Color, HemisphereLight: THREE.HemisphereLight }, scene, state);
}
