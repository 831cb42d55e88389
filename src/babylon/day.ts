import type { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import type { Light } from '@babylonjs/core/Lights/light.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { checkDayFields, daylightIn, type DayState } from '../engines/day.js';
import { linearToSrgb } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { scale } from '../core/vector.js';
import type { Daylight } from '../renderer/daylight.js';
import { linearLights } from './linear-lights.js';
import { checkScene, drawsLinear } from './scene.js';
import { aimSun } from './sun.js';

export type BabylonDayState = DayState<DirectionalLight, HemisphericLight>;

const isHemispheric = (light: Light): light is HemisphericLight => light.getClassName?.() === 'HemisphericLight';

function findOrAddAmbient(scene: Scene): HemisphericLight[] {
  const found = scene.lights.filter(isHemispheric);
  if (found.length > 0) return found.filter((light) => light.isEnabled());
  return [new HemisphericLight('daylight', Vector3.Up(), scene)];
}

function colorAmbient(light: HemisphericLight, { above, below }: Daylight, share: number): void {
  light.diffuse = Color3.FromArray(scale(above, share));
  light.groundColor = Color3.FromArray(scale(below, share));
  // Its highlight would be that of a lamp overhead.
  light.specular = Color3.Black();
  light.direction = Vector3.Up();
  light.intensity = 1;
  linearLights.add(light);
}

/** In Babylon 6.0 `markDirty` marks an effect that is about to be replaced, and a scene tuned for speed undoes `unfreeze`. */
function thawOnce(material: Material): void {
  material.unfreeze();
  material.markDirty(true);
  material.onBindObservable.addOnce(() => material.freeze());
}

/**
 * Gives the scene's background, fog and ambient light the sky's colours, and returns them. Call it in each frame.
 *
 * @example
 * clock.advance(elapsed);
 * applyDaylight(scene, { clock, weather, sun });
 */
export function applyDaylight(scene: Scene, state: BabylonDayState = {}): Daylight {
  checkScene(scene);
  checkDayFields(state);
  const { sun, ambient, clock, weather, atmosphere } = state;
  if (sun !== undefined && sun.getClassName?.() !== 'DirectionalLight')
    throw invalidArgument('sun', sun, 'a DirectionalLight');
  if (ambient !== undefined && !isHemispheric(ambient)) throw invalidArgument('ambient', ambient, 'a HemisphericLight');
  const daylight = daylightIn(scene, state);

  const encoded = daylight.horizon.map(linearToSrgb);
  const [red, green, blue] = drawsLinear(scene) ? daylight.horizon : encoded;
  scene.clearColor = new Color4(red, green, blue, 1);
  scene.fogColor = Color3.FromArray(encoded);

  const lights = ambient ? [ambient] : findOrAddAmbient(scene);
  const isChanged = !scene.ambientColor.equalsFloats(0, 0, 0) || lights.some((light) => !linearLights.has(light));
  for (const light of lights) colorAmbient(light, daylight, 1 / lights.length);
  if (sun) aimSun(sun, { clock, weather, atmosphere });
  if (isChanged) {
    // A frozen material follows a light but not `ambientColor`, so the light does all the work.
    scene.ambientColor = Color3.Black();
    for (const material of scene.materials) if (material.isFrozen) thawOnce(material);
  }
  return daylight;
}
