// What lights, regions and light-map documents may hold. Calls and files are checked by the same schemas.
import * as v from 'valibot';
import { DAY_PHASES } from '../climate/clock.js';
import { MAX_COORDINATE } from '../core/checks.js';
import type { Color } from '../core/color.js';
import { FulgurError, type FulgurErrorCode } from '../core/errors.js';
import { describeUnknownField } from '../core/fields.js';

export const LIGHT_MAP_FORMAT = 'fulgur-light-map';
export const LIGHT_MAP_VERSION = 1;
export const MAX_LIGHTS = 1_000_000;
export const MAX_LAYERS = 256;
export const MAX_REGIONS = 4096;
/** The largest tile coordinate in any direction. */
export const MAX_TILE = 1_000_000;

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const integer = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

const name = v.pipe(v.string(), v.minLength(1), v.maxLength(200));
/** Room for colours brighter than white, but not for bytes given by mistake. */
const MAX_CHANNEL = 16;
const EXPECTED_COLOR = `Expected a hex colour such as "#ff8800", or linear red, green and blue from 0 to ${MAX_CHANNEL}`;
const color: v.GenericSchema<Color> = v.union(
  [
    v.pipe(v.string(), v.regex(/^#([0-9a-f]{3}){1,2}$/i, EXPECTED_COLOR)),
    v.pipe(
      v.array(v.number()),
      v.check((rgb) => rgb.length === 3 && rgb.every((value) => value >= 0 && value <= MAX_CHANNEL), EXPECTED_COLOR),
    ),
  ],
  EXPECTED_COLOR,
);
const tile = integer(-MAX_TILE, MAX_TILE);
const point: v.GenericSchema<readonly number[]> = v.pipe(
  v.array(between(-MAX_COORDINATE, MAX_COORDINATE)),
  v.length(2),
);

export const lightSchema = v.strictObject({
  /** In the map's pixels, with y down. */
  position: point,
  name: v.optional(name),
  color: v.optional(color, '#ffffff'),
  /** The light reaches `radius` × `scale` pixels. */
  radius: v.optional(between(0.001, MAX_COORDINATE), 128),
  scale: v.optional(between(0, 1000), 1),
  /** The brightness at the centre, where 1 shows the scene's own colours. */
  luminosity: v.optional(between(0, 1000), 1),
  /** Brightness is (1 - distance / reach) to this power. */
  falloff: v.optional(between(0.5, 16), 2),
  /** The name of a picture that multiplies the light over its square. */
  texture: v.optional(name),
  /** Turns the cone and the texture, in degrees clockwise from +x. */
  direction: v.optional(between(-360, 360), 0),
  /** The cone's full angle in degrees. */
  cone: v.optional(between(1, 360), 360),
  flicker: v.optional(between(0, 1), 0),
  shadows: v.optional(v.boolean(), true),
  /** The radius of the lamp itself, which blurs its shadows. */
  softness: v.optional(between(1, 1000), 6),
  /** Off by day. */
  onAtDusk: v.optional(v.boolean(), false),
  /** Left out, it shines on every layer. */
  layer: v.optional(name),
});

export const regionSchema = v.strictObject({
  name,
  /** Marks it in an editor. */
  color: v.optional(color, '#4f9dff'),
  /** Replaces the light of the sky, lightning included. */
  ambient: v.optional(color),
  /** Hours, or a phase. */
  time: v.optional(v.union([between(0, 24), v.picklist(DAY_PHASES)])),
  /** A kind that the `Weather` knows. */
  weather: v.optional(name),
});

export const settingsEntries = {
  tileSize: v.optional(between(1, 4096), 32),
  bucketSize: v.optional(between(16, MAX_COORDINATE), 1280),
  /** The width of the blend at a region's border, in tiles. */
  regionBlend: v.optional(between(0.01, 16), 1),
};
export const settingsSchema = v.strictObject({
  ...settingsEntries,
  layers: v.optional(v.pipe(v.array(name), v.minLength(1), v.maxLength(MAX_LAYERS)), ['ground']),
});

/** Tiles in a row: x, y and how many. */
const runs = v.optional(v.array(v.strictTuple([tile, tile, integer(1, 2 * MAX_TILE)])), []);

export const documentSchema = v.strictObject({
  format: v.optional(v.literal(LIGHT_MAP_FORMAT), LIGHT_MAP_FORMAT),
  version: v.literal(LIGHT_MAP_VERSION),
  ...settingsEntries,
  regions: v.optional(v.pipe(v.array(regionSchema), v.maxLength(MAX_REGIONS)), []),
  layers: v.optional(
    v.pipe(
      v.array(
        v.strictObject({
          name,
          solid: runs,
          regions: v.optional(v.array(v.strictObject({ region: name, tiles: runs })), []),
          changes: v.optional(v.array(v.strictObject({ to: name, tiles: runs })), []),
        }),
      ),
      v.minLength(1),
      v.maxLength(MAX_LAYERS),
    ),
    [{ name: 'ground' }],
  ),
  lights: v.optional(v.pipe(v.array(lightSchema), v.maxLength(MAX_LIGHTS)), []),
});

export const nameSchema = name;
export type Light2DInput = v.InferInput<typeof lightSchema>;
export type Light2D = Readonly<v.InferOutput<typeof lightSchema>>;
export type RegionInput = v.InferInput<typeof regionSchema>;
export type Region = Readonly<v.InferOutput<typeof regionSchema>>;
export type LightMapOptions = v.InferInput<typeof settingsSchema>;
export type LightMapDocument = v.InferOutput<typeof documentSchema>;

/** The fields of the object that a path leads to. */
function fieldsAt(schema: object, path: readonly v.IssuePathItem[]): string[] {
  const { wrapped, item, entries = {} } = schema as { wrapped?: object; item?: object; entries?: v.ObjectEntries };
  if (wrapped) return fieldsAt(wrapped, path);
  return path.length === 0 ? Object.keys(entries) : fieldsAt(item ?? entries[String(path[0].key)], path.slice(1));
}

/** Checks a value and fills in its defaults, or throws an error that names the field. */
export function parse<Schema extends v.GenericSchema>(
  root: string,
  schema: Schema,
  value: unknown,
  code: FulgurErrorCode = 'invalid-argument',
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  const place = `${root}${path}`.replace(/^\./, '');
  if (issue.type === 'strict_object' && issue.expected === 'never')
    throw new FulgurError(
      code,
      describeUnknownField(place, String(issue.input), fieldsAt(schema, issue.path!.slice(0, -1))),
    );
  const problem = issue.received === 'undefined' ? 'It is missing' : issue.message;
  throw new FulgurError(code, `${place.slice(0, 200)}: ${problem.slice(0, 200)}.`);
}
