import fc from 'fast-check';
import { raycast, VoxelWorld, type BlockDefinition } from 'fulgur';
import { expect, test } from 'vitest';
import { boxVolume, forEachCell } from '../../src/core/box.js';
import { expectRefusal } from '../support/errors.js';

const palette = [{ name: 'air' }, { name: 'stone' }, { name: 'dirt' }];
const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
  fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });

test('holds what was written, like a plain map', () => {
  const write = fc.record({
    origin: triple(-40, 20),
    size: triple(0, 36),
    id: fc.nat(2),
    how: fc.constantFrom('fill', 'array', 'cell'),
  });
  const everything = { origin: [-40, -40, -40], size: [96, 96, 96] };
  const property = fc.property(fc.array(write, { maxLength: 6 }), (writes) => {
    const world = new VoxelWorld({ palette });
    const expected = new Uint16Array(96 ** 3);
    const remember = (x: number, y: number, z: number, id: number): number =>
      (expected[x + 40 + 96 * (z + 40 + 96 * (y + 40))] = id);
    for (const { how, id, ...box } of writes) {
      const ids = new Uint16Array(boxVolume(box)).map((_, at) => (how === 'fill' ? id : (at + id) % 3));
      if (how === 'cell') world.setBlock(box.origin, remember(box.origin[0], box.origin[1], box.origin[2], id));
      if (how === 'fill') world.fill(box, id);
      if (how === 'array') world.setBlocks(box, ids);
      let at = 0;
      if (how !== 'cell') forEachCell(box, (x, y, z) => remember(x, y, z, ids[at++]));
    }
    expect(world.getBlocks(everything).findIndex((id, at) => id !== expected[at])).toBe(-1);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('is sparse out to a billion, and frees chunks that are filled with 0', () => {
  const world = new VoxelWorld({ palette });
  world.setBlock([-1e9, 5, 1e9], 1);
  world.setBlock([1e9, -1e9, -1e9], 2);
  expect([world.getBlock([-1e9, 5, 1e9]), world.getBlock([1e9, -1e9, -1e9]), world.getBlock([0, 5, 0])]).toEqual([
    1, 2, 0,
  ]);
  world.fill({ origin: [-1e9, 0, 1e9], size: [1, 9, 1] }, 0);
  expect(world.chunkFloorsAt(-1e9, 1e9)).toEqual([]);
  expect(world.contentBounds()).toEqual({ origin: [1e9, -1e9, -1e9], size: [1, 1, 1] });
});

test('an unread watcher holds one box per chunk of its region', () => {
  const world = new VoxelWorld({ palette });
  const watcher = world.watch({ origin: [0, 0, 0], size: [64, 1, 1] });
  for (let edit = 0; edit < 5000; edit++) world.setBlock([edit % 1000, 0, 0], 1 + (Math.floor(edit / 1000) % 2));
  expect(watcher.take()).toEqual([0, 32].map((x) => ({ origin: [x, 0, 0], size: [32, 1, 1] })));
  expect(watcher.take()).toEqual([]);
});

test('shape, colour and alpha follow from the light', () => {
  const entries: BlockDefinition[] = [
    { name: 'air' },
    { name: 'stone', color: '#fff' },
    { name: 'cave air', opacity: 0 },
    { name: 'slab', opacity: 0, closedFaces: ['-y'] },
    { name: 'red glass', opacity: 0, filter: [0, 6, 6] },
    { name: 'torch', opacity: 0, emission: 14 },
  ];
  const [, stone, caveAir, slab, glass, torch] = new VoxelWorld({ palette: entries }).palette;
  expect(stone).toMatchObject({ opacity: 15, color: [1, 1, 1], alpha: 1, stopsRain: true });
  expect(caveAir).toMatchObject({ shape: [], stopsRain: false });
  expect(slab).toMatchObject({ shape: [{ min: [0, 0, 0], max: [1, 0.5, 1] }], alpha: 1 });
  expect([glass.alpha < 1, glass.color[0] > 4 * glass.color[1], glass.stopsRain]).toEqual([true, true, true]);
  expect(torch).toMatchObject({ emission: [14, 14, 14], stopsRain: false });
});

test.each<[Partial<BlockDefinition>, RegExp]>([
  [{ opacity: 16 }, /palette\[3\].opacity is 16, but must be an integer from 0 to 15/],
  [{ emission: [1, 2, 16] }, /emission is \[1, 2, 16\]/],
  [{ emission: 1.5 }, /emission is 1.5/],
  [{ filter: [1, 2] }, /filter/],
  [{ closedFaces: ['up' as never] }, /closedFaces\[0\] is "up"/],
  [{ color: 'red' }, /hex colour/],
  [{ alpha: NaN }, /alpha is NaN/],
  [{ shape: [{ min: [0, 0.5, 0], max: [1, 0.5, 1] }] }, /shape\[0\].max/],
  [{ textures: { all: { width: 2, height: 2, data: new Uint8Array(3) } } }, /data.length is 3/],
  [{ name: undefined }, /name/],
])('refuses the entry %j', async (fields, message) => {
  const world = new VoxelWorld({ palette });
  await expectRefusal(() => world.addBlockType({ name: 'bad', ...fields }), message);
  expect(world.palette).toHaveLength(3);
});

test('bad writes are refused and change nothing', async () => {
  const world = new VoxelWorld({ palette });
  const box = { origin: [0, 0, 0], size: [40, 1, 1] };
  await expectRefusal(() => new VoxelWorld({ palette: [{ name: 'stone', opacity: 15 }] }), /clear, dark and shapeless/);
  await expectRefusal(() => new VoxelWorld({ palette: [] }), /palette.length/);
  await expectRefusal(() => world.setBlocks(box, new Uint16Array(39).fill(1)), /ids.length is 39, but must be 40/);
  await expectRefusal(
    () => world.setBlocks(box, new Uint16Array(40).fill(1).fill(3, 39)),
    /ids\[39\] is 3.*from 0 to 2/,
  );
  await expectRefusal(() => world.setBlocks(box, Array<number>(40).fill(1) as never), /Uint16Array/);
  await expectRefusal(() => world.setBlock([0, NaN, 0], 1), /cell is \[0, NaN, 0\]/);
  await expectRefusal(() => world.setBlock([0.5, 0, 0], 1), /three integers/);
  await expectRefusal(() => world.setBlock([0, 0, 0], -1), /id is -1/);
  await expectRefusal(() => world.fill({ origin: [0, 0, 0], size: [1e6, 1e6, 1] }, 1), /chunks/, 'limit-exceeded');
  expect(world.contentBounds()).toBeUndefined();
});

test('a ray finds the first block and the face that it enters by', () => {
  const world = new VoxelWorld({ palette });
  world.setBlock([-5, 0, 0], 2);
  const origin = [0.5, 0.5, 0.5];
  expect(raycast(world, { origin, direction: [-3, 0, 0] })).toEqual({
    cell: [-5, 0, 0],
    id: 2,
    normal: [1, 0, 0],
    point: [-4, 0.5, 0.5],
  });
  expect(raycast(world, { origin, direction: [-1, 0, 0] }, 4)).toBeUndefined();
});

test('whole chunks load the same from any array, and a stray id is found wherever it is', async () => {
  const box = { origin: [-32, 0, 32], size: [64, 32, 32] };
  const property = fc.asyncProperty(
    fc.nat(1),
    fc.nat(2),
    fc.nat(65535),
    fc.integer({ min: 3, max: 65535 }),
    async (offset, base, at, stray) => {
      const world = new VoxelWorld({ palette });
      const ids = new Uint16Array(65537).fill(base).subarray(offset, offset + 65536);
      ids[at] = stray;
      await expectRefusal(() => world.setBlocks(box, ids), new RegExp(`ids\\[${at}\\]`));
      ids[at] = (base + 1) % 3;
      world.setBlocks(box, ids);
      expect(Buffer.from(world.getBlocks(box).buffer).equals(Buffer.from(ids.slice().buffer))).toBe(true);
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 60 });
});

test('a misspelt field of a block is refused', () =>
  expectRefusal(() => new VoxelWorld({ palette: [{ name: 'air', opacty: 0 } as BlockDefinition] }), /opacty/));

test('a lamp that walks 100,000 cells leaves no chunk behind', () => {
  const world = new VoxelWorld({ palette });
  for (let x = 0; x < 100_000; x += 7) {
    world.setBlock([x + 7, x % 32, 0], 2);
    world.setBlock([x, (x + 25) % 32, 0], 0);
  }
  const kept = Array.from({ length: 3200 }, (_, chunk) => world.chunkAt(32 * chunk, 0, 0)).filter(
    (chunk) => chunk !== 0,
  );
  expect(kept).toHaveLength(1);
});
