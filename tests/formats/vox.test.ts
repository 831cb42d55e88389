import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { FulgurError, type VoxelWorld } from 'fulgur';
import { readWorld } from 'fulgur/formats';
import { describe, expect, test } from 'vitest';
import { forEachCell } from '../../src/core/box.js';
import { DATA_FOLDER, hasData, readData } from '../support/data.js';
import { expectRefusal } from '../support/errors.js';
import { readWithWarnings } from './reading.js';
import { chunk, group, layer, material, model, oldMaterial, shape, transform, voxFile } from './vox-writer.js';

/** Each block's id by its cell. */
function blocksOf(world: VoxelWorld): Record<string, number> {
  const blocks: Record<string, number> = {};
  for (const box of world.contentBoxes()) {
    const ids = world.getBlocks(box).values();
    forEachCell(box, (...cell) => {
      const id = ids.next().value!;
      if (id !== 0) blocks[cell.join()] = id;
    });
  }
  return blocks;
}

const read = async (...chunks: Buffer[]): Promise<Record<string, number>> =>
  blocksOf((await readWithWarnings(voxFile(...chunks))).world);
const dot = (color: number): Buffer => model([1, 1, 1], [[0, 0, 0, color]]);
/** A corner, and one step along the file's x, y and z. */
const TRIPOD = model(
  [2, 2, 2],
  [
    [0, 0, 0, 1],
    [1, 0, 0, 2],
    [0, 1, 0, 3],
    [0, 0, 1, 4],
  ],
);

test('z-up becomes y-up without mirroring', async () => {
  expect(await read(TRIPOD)).toEqual({ '0,0,1': 1, '1,0,1': 2, '0,0,0': 3, '0,1,1': 4 });
});

test('a model turns about its centre, inside its parents', async () => {
  // 17 is a quarter turn about z: x becomes y.
  const graph = [
    transform(0, 1, [{ _t: '10 0 0', _r: '17' }]),
    group(1, [2]),
    transform(2, 3, [{ _t: '5 0 7' }]),
    shape(3, [0, 0]),
  ];
  expect(await read(TRIPOD, ...graph)).toEqual({ '10,6,-5': 1, '10,6,-6': 2, '9,6,-5': 3, '10,7,-5': 4 });
});

test('instances share a model, and hidden nodes and layers are left out', async () => {
  const placed = (id: number, own = {}, onLayer = 0): Buffer => transform(id, 9, [{ _t: `${id} 0 0` }], own, onLayer);
  const graph = [
    transform(0, 1),
    group(1, [2, 3, 4, 5]),
    placed(2),
    placed(3),
    placed(4, { _hidden: '1' }),
    placed(5, {}, 1),
    shape(9, [0, 0]),
  ];
  expect(await read(dot(7), ...graph, layer(0, {}), layer(1, { _hidden: '1' }))).toEqual({ '2,0,-1': 7, '3,0,-1': 7 });
});

test('an animation gives its first frame', async () => {
  const frames = [
    { _f: '4', _t: '9 9 9' },
    { _f: '0', _t: '1 0 0' },
  ];
  expect(await read(dot(5), dot(6), transform(0, 1, frames), shape(1, [0, 3], [1, 0]))).toEqual({ '1,0,-1': 6 });
  expect(await read(chunk('PACK', Buffer.from([2, 0, 0, 0])), dot(5), dot(6))).toEqual({ '0,0,0': 5 });
});

test('says so where models are left out for want of a scene, or all are hidden', async () => {
  const warningsOf = async (...chunks: Buffer[]): Promise<string[]> =>
    (await readWithWarnings(voxFile(...chunks))).warnings;
  expect(await warningsOf(dot(1))).toEqual([]);
  expect(await warningsOf(dot(1), dot(2))).toEqual([expect.stringMatching(/2 models.*Only the first/)]);
  expect(await warningsOf(dot(1), transform(0, 1, [{}], { _hidden: '1' }), shape(1, [0, 0]))).toEqual([
    expect.stringMatching(/hidden/),
  ]);
});

test('refuses options that are unknown or mistyped', async () => {
  const file = voxFile(dot(1));
  await expectRefusal(() => readWorld(file, { onwarning: () => {} } as never), /options.onwarning: There is no/);
  await expectRefusal(() => readWorld(file, { onWarning: true } as never), /options.onWarning is true/);
  await expectRefusal(() => readWorld(file, null as never), /options is null/);
});

test('colours come from the file, or from the default palette', async () => {
  const { palette } = await readWorld(voxFile(dot(1)));
  expect([1, 6, 36, 211].map((id) => palette[id].color)).toEqual([
    [1, 1, 1],
    [1, 1, 0],
    [1, 0, 0],
    [0, 0, 1],
  ]);
  expect([216, 226, 236, 255].map((id) => palette[id].color.map(Math.sign))).toEqual([
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
    [1, 1, 1],
  ]);
  const colors = Buffer.alloc(1024).fill(255, 5, 6);
  expect((await readWorld(voxFile(dot(2), chunk('RGBA', colors)))).palette[2].color).toEqual([0, 1, 0]);
});

test('emissive materials become lamps, and glass a filter', async () => {
  const materials = [
    material(36, { _type: '_emit', _emit: '1', _flux: '2' }),
    material(211, { _type: '_glass', _alpha: '0.6' }),
  ];
  const { palette } = await readWorld(voxFile(dot(1), ...materials));
  expect(palette[36]).toMatchObject({ opacity: 15, emission: [13, 7, 7] });
  expect(palette[211]).toMatchObject({ opacity: 0, filter: [5, 5, 1], alpha: 0.4 });
});

test.each([
  [{ _type: '_metal', _metal: '0.7', _rough: '0.3', _alpha: '0.5' }, 'opaque', 0.7, 0.3],
  [{ _type: '_metal', _weight: '0.5' }, 'opaque', 0.5, 0.1],
  [{ _type: '_metal', _metal: '0', _weight: '1', _rough: '0' }, 'opaque', 0, 0],
  [{ _type: '_metal', _metal: '7', _rough: 'very' }, 'opaque', 1, 0],
  [{ _type: '_blend', _metal: '0.4', _rough: '0.6' }, 'opaque', 0.4, 0.6],
  [{ _type: '_blend', _metal: '0.4', _rough: '0.6', _alpha: '0.5' }, 'glass', 0.4, 0.6],
  [{ _type: '_glass', _metal: '1', _weight: '0.8', _rough: '0.2' }, 'glass', 0, 0.2],
  [{ _type: '_diffuse', _metal: '1', _weight: '1', _rough: '0.1' }, 'opaque', 0, 1],
  [{ _type: '_media', _rough: '0.1', _d: '0.05' }, 'glass', 0, 1],
])('%j is %s, with metal %d and roughness %d', async (own, kind, metal, roughness) => {
  const { palette } = await readWorld(voxFile(dot(1), material(1, own)));
  expect(palette[1]).toMatchObject({ material: kind, metal, roughness });
});

test.each([
  [{ _type: '_glass', _ior: '0.5' }, 1.5],
  [{ _type: '_glass', _ior: '0.3', _ri: '1.33' }, 1.33],
  [{ _type: '_blend', _alpha: '0.5', _ri: '2.4' }, 2.4],
  [{ _type: '_glass' }, 1],
  [{ _type: '_glass', _ior: '9' }, 3],
  [{ _type: '_glass', _ior: '-1', _ri: 'high' }, 1],
  [{ _type: '_diffuse', _ior: '0.3', _ri: '1.3' }, 1],
  [{ _type: '_media', _ior: '0.3' }, 1],
])('%j has an index of refraction of %d', async (own, ior) => {
  const { palette } = await readWorld(voxFile(dot(1), material(1, own)));
  expect(palette[1].ior).toBe(ior);
});

test("an old material's index of refraction is its fourth value", async () => {
  const { palette } = await readWorld(voxFile(dot(1), oldMaterial(1, 2, 0b1110, 1, 0.25, 0.75, 0.5)));
  expect(palette[1]).toMatchObject({ material: 'glass', roughness: 0.25, ior: 1.5 });
});

test('an old material has its roughness after the values of lower bits', async () => {
  const materials = [
    oldMaterial(1, 1, 0b111, 0.5, 0, 0.75, 1),
    oldMaterial(2, 1, 0b10, 1, 0.25),
    oldMaterial(3, 1, 0b100, 1, 1),
  ];
  const { palette } = await readWorld(voxFile(dot(1), ...materials));
  expect(palette.slice(1, 4).map(({ metal, roughness }) => [metal, roughness])).toEqual([
    [0.5, 0.75],
    [1, 0.25],
    [1, 0.1],
  ]);
});

test('takes an ArrayBuffer, or a view into a larger one', async () => {
  const padded = Uint8Array.from([9, ...voxFile(dot(3)), 9]);
  expect(blocksOf(await readWorld(padded.subarray(1)))).toEqual(blocksOf(await readWorld(padded.slice(1).buffer)));
});

test('refuses foreign, truncated and cyclic files by name', async () => {
  await expectRefusal(() => readWorld('house.vox' as never), /bytes is "house.vox"/);
  await expectRefusal(() => readWorld(new Uint8Array()), /empty/, 'unsupported-format');
  await expectRefusal(() => readWorld(Buffer.from('\x89PNG and so on')), /not a MagicaVoxel/, 'unsupported-format');
  await expectRefusal(() => read(chunk('TDCZ')), /Teardown/, 'unsupported-format');
  await expectRefusal(() => read(dot(1), transform(0, 1), group(1, [0])), /cycle through node 0/, 'corrupt-file');
  await expectRefusal(() => read(dot(1), transform(0, 1), shape(1, [4, 0])), /model 4/, 'corrupt-file');
  await expectRefusal(
    () => read(dot(1), transform(0, 1, [{ _r: '0' }]), shape(1, [0, 0])),
    /not a rotation/,
    'corrupt-file',
  );
  const whole = voxFile(TRIPOD);
  for (let length = 4; length < whole.length; length++)
    await expectRefusal(() => readWorld(whole.subarray(0, length)), /truncated/, 'corrupt-file');
});

test('refuses scenes that nest or multiply past the limits', async () => {
  const chain = (length: number, width: number): Buffer[] => [
    ...Array.from({ length }, (_, id) => group(id, Array<number>(width).fill(id + 1))),
    shape(length, [0, 0]),
  ];
  await expectRefusal(() => read(dot(1), ...chain(5000, 1)), /deep/, 'limit-exceeded');
  await expectRefusal(() => read(dot(1), ...chain(40, 2)), /once instanced/, 'limit-exceeded');
  const far = Array.from({ length: 40 }, (_, at) => transform(at + 2, 1, [{ _t: `${300 * at} 0 0` }]));
  const corners = model(
    [256, 256, 256],
    [
      [0, 0, 0, 1],
      [255, 255, 255, 1],
    ],
  );
  await expectRefusal(
    () =>
      read(
        corners,
        group(
          0,
          far.map((_, at) => at + 2),
        ),
        shape(1, [0, 0]),
        ...far,
      ),
    /chunks/,
    'limit-exceeded',
  );
});

test('a damaged file loads or is refused, and nothing else', async () => {
  const original = voxFile(
    TRIPOD,
    transform(0, 1, [{ _t: '1 2 3', _r: '17' }]),
    group(1, [2]),
    shape(2, [0, 0]),
    material(1, { _type: '_emit', _emit: '0.5', _flux: '1' }),
  );
  const damage = fc.array(fc.tuple(fc.nat(original.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(damage, async (changes) => {
    const bytes = Uint8Array.from(original);
    for (const [at, value] of changes) bytes[at] = value;
    expect(
      await readWorld(bytes).then(
        () => true,
        (error: unknown) => error instanceof FulgurError,
      ),
    ).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

describe.skipIf(!hasData)('real files', () => {
  test.each([
    ['mmmm__scene_house5.vox', 141185],
    ['dot_vox__metal-material.vox', 20],
    ['vengi__gox-shape-3-layers.vox', 1208],
  ])('%s has %i voxels', async (name, count) => {
    expect(Object.keys(blocksOf(await readWorld(readData(`vox/${name}`))))).toHaveLength(count);
  });

  test('the 72 instances of 8ontop overlap into the same 71×14 strip in each of nine turns', async () => {
    expect(Object.keys(blocksOf(await readWorld(readData('vox/vengi__8ontop.vox'))))).toHaveLength(71 * 14 * 9);
  });

  test.each([
    ['dot_vox__metal-material.vox', 85, 0.526316, 0.252632],
    ['bevy_vox_scene__study.vox', 195, 0.63, 0.15],
    ['bevy_vox_scene__study.vox', 177, 0, 0.41],
    ['bevy_vox_scene__cloud.vox', 236, 0, 1],
  ])('in %s, colour %i has metal %d and roughness %d', async (name, id, metal, roughness) => {
    expect((await readWorld(readData(`vox/${name}`))).palette[id]).toMatchObject({ metal, roughness });
  });

  test('all load, except the Teardown one', async () => {
    const names = readdirSync(`${DATA_FOLDER}/vox`).filter((name) => !name.includes('teardown'));
    for (const name of names) expect((await readWorld(readData(`vox/${name}`))).contentBounds()).toBeDefined();
    await expectRefusal(() => readWorld(readData('vox/vengi__teardown.vox')), /Teardown/, 'unsupported-format');
  });
});
