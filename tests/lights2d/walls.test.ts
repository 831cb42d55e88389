import fc from 'fast-check';
import { LightMap, Lights2D, loadLightMap, saveLightMap, type Light2DInput } from 'fulgur';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { device, encode } from '../support/gpu.js';

const lights = await Lights2D.create(device, { maxSize: [256, 256] });
/** Eight tiles each way, from the map's origin. */
const view = { centre: [128, 128], size: [256, 256] };

function walled(isSolid: (x: number, y: number) => boolean): LightMap {
  const map = new LightMap();
  for (let y = -8; y < 16; y++) for (let x = -8; x < 16; x++) map.setTile([x, y], { solid: isSolid(x, y) });
  return map;
}

/** The least and the most light among some pixels, from a lamp that hardly fades with distance. */
async function shine(
  map: LightMap,
  lamp: Light2DInput,
): Promise<(isAmong: (x: number, y: number) => boolean) => number[]> {
  lights.set({ map, view, ambient: '#000', lights: [{ radius: 1e6, ...lamp }] });
  encode(lights);
  const { data } = await lights.read();
  return (isAmong) => {
    const values = data.filter(
      (_, at) => at % 3 === 0 && isAmong(((at / 3) % 256) + 0.5, Math.floor(at / 3 / 256) + 0.5),
    );
    return [Math.min, Math.max].map((pick) => Number(values.reduce((a, b) => pick(a, b)).toFixed(2)));
  };
}

test.each([
  ['1 px outside', 129],
  ['on', 128],
  ['1 px inside', 127],
  ['midway behind', 112],
])("a lamp %s a wall's face shines evenly from that side, and not behind the wall", async (_, y) => {
  const range = await shine(
    walled((_x, row) => row === 3),
    { position: [112, y] },
  );
  expect(range((_x, row) => row > 128)).toEqual([1, 1]);
  expect(range((_x, row) => row < 96)).toEqual([0, 0]);
});

test('a lamp in the corner of a room lights all of it, and one deep in rock nothing', async () => {
  const room = walled((x, y) => x < 2 || y < 2);
  for (const position of [
    [65, 65],
    [60, 60],
    [63, 70],
  ])
    expect((await shine(room, { position, softness: 40 }))((x, y) => x > 64 && y > 64)).toEqual([1, 1]);
  expect((await shine(room, { position: [-100, -100], radius: 150 }))(() => true)).toEqual([0, 0]);
});

test('nothing passes a diagonal wall, wherever the lamp is level with its corners', async () => {
  const map = walled((x, y) => x === y);
  const level = fc.tuple(fc.nat(7), fc.constantFrom(0, 0.5, -0.5, 1, 16)).map(([tile, shift]) => 32 * tile + shift);
  const property = fc.asyncProperty(level, level, fc.constantFrom(1, 6, 20), async (x, y, softness) => {
    fc.pre(Math.floor(x / 32) > Math.floor(y / 32));
    const range = await shine(map, { position: [x, y], softness });
    expect(range((column, row) => column >> 5 < row >> 5)).toEqual([0, 0]);
    expect(range((column, row) => column >> 5 > row >> 5)[1]).toBe(1);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test('thick rock is lit at its face, and dark a little more than a tile in', async () => {
  const range = await shine(
    walled((x) => x >= 3 && x < 6),
    { position: [70, 128] },
  );
  expect(range((x) => x < 96 + 16)).toEqual([1, 1]);
  expect(range((x) => x > 96 + 38)).toEqual([0, 0]);
});

test('the walls of a closed cave in thick rock get nothing from a lamp outside', async () => {
  const range = await shine(
    walled((x, y) => x >= 1 && !(x === 5 && y === 4)),
    { position: [10, 128] },
  );
  expect(range((x) => x > 80)).toEqual([0, 0]);
});

test('a linear colour is used as it is, and saved as it is', async () => {
  const map = new LightMap();
  map.lights.add({ position: [0.5, 0.5], color: [2, 0.123, 0] });
  map.addRegion({ name: 'cave', ambient: [0.01, 0.02, 0.03] });
  const loaded = loadLightMap(saveLightMap(map));
  lights.set({ map: loaded, view, ambient: '#000' });
  encode(lights);
  expect([...(await lights.read()).data.subarray(0, 3)]).toEqual([2, expect.closeTo(0.123, 3), 0]);
  expect(loaded.regions.get('cave')?.ambient).toEqual([0.01, 0.02, 0.03]);
});

test('an unknown texture or weather is refused when the map is set, however far out of view', async () => {
  const map = new LightMap();
  const far = map.lights.add({ position: [1e6, 0], texture: 'lace' });
  await expectRefusal(() => lights.set({ map, view }), /texture is "lace"/);
  map.lights.update(far, { texture: 'rays' });
  map.addRegion({ name: 'moor', weather: 'fog' });
  await expectRefusal(() => lights.set({ map, view }), /region "moor" is "fog"/);
});

test('256 textures of 512 pixels fit, and the last one shows', async () => {
  const [black, green] = [0, 0xff00ff00].map((rgba) => ({
    width: 512,
    height: 512,
    data: new Uint8Array(new Uint32Array(512 * 512).fill(rgba).buffer),
  }));
  const textures = Object.fromEntries(
    Array.from({ length: 256 }, (_, index) => [index, index === 255 ? green : black]),
  );
  const full = await Lights2D.create(device, { textures, maxSize: [16, 16] });
  full.set({
    map: new LightMap(),
    view: { centre: [0, 0], size: [1, 1] },
    ambient: '#000',
    lights: [{ position: [0, 0], texture: '255' }],
  });
  encode(full);
  expect([...(await full.read()).data]).toEqual([0, 1, 0]);
  full.destroy();
});

test.each([
  [{ type: 'map', version: '1.10', tilewidth: 32, layers: [] }, /from Tiled, not a light map/],
  [{ version: 1, tilewidth: 32, tileheight: 32, layers: [] }, /from Tiled, not a light map/],
  [{ name: 'game', version: '1.0.0' }, /is not a light map/],
  [{ version: 3, sources: [], mappings: '' }, /is not a light map/],
])("another program's JSON is no light map: %j", (json, message) =>
  expectRefusal(() => loadLightMap(JSON.stringify(json)), message, 'unsupported-format'),
);
