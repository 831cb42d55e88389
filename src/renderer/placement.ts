// One entry of a frame's `models`, as users give it and as it is drawn.
import { checkNumber } from '../core/checks.js';
import { checkColor, type Color } from '../core/color.js';
import { checkFields, type Fields } from '../core/fields.js';
import { multiply, type Vec3 } from '../core/vector.js';
import { checkTransform, type ModelMaterial } from './model-data.js';
import type { ModelMesh } from './model.js';
import type { Model, Models } from './models.js';

export interface ModelPlacement {
  readonly model: Model;
  /** 16 numbers, column-major, from the model to the world. */
  readonly transform: ArrayLike<number>;
  /** Multiplies the model's. */
  readonly color?: Color;
  /** From 0 to 1 (the default). It multiplies the model's, and below 1 the instance is blended. */
  readonly alpha?: number;
  /** Default true. What is blended or held casts none. */
  readonly castsShadow?: boolean;
  /** True draws it over the world, in the light at the eye. Default false. */
  readonly held?: boolean;
}

export interface Instance {
  readonly mesh: ModelMesh;
  readonly transform: ArrayLike<number>;
  readonly color: Vec3;
  readonly alpha: number;
  readonly material: ModelMaterial;
  readonly castsShadow: boolean;
  readonly isHeld: boolean;
  /** Of a ball that holds it. */
  readonly centre: Vec3;
  readonly radius: number;
}

const PLACEMENT_FIELDS: Fields<ModelPlacement> = {
  model: 'other',
  transform: 'other',
  color: 'other',
  alpha: 'number',
  castsShadow: 'boolean',
  held: 'boolean',
};

/** No direction is stretched by more than this. */
function stretchOf(transform: ArrayLike<number>): number {
  let squares = 0;
  for (let at = 0; at < 11; at++) squares += transform[at] ** 2;
  return Math.sqrt(squares);
}

export function checkPlacement(name: string, placement: ModelPlacement, models: Models): Instance {
  const { model, color, alpha, castsShadow = true, held = false } = checkFields(name, placement, PLACEMENT_FIELDS);
  const mesh = models.use(`${name}.model`, model);
  const transform = checkTransform(`${name}.transform`, placement.transform);
  const ownAlpha = alpha === undefined ? 1 : checkNumber(`${name}.alpha`, alpha, 0, 1);
  const material = ownAlpha < 1 ? 'blended' : mesh.material;
  return {
    mesh,
    transform,
    color: color === undefined ? mesh.color : multiply(mesh.color, checkColor(`${name}.color`, color, 1)),
    alpha: mesh.alpha * ownAlpha,
    material,
    castsShadow: castsShadow && !held && material !== 'blended',
    isHeld: held,
    centre: [transform[12], transform[13], transform[14]],
    radius: mesh.radius * stretchOf(transform),
  };
}
