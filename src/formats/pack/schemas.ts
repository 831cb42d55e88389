// The JSON files of a pack, as far as they are used. Other fields, such as Blockbench's groups, are passed over.
import * as v from 'valibot';
import { FulgurError } from '../../core/errors.js';
import { checkLimit } from '../limits.js';

const MAX_JSON_BYTES = 4 * 2 ** 20;
const MAX_CONDITION_DEPTH = 8;

const number = v.pipe(v.number(), v.minValue(-1e6), v.maxValue(1e6));
const point = v.tuple([number, number, number]);
const quarterTurn = v.optional(v.pipe(number, v.multipleOf(90)), 0);
const count = v.pipe(number, v.minValue(1), v.transform(Math.floor));

const face = v.optional(
  v.object({
    texture: v.string(),
    uv: v.optional(v.tuple([number, number, number, number])),
    rotation: quarterTurn,
    tintindex: v.optional(number, -1),
  }),
);

const element = v.object({
  from: point,
  to: point,
  rotation: v.optional(
    v.object({
      origin: v.optional(point, [8, 8, 8]),
      axis: v.optional(v.picklist(['x', 'y', 'z'])),
      angle: v.optional(number, 0),
      x: v.optional(number, 0),
      y: v.optional(number, 0),
      z: v.optional(number, 0),
      rescale: v.optional(v.boolean(), false),
    }),
  ),
  shade: v.optional(v.boolean(), true),
  light_emission: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(15)), 0),
  faces: v.optional(v.object({ west: face, east: face, down: face, up: face, north: face, south: face }), {}),
});
export type Element = v.InferOutput<typeof element>;

const sprite = v.pipe(
  v.object({ sprite: v.string() }),
  v.transform((given) => given.sprite),
);

export const MODEL = v.object({
  parent: v.optional(v.string()),
  /** A mod's own code makes such a model. */
  loader: v.optional(v.string()),
  textures: v.optional(v.record(v.string(), v.union([v.string(), sprite])), {}),
  elements: v.optional(v.array(element)),
});
export type ModelFile = v.InferOutput<typeof MODEL>;

const variant = v.object({
  model: v.string(),
  x: quarterTurn,
  y: quarterTurn,
  z: quarterTurn,
  uvlock: v.optional(v.boolean(), false),
});
export type Variant = v.InferOutput<typeof variant>;
const choice = v.union([v.pipe(v.array(variant), v.minLength(1)), variant]);

export interface Condition {
  readonly [key: string]: string | Condition[];
}

function conditionOf(depth: number): v.GenericSchema<unknown, Condition> {
  const value = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));
  return v.record(v.string(), depth === 0 ? value : v.union([value, v.array(conditionOf(depth - 1))]));
}

export const BLOCK_STATES = v.object({
  variants: v.optional(v.record(v.string(), choice)),
  multipart: v.optional(v.array(v.object({ when: v.optional(conditionOf(MAX_CONDITION_DEPTH)), apply: choice }))),
});
export type BlockStatesFile = v.InferOutput<typeof BLOCK_STATES>;

export const TEXTURE_META = v.object({
  animation: v.optional(
    v.object({
      frametime: v.optional(count, 1),
      width: v.optional(count),
      height: v.optional(count),
      frames: v.optional(v.array(v.union([number, v.object({ index: number, time: v.optional(count) })]))),
    }),
  ),
});
export type AnimationMeta = v.InferOutput<typeof TEXTURE_META>['animation'];

export function checkJson<Output>(what: string, schema: v.GenericSchema<unknown, Output>, json: unknown): Output {
  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true });
  if (success) return output;
  const place = v.getDotPath(issues[0])?.slice(0, 100) ?? 'its top';
  throw new FulgurError('corrupt-file', `${what} is wrong at ${place}. ${issues[0].message.slice(0, 200)}.`);
}

export function parseJson(what: string, bytes: Uint8Array): unknown {
  checkLimit('bytes', bytes.length, MAX_JSON_BYTES, what);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (cause) {
    throw new FulgurError('corrupt-file', `${what} is not JSON: ${(cause as Error).message}.`, { cause });
  }
}
