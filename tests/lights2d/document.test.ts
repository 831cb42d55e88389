import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { FulgurError, LightMap, loadLightMap, saveLightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';

/** Never edit these files: every later release must open them whole. */
const VERSION_2 = readFileSync(new URL('fixtures/version-2.json', import.meta.url), 'utf8');
const VERSION_1 = readFileSync(new URL('fixtures/version-1.json', import.meta.url), 'utf8');
const changed = (fields: object): string => JSON.stringify({ ...JSON.parse(VERSION_1), ...fields });

test('the version-1 fixture opens whole, and saves as version 2 with all that it held', () => {
  const map = loadLightMap(VERSION_1);
  expect([map.layers, map.tileSize, map.lights.size, [...map.regions.keys()]]).toEqual([
    ['ground', 'bridge'],
    16,
    2,
    ['Höhle <b>1</b>', 'Glade', '__proto__'],
  ]);
  expect(map.lights.get(1)).toMatchObject({ position: [40, 24.5], texture: 'rays', layer: 'bridge', onAtDusk: true });
  expect([map.getTile([-20, -1]).solid, map.getTile([2, 1]).region, map.getTile([7, 5], 'bridge').changeTo]).toEqual([
    true,
    'Höhle <b>1</b>',
    'ground',
  ]);
  const old = JSON.parse(VERSION_1);
  expect(JSON.parse(saveLightMap(map))).toEqual({
    ...old,
    version: 2,
    layers: old.layers.map((layer: object) => ({ ...layer, filters: [], glows: [], colors: [] })),
    lights: old.lights.map((light: object) => ({ ...light, height: 48 })),
    occluders: [],
  });
});

test('the version-2 fixture opens whole, and saves as it was', () => {
  const map = loadLightMap(VERSION_2);
  expect(map.getTile([3, 5])).toEqual({ solid: true, glow: [4, 1, 0.25], color: '#804020' });
  expect(map.getTile([7, 4], 'bridge').filter).toBe('#f00');
  expect(map.lights.get(1).height).toBe(20);
  expect([map.occluders.get(1).points?.length, map.occluders.get(2).radius]).toEqual([3, 8]);
  expect(saveLightMap(map)).toBe(VERSION_2);
});

test('a byte-order mark, CRLF, bytes and another key order all load the same', () => {
  const reordered = JSON.stringify(JSON.parse(VERSION_1), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  );
  const windows = `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`;
  for (const file of [windows, Buffer.from(windows), new TextEncoder().encode(VERSION_1).buffer, reordered]) {
    expect(saveLightMap(loadLightMap(file))).toBe(saveLightMap(loadLightMap(VERSION_1)));
  }
});

test('everything but the version and a position may be left out', () => {
  const map = loadLightMap('{"version": 1, "lights": [{"position": [-5000, 7000]}]}');
  expect([map.layers, map.lights.bucketSize]).toEqual([['ground'], 1280]);
  expect(map.lights.get(1)).toEqual(loadLightMap(VERSION_1).lights.get(2));
});

test('any map survives saving and loading', () => {
  const tile = fc.record({
    at: fc.array(fc.integer({ min: -18, max: 18 }), { minLength: 2, maxLength: 2 }),
    solid: fc.boolean(),
    region: fc.constantFrom('a', 'b', undefined),
    changeTo: fc.constantFrom('up', undefined),
    filter: fc.constantFrom('#f00', 0x00ff80, undefined),
    glow: fc.option(fc.tuple(fc.nat(1), fc.constant(2), fc.constant(0.5)), { nil: undefined }),
    color: fc.constantFrom('#888', undefined),
  });
  const property = fc.property(
    fc.array(tile, { maxLength: 300, size: 'max' }),
    fc.string({ unit: 'binary', minLength: 1, maxLength: 20 }),
    (tiles, name) => {
      const map = new LightMap({ layers: ['down', 'up'] });
      for (const region of ['a', 'b']) map.addRegion({ name: region });
      for (const { at, ...fields } of tiles) map.setTile([at[0], at[1] % 3], fields);
      map.lights.add({ position: [0.1, 1 / 3], name });
      const loaded = loadLightMap(saveLightMap(map));
      for (const { at } of tiles) expect(loaded.getTile([at[0], at[1] % 3])).toEqual(map.getTile([at[0], at[1] % 3]));
      expect([loaded.lights.get(1), saveLightMap(loaded)]).toEqual([map.lights.get(1), saveLightMap(map)]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  [changed({ version: 3, future: true }), /is version 3.*up to version 2/, 'unsupported-format'],
  ['{"name": "some package"}', /not a light map/, 'unsupported-format'],
  ['null', /not a light map/, 'unsupported-format'],
  [VERSION_1.slice(0, 300), /not UTF-8 JSON/, 'corrupt-file'],
  [changed({ version: '1' }), /^version:/, 'corrupt-file'],
  [
    changed({ lights: [{ position: [0, 0] }, { position: [0, 0], radius: -3 }] }),
    /^lights\[1\].radius: .*-3/,
    'corrupt-file',
  ],
  [changed({ lights: [{ color: '#fff' }] }), /^lights\[0\].position: It is missing/, 'corrupt-file'],
  [
    changed({ lights: [{ position: [0, 0], colour: '#fff' }] }),
    /^lights\[0\].colour: There is no such field/,
    'corrupt-file',
  ],
  [changed({ lights: [{ position: [0, 0], layer: 'attic' }] }), /^lights\[0\]: light.layer is "attic"/, 'corrupt-file'],
  [changed({ version: 2, occluders: [{ centre: [0, 0] }] }), /^occluders\[0\]: Expected either/, 'corrupt-file'],
  [changed({ regions: [] }), /^layers\[0\].regions\[0\]: .*Höhle/, 'corrupt-file'],
  [changed({ layers: [{ name: 'a' }, { name: 'a' }] }), /^layers\[1\]: name is "a"/, 'corrupt-file'],
  [`{"version": 1, "lights": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`, /^lights\[0\]/, 'corrupt-file'],
  [
    changed({ layers: [{ name: 'a', solid: Array.from({ length: 99 }, (_, y) => [0, y, 900_000]) }] }),
    /16777216 tiles/,
    'limit-exceeded',
  ],
  [
    changed({ layers: [{ name: 'a', solid: Array.from({ length: 9 }, (_, y) => [0, 16 * y, 900_000]) }] }),
    /262144 squares/,
    'limit-exceeded',
  ],
] as const)('a bad file is refused by name (%#)', async (file, message, code) => {
  await expectRefusal(() => loadLightMap(file), message, code);
});

test('a damaged file loads or is refused, and nothing else', () => {
  const property = fc.property(
    fc.nat(VERSION_1.length),
    fc.nat(6),
    fc.constantFrom('', '9', '-', 'null', '"', '[]', '{}', '1e999', ','),
    (at, length, insert) => {
      let outcome: unknown = true;
      try {
        loadLightMap(VERSION_1.slice(0, at) + insert + VERSION_1.slice(at + length));
      } catch (error) {
        outcome = error instanceof FulgurError || error;
      }
      expect(outcome).toBe(true);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each(['latin1', 'utf16le'] as const)('a file in %s is refused by its encoding, not garbled', async (encoding) => {
  const text = saveLightMap(new LightMap({ layers: ['Café'] }));
  expect(loadLightMap(Buffer.from(text)).layers).toEqual(['Café']);
  await expectRefusal(() => loadLightMap(Buffer.from(text, encoding)), /UTF-8.*Windows-1252/, 'corrupt-file');
});
