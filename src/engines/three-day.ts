// A day in either of three's renderers. From three it imports only types, so that neither loads the other.
import type { AmbientLight, Color, DirectionalLight, HemisphereLight, Object3D, Scene } from 'three';
import { invalidArgument } from '../core/errors.js';
import { lerp, type Vec3 } from '../core/vector.js';
import type { Daylight } from '../renderer/daylight.js';
import { checkDayFields, daylightIn, type DayState } from './day.js';
import { aimSun } from './three-objects.js';

type Ambient = AmbientLight | HemisphereLight;
export type ThreeDayState = DayState<DirectionalLight, Ambient>;

/** The classes of the caller's build of three. */
export interface ThreeClasses {
  readonly Color: typeof Color;
  readonly HemisphereLight: typeof HemisphereLight;
}

/** The colour is the scene's own, since the game may use the one that was there for other things too. */
const held = /* @__PURE__ */ new WeakMap<Scene, { readonly background: Color; lights: Ambient[] }>();

const isHemisphere = (object: Object3D): object is HemisphereLight => (object as HemisphereLight).isHemisphereLight;
const isAmbient = (object: Object3D): object is Ambient =>
  (object as AmbientLight).isAmbientLight || isHemisphere(object);
const isWithin = (scene: Scene, { parent }: Object3D): boolean =>
  parent === scene || (parent !== null && isWithin(scene, parent));

function setLinear(color: Color, [red, green, blue]: Vec3): Color {
  return color.setRGB(red, green, blue, 'srgb-linear');
}

function findOrAddAmbient(scene: Scene, classes: ThreeClasses): Ambient[] {
  const found: Ambient[] = [];
  scene.traverseVisible((object) => {
    if (isAmbient(object)) found.push(object);
  });
  if (found.length > 0) return found;
  const light = new classes.HemisphereLight();
  light.name = 'daylight';
  scene.add(light);
  return [light];
}

function colorAmbient(light: Ambient, { above, below }: Daylight, share: number): void {
  if (isHemisphere(light)) {
    setLinear(light.color, above);
    setLinear(light.groundColor, below);
  } else {
    setLinear(light.color, lerp(above, below, 0.5));
  }
  // three's intensity is an irradiance.
  light.intensity = Math.PI * share;
}

export function applyThreeDaylight(classes: ThreeClasses, scene: Scene, state: ThreeDayState): Daylight {
  if (!scene?.isScene) throw invalidArgument('scene', scene, 'a three.js Scene');
  checkDayFields(state);
  const { sun, ambient, clock, weather, atmosphere } = state;
  if (sun !== undefined && !sun.isDirectionalLight) throw invalidArgument('sun', sun, 'a DirectionalLight');
  if (ambient !== undefined && !isAmbient(ambient))
    throw invalidArgument('ambient', ambient, 'an AmbientLight or a HemisphereLight');
  const daylight = daylightIn(scene, state);

  const own = held.get(scene) ?? { background: new classes.Color(), lights: [] };
  held.set(scene, own);
  scene.background = setLinear(own.background, daylight.horizon);
  scene.fog?.color.copy(own.background);
  // The scene may be large, so it is searched again only when a light has left it.
  const areKnown = own.lights.length > 0 && own.lights.every((light) => isWithin(scene, light));
  if (!ambient && !areKnown) own.lights = findOrAddAmbient(scene, classes);
  const lights = ambient ? [ambient] : own.lights;
  for (const light of lights) colorAmbient(light, daylight, 1 / lights.length);
  if (sun) aimSun(sun, { clock, weather, atmosphere });
  return daylight;
}
