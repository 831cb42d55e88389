// What three's two renderers share. From three it imports only types, so that neither loads the other.
import type { DirectionalLight, Material, Object3D } from 'three';
import { ownMaterials } from './own-materials.js';
import { invalidArgument } from '../core/errors.js';
import { sunlightOf, type SunlightState } from '../renderer/sunlight.js';
import { cannotLight } from './mesh-light.js';

/** A sprite is lit as a whole, by the light at its middle. */
export type MaterialKind = 'lit' | 'unlit' | 'sprite';
export type Lightable = Object3D | Material;

const KINDS: Record<string, MaterialKind | undefined> = {
  isMeshStandardMaterial: 'lit',
  isMeshLambertMaterial: 'lit',
  isMeshPhongMaterial: 'lit',
  isMeshToonMaterial: 'lit',
  isMeshBasicMaterial: 'unlit',
  isSpriteMaterial: 'sprite',
};

/** Each material of a target, with the name of an object that has it. */
function materialsOf(target: Lightable): Map<Material, string | undefined> {
  if ((target as Material)?.isMaterial) return new Map([[target as Material, undefined]]);
  if (!(target as Object3D)?.isObject3D) throw invalidArgument('target', target, 'an Object3D or a Material');
  const found = new Map<Material, string | undefined>();
  (target as Object3D).traverse((object) => {
    for (const material of [(object as { material?: Material | Material[] }).material ?? []].flat())
      found.set(material, object.name);
  });
  return found;
}

/** Refuses before anything is changed. */
export function lightableIn(target: Lightable, skip?: (material: Material) => boolean): [Material, MaterialKind][] {
  return [...materialsOf(target)]
    .filter(([material]) => !ownMaterials.has(material) && !skip?.(material))
    .map(([material, owner]) => {
      // A node material has the flag of its plain kind with `Node` in it. Points borrow the sprite's.
      const flag = Object.keys(KINDS).find((name) =>
        [name, name.replace('Material', 'NodeMaterial')].some((each) => each in material),
      );
      if (flag && !material.type.startsWith('Points')) return [material, KINDS[flag]!];
      throw cannotLight(material.type, owner, 'standard, physical, Lambert, Phong, toon, basic and sprite materials');
    });
}

/** Puts back what a material had before it was lit. */
const undoers = /* @__PURE__ */ new WeakMap<Material, () => void>();
const patchCounts = /* @__PURE__ */ new WeakMap<Material, number>();

/**
 * Gives a material, and each later clone of it, other methods, in place of any that this gave it before. three's `copy`
 * takes none of them along. `count` differs each time that a material is patched.
 */
export function patchMaterial(material: Material, changesOf: (material: Material, count: number) => object): void {
  undoers.get(material)?.();
  const count = (patchCounts.get(material) ?? 0) + 1;
  patchCounts.set(material, count);
  const clone = material.clone.bind(material);
  const changes = {
    ...changesOf(material, count),
    clone(): Material {
      const copy = clone();
      patchMaterial(copy, changesOf);
      return copy;
    },
  };
  const before = Object.keys(changes).map((key) => [key, Object.getOwnPropertyDescriptor(material, key)] as const);
  undoers.set(material, () => {
    for (const [key, own] of before) {
      if (own) Object.defineProperty(material, key, own);
      else Reflect.deleteProperty(material, key);
    }
    undoers.delete(material);
    material.needsUpdate = true;
  });
  Object.assign(material, changes).needsUpdate = true;
}

/** Leaves the materials as they were before `applyFloodLight`. */
export function removeFloodLight(target: Lightable): void {
  for (const material of materialsOf(target).keys()) undoers.get(material)?.();
}

/** Makes a light the sun, or at night the moon. It keeps its distance from its target. */
export function aimSun(light: DirectionalLight, state: SunlightState = {}): void {
  if (!light?.isDirectionalLight) throw invalidArgument('light', light, 'a DirectionalLight');
  const { direction, color } = sunlightOf(state);
  const away = light.position.distanceTo(light.target.position) || 1;
  light.position.fromArray(direction).multiplyScalar(away).add(light.target.position);
  light.color.setRGB(color[0], color[1], color[2], 'srgb-linear');
  // three's intensity is an irradiance.
  light.intensity = Math.PI;
}
