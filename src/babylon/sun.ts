import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { invalidArgument } from '../core/errors.js';
import { sunlightOf, type SunlightState } from '../renderer/sunlight.js';
import { linearLights } from './linear-lights.js';

/** Makes a light the sun, or at night the moon. It keeps its intensity, and its distance from the origin. */
export function aimSun(light: DirectionalLight, state: SunlightState = {}): void {
  if (light?.getClassName?.() !== 'DirectionalLight') throw invalidArgument('light', light, 'a DirectionalLight');
  const { direction, color } = sunlightOf(state);
  const away = light.position.length();
  light.direction = light.direction.fromArray(direction).negateInPlace();
  light.position = light.direction.scale(-away);
  light.diffuse = light.specular.fromArray(color).clone();
  linearLights.add(light);
}
