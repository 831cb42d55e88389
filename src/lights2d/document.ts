// The light map as a JSON file. docs/light-map-format.md describes it.
import { FulgurError, invalidArgument } from '../core/errors.js';
import { groupBy } from '../core/group.js';
import { checkLightMap, LightMap, type Tile } from './light-map.js';
import { documentSchema, LIGHT_MAP_FORMAT, LIGHT_MAP_VERSION, parse, type LightMapDocument } from './schema.js';
import { TILE_CHUNK, type TileGrid } from './tile-grid.js';

export const MAX_LIGHT_MAP_BYTES = 256 * 2 ** 20;
const MAX_TILES = 2 ** 24;
/** Of 16×16 tiles, at 2 kB each. */
const MAX_CHUNKS = 2 ** 18;

/** One unknown field is a slip of the hand, and several are another program's file. */
const MAX_STRAY_FIELDS = 1;

type Runs = [x: number, y: number, length: number][];

/** Another encoding would garble the names in it. */
function decodeText(bytes: ArrayBuffer | Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    const message =
      'The light map is in another encoding than UTF-8, such as Windows-1252 or UTF-16. Save it as UTF-8.';
    throw new FulgurError('corrupt-file', message, { cause });
  }
}

function readJson(file: string | ArrayBuffer | Uint8Array): unknown {
  const isText = typeof file === 'string';
  if (!isText && !(file instanceof ArrayBuffer || file instanceof Uint8Array))
    throw invalidArgument('file', file, 'JSON text or its bytes');
  if ((isText ? file.length : file.byteLength) > MAX_LIGHT_MAP_BYTES)
    throw new FulgurError('limit-exceeded', `A light map may have ${MAX_LIGHT_MAP_BYTES} bytes.`);
  const text = isText ? file : decodeText(file);
  try {
    // Trimming also takes off a byte-order mark.
    return JSON.parse(text.trimStart());
  } catch (cause) {
    throw new FulgurError('corrupt-file', `The light map is not UTF-8 JSON: ${(cause as Error).message}`, { cause });
  }
}

function checkVersion(json: unknown): void {
  const fields = Object(json) as Record<string, unknown>;
  const { version, format = LIGHT_MAP_FORMAT } = fields;
  // `format` may be left out, and many other files have a `version`.
  const isForeign =
    !('format' in fields) &&
    (typeof version !== 'number' ||
      Object.keys(fields).filter((key) => !(key in documentSchema.entries)).length > MAX_STRAY_FIELDS);
  if (format !== LIGHT_MAP_FORMAT || version === undefined || isForeign) {
    const kind = 'tilewidth' in fields ? 'from Tiled, ' : '';
    throw new FulgurError(
      'unsupported-format',
      `This JSON is ${kind}not a light map: one has "format": "${LIGHT_MAP_FORMAT}" and a "version".`,
    );
  }
  if (typeof version === 'number' && version > LIGHT_MAP_VERSION) {
    throw new FulgurError(
      'unsupported-format',
      `The light map is version ${version}, and this Fulgur reads up to version ${LIGHT_MAP_VERSION}. Update Fulgur.`,
    );
  }
}

/** Version 2 only added fields, and their defaults give a version 1 map the look that it had. */
function migrate(json: unknown): unknown {
  const fields = json as Record<string, unknown>;
  return fields.version === 1 ? { ...fields, version: 2 } : json;
}

function checkTileCount({ layers }: LightMapDocument): void {
  const grids = layers.flatMap(({ solid, regions, changes, filters, glows, colors }) => [
    solid,
    ...[regions, changes, filters, glows, colors].map((entries) => entries.flatMap(({ tiles }) => tiles)),
  ]);
  const tooMany = new FulgurError(
    'limit-exceeded',
    `A light map may have ${MAX_TILES} tiles, in ${MAX_CHUNKS} squares of ${TILE_CHUNK}×${TILE_CHUNK}.`,
  );
  if (grids.flat().reduce((sum, [, , length]) => sum + length, 0) > MAX_TILES) throw tooMany;
  let chunks = 0;
  for (const runs of grids) {
    const touched = new Set<number>();
    for (const [x, y, length] of runs)
      for (let chunk = x >> 4; chunk <= (x + length - 1) >> 4; chunk++) touched.add(chunk * 2 ** 20 + (y >> 4));
    if ((chunks += touched.size) > MAX_CHUNKS) throw tooMany;
  }
}

/** Runs `step`, and says where in the file it failed. */
function at(path: string, step: () => unknown): void {
  try {
    step();
  } catch (cause) {
    throw cause instanceof FulgurError
      ? new FulgurError('corrupt-file', `${path}: ${cause.message}`, { cause })
      : cause;
  }
}

/** Reads a light map from JSON text or its UTF-8 bytes. */
export function loadLightMap(file: string | ArrayBuffer | Uint8Array): LightMap {
  const json = readJson(file);
  checkVersion(json);
  const document = parse('', documentSchema, migrate(json), 'corrupt-file');
  checkTileCount(document);
  const { tileSize, bucketSize, regionBlend, layers } = document;
  const map = new LightMap({ tileSize, bucketSize, regionBlend, layers: [layers[0].name] });
  layers.slice(1).forEach(({ name }, index) => at(`layers[${index + 1}]`, () => map.addLayer(name)));
  document.regions.forEach((region, index) => at(`regions[${index}]`, () => map.addRegion(region)));
  document.lights.forEach((light, index) => at(`lights[${index}]`, () => map.lights.add(light)));
  document.occluders.forEach((occluder, index) => at(`occluders[${index}]`, () => map.addOccluder(occluder)));
  layers.forEach(({ name, solid, regions, changes, filters, glows, colors }, index) => {
    const paint = (path: string, runs: Runs, tile: Tile): void =>
      at(`layers[${index}].${path}`, () => {
        for (const [x, y, length] of runs)
          for (let step = 0; step < length; step++) map.setTile([x + step, y], tile, name);
      });
    paint('solid', solid, { solid: true });
    regions.forEach(({ region, tiles }, entry) => paint(`regions[${entry}]`, tiles, { region }));
    changes.forEach(({ to, tiles }, entry) => paint(`changes[${entry}]`, tiles, { changeTo: to }));
    filters.forEach(({ filter, tiles }, entry) => paint(`filters[${entry}]`, tiles, { filter }));
    glows.forEach(({ glow, tiles }, entry) => paint(`glows[${entry}]`, tiles, { glow }));
    colors.forEach(({ color, tiles }, entry) => paint(`colors[${entry}]`, tiles, { color }));
  });
  return map;
}

function runsByValue<Value>(grid: TileGrid<Value>): [Value, Runs][] {
  return [...groupBy(grid.runs(), ({ value }) => String(value)).values()].map((runs) => [
    runs[0].value,
    runs.map(({ x, y, length }) => [x, y, length]),
  ]);
}

/** The map as JSON text. Defaults are written out, so that the file keeps its look whatever they become. */
export function saveLightMap(map: LightMap): string {
  checkLightMap(map);
  const document: LightMapDocument = {
    format: LIGHT_MAP_FORMAT,
    version: LIGHT_MAP_VERSION,
    tileSize: map.tileSize,
    bucketSize: map.lights.bucketSize,
    regionBlend: map.regionBlend,
    regions: [...map.regions.values()],
    layers: map.layers.map((name) => {
      const { solid, regions, changes, filters, glows, colors } = map.tilesOf(name);
      return {
        name,
        solid: runsByValue(solid)[0]?.[1] ?? [],
        regions: runsByValue(regions).map(([region, tiles]) => ({ region, tiles })),
        changes: runsByValue(changes).map(([to, tiles]) => ({ to, tiles })),
        filters: runsByValue(filters).map(([filter, tiles]) => ({ filter, tiles })),
        glows: runsByValue(glows).map(([glow, tiles]) => ({ glow, tiles })),
        colors: runsByValue(colors).map(([color, tiles]) => ({ color, tiles })),
      };
    }),
    lights: Array.from(map.lights.entries(), ([, light]) => light),
    occluders: Array.from(map.occluders.entries(), ([, occluder]) => occluder),
  };
  // A line for each light, occluder, region and layer suits version control.
  const field = (value: unknown): string =>
    Array.isArray(value) && value.length > 0
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(',\n')}\n  ]`
      : JSON.stringify(value);
  return `{\n${Object.entries(document)
    .map(([key, value]) => `  "${key}": ${field(value)}`)
    .join(',\n')}\n}\n`;
}
