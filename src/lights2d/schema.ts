// What lights, occluders, regions and light-map documents may hold. Calls and files are checked by the same schemas.
import * as v from 'valibot';
import { DAY_PHASES } from '../climate/clock.js';
import { MAX_COORDINATE } from '../core/checks.js';
import type { Color } from '../core/color.js';
import { FulgurError, type FulgurErrorCode } from '../core/errors.js';
import { describeUnknownField } from '../core/fields.js';
import { toPair, type Point2D } from '../core/view-2d.js';

export const LIGHT_MAP_FORMAT = 'fulgur-light-map';
export const LIGHT_MAP_VERSION = 2;
export const MAX_LIGHTS = 1_000_000;
export const MAX_OCCLUDERS = 100_000;
export const MAX_POLYGON_POINTS = 1024;
export const MAX_LAYERS = 256;
export const MAX_REGIONS = 4096;
/** The largest tile coordinate in any direction. */
export const MAX_TILE = 1_000_000;

const between = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));
const integer = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

/** Masks have 16 bits. One that is left out is `GROUND_MASK`, which the ground has too. */
export const MAX_MASK = 0xffff;
export const GROUND_MASK = 1;

const mask = v.optional(integer(0, MAX_MASK));
const name = v.pipe(v.string(), v.minLength(1), v.maxLength(200));
/** Room for colours brighter than white, but not for bytes given by mistake. */
const MAX_CHANNEL = 16;
const EXPECTED_COLOR = `Expected a hex colour such as "#ff8800" or 0xff8800, or linear red, green and blue from 0 to ${MAX_CHANNEL}`;

/** A `Color`, or a number such as `0xffd9a0`, which is kept as its hex string. */
export type Color2D = Color | number;

export const toHexString = (color: Color2D): Color =>
  typeof color === 'number' && Number.isInteger(color) && color >= 0 && color <= 0xffffff
    ? `#${color.toString(16).padStart(6, '0')}`
    : (color as Color);

const color: v.GenericSchema<Color2D, Color> = v.pipe(
  v.any(),
  v.transform(toHexString),
  v.union(
    [
      v.pipe(v.string(), v.regex(/^#([0-9a-f]{3}){1,2}$/i, EXPECTED_COLOR)),
      v.pipe(
        v.array(v.number()),
        v.check((rgb) => rgb.length === 3 && rgb.every((value) => value >= 0 && value <= MAX_CHANNEL), EXPECTED_COLOR),
      ),
    ],
    EXPECTED_COLOR,
  ) as v.GenericSchema<Color>,
);
/** A share of the light, which a filter passes or a surface reflects. More than all of it would grow without end. */
const share: v.GenericSchema<Color2D, Color> = v.pipe(
  color,
  v.check(
    (rgb) => typeof rgb === 'string' || Math.max(rgb[0], rgb[1], rgb[2]) <= 1,
    'Expected red, green and blue of at most 1',
  ),
);
const tile = integer(-MAX_TILE, MAX_TILE);
const point: v.GenericSchema<Point2D, readonly number[]> = v.pipe(
  v.any(),
  v.transform(toPair),
  v.pipe(v.array(between(-MAX_COORDINATE, MAX_COORDINATE)), v.length(2)) as v.GenericSchema<readonly number[]>,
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
  /** How far it hangs in front of the picture. Only normal maps show it: a low light rakes across them. */
  height: v.optional(between(1, MAX_COORDINATE), 48),
  /** Off by day. */
  onAtDusk: v.optional(v.boolean(), false),
  /** Left out, it shines on every layer. */
  layer: v.optional(name),
  /** The light shines on the sprites whose `mask` shares a bit with this. Left out it is 1, which the ground has too. */
  mask,
  /** The light is shaded by the occluders whose `mask` shares a bit with this, and by all walls. Left out it is 1. */
  shadowMask: mask,
});

interface OccluderLook<Hue> {
  readonly name?: string;
  /** What it reflects of bounced light. */
  readonly color?: Hue;
  /** The light that the occluder gives off. */
  readonly glow?: Hue;
  /** Left out, it stands on every layer. */
  readonly layer?: string;
  /** The occluder shades the lights whose `shadowMask` shares a bit with this. Left out it is 1. */
  readonly mask?: number;
}

/** A polygon has `points`, and a circle `centre` and `radius`. */
export interface OccluderInput extends OccluderLook<Color2D> {
  readonly points?: readonly Point2D[];
  readonly centre?: Point2D;
  readonly radius?: number;
}

export type Occluder = OccluderLook<Color> &
  (
    | { readonly points: readonly (readonly number[])[]; readonly centre?: undefined; readonly radius?: undefined }
    | { readonly points?: undefined; readonly centre: readonly number[]; readonly radius: number }
  );

const EXPECTED_POINTS = `Expected 3 to ${MAX_POLYGON_POINTS} points`;
export const occluderSchema = v.pipe(
  v.strictObject({
    points: v.optional(
      v.pipe(v.array(point), v.minLength(3, EXPECTED_POINTS), v.maxLength(MAX_POLYGON_POINTS, EXPECTED_POINTS)),
    ),
    centre: v.optional(point),
    radius: v.optional(between(0.001, MAX_COORDINATE)),
    name: v.optional(name),
    color: v.optional(share),
    glow: v.optional(color),
    layer: v.optional(name),
    mask,
  }),
  v.check(
    ({ points, centre, radius }) => (points ? !centre && !radius : Boolean(centre && radius)),
    'Expected either `points`, or `centre` and `radius`',
  ),
) as v.GenericSchema<OccluderInput, Occluder>;

export const tileColorSchemas = { filter: share, glow: color, color: share };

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

const settingsEntries = {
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
          filters: v.optional(v.array(v.strictObject({ filter: share, tiles: runs })), []),
          glows: v.optional(v.array(v.strictObject({ glow: color, tiles: runs })), []),
          colors: v.optional(v.array(v.strictObject({ color: share, tiles: runs })), []),
        }),
      ),
      v.minLength(1),
      v.maxLength(MAX_LAYERS),
    ),
    [{ name: 'ground' }],
  ),
  lights: v.optional(v.pipe(v.array(lightSchema), v.maxLength(MAX_LIGHTS)), []),
  occluders: v.optional(v.pipe(v.array(occluderSchema), v.maxLength(MAX_OCCLUDERS)), []),
});

export const nameSchema = name;
export const pointSchema = point;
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
