import { raycast, VoxelWorld, type Vec3 } from 'fulgur';
import { expect, onTestFinished, test } from 'vitest';
import { group as walkGroup } from '../../wgsl/grid/walk.wgsl';
import { boxEnd } from '../../src/core/box.js';
import { FACE_NORMALS } from '../../src/core/faces.js';
import { randomStream } from '../../src/core/hash.js';
import { length, scale, subtract } from '../../src/core/vector.js';
import { Bindings } from '../../src/gpu/bindings.js';
import { computePipeline } from '../../src/gpu/pipelines.js';
import { readBuffer } from '../../src/gpu/read-back.js';
import { Resources } from '../../src/gpu/resources.js';
import { readStruct } from '../../src/gpu/struct.js';
import { castRay, NO_FACE, rayTouches, type RayStop } from '../../src/grid/cpu-walk.js';
import { Grid } from '../../src/grid/grid.js';
import { Occupancy, RAY_BLOCKED } from '../../src/grid/occupancy.js';
import { RayCells } from '../../src/grid/ray-cells.js';
import { device, submit } from '../support/gpu.js';
import shader, { ANSWER, group, PROBE } from './probe.wgsl';

/** The rails come first and pass through the post, so the first box that a ray touches is often not the nearest. */
const FENCE = [
  { min: [0, 0.75, 0.4375], max: [1, 0.9375, 0.5625] },
  { min: [0, 0.375, 0.4375], max: [1, 0.5625, 0.5625] },
  { min: [0.375, 0, 0.375], max: [0.625, 1, 0.625] },
];
const palette = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'red glass', opacity: 0, filter: [0, 6, 4] },
  { name: 'stairs', opacity: 0, closedFaces: ['-y' as const, '+x' as const] },
  { name: 'panel', opacity: 0, closedFaces: ['-z' as const] },
  { name: 'fence', opacity: 0, shape: FENCE },
  { name: 'door', opacity: 0, shape: [{ min: [0, 0, 0], max: [0.1875, 1, 1] }] },
  // Its sides lie on odd steps, where rays start and end.
  {
    name: 'dim knob',
    opacity: 3,
    alpha: 1,
    shape: [{ min: [33 / 256, 1 / 256, 65 / 256], max: [129 / 256, 255 / 256, 191 / 256] }],
  },
];
const bounds = { origin: [-12, -12, -12], size: [24, 24, 24] };
const pipeline = await computePipeline(device, { module: device.createShaderModule(shader), entryPoint: 'probe' }, [
  walkGroup,
  group,
]);

/** Two points, in 256ths of a cell from the world's origin. */
type Ray = readonly [Vec3, Vec3];
type Hit = RayStop & { lost: number };

async function castOnBoth(
  world: VoxelWorld,
  rays: readonly Ray[],
): Promise<{ gpu: Hit[]; cpu: Hit[]; touches: number[] }> {
  const resources = new Resources(device, 'test');
  onTestFinished(() => resources.destroy());
  const cells = new Grid(resources, { world, bounds }).layer(RayCells);
  await cells.widen(1);
  cells.follow(bounds.origin);
  const probes = resources.storage('probes', rays.length * PROBE.size);
  const answers = resources.buffer(
    'answers',
    rays.length * ANSWER.size,
    GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
  );
  device.queue.writeBuffer(probes, 0, PROBE.packAll(rays.map(([start, end]) => ({ start, end }))));
  submit((encoder) => {
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    cells.bind(pass);
    new Bindings(device, group, 'compute').set(pass, { probes, answers });
    pass.dispatchWorkgroups(rays.length);
    pass.end();
  });
  const bytes = new DataView(await readBuffer(device, answers));
  const read = rays.map((_, index) => readStruct(ANSWER, bytes, index * ANSWER.size));
  const occupancy = new Occupancy(world, bounds.size, 1);
  occupancy.follow(bounds.origin);
  return {
    gpu: read.map(({ cell, face, lost }) => ({ cell: Array.from(cell), face, lost })),
    cpu: rays.map(([start, end]) => {
      const stop = { cell: [NaN, NaN, NaN], face: NaN };
      const lost = castRay({ world, occupancy, origin: [0, 0, 0] }, start, end, 0, stop);
      return { ...stop, lost };
    }),
    touches: read.map(({ touchesBlock }) => touchesBlock),
  };
}

/** Half of them pass exactly through a corner or an edge of the grid. */
function randomRays(count: number): Ray[] {
  const random = randomStream(5);
  const odd = (reach: number): number => 2 * Math.floor((random() - 0.5) * reach) + 1;
  return Array.from({ length: count }, (_, index): Ray => {
    if (index % 2)
      return [
        [odd(2046), odd(2046), odd(2046)],
        [odd(2046), odd(2046), odd(2046)],
      ];
    const [through, step] = [[0, 1, 2].map(() => 128 * (odd(6) + 1)), [odd(300), odd(300), odd(300)]];
    const [start, end] = [
      through.map((value, axis) => value - step[axis]),
      through.map((value, axis) => value + 3 * step[axis]),
    ];
    const loose = odd(2046);
    return index % 4
      ? [start, end]
      : [start.with(index % 3, loose), end.with(index % 3, index % 8 ? loose : odd(2046))];
  });
}

test('the GPU agrees with the twin on every ray, ties at edges and corners included', async () => {
  const [world, random] = [new VoxelWorld({ palette }), randomStream(1)];
  world.setBlocks(
    bounds,
    new Uint16Array(24 ** 3).map(() => (random() < 0.16 ? 1 + Math.floor(4 * random()) : 0)),
  );
  const { gpu, cpu } = await castOnBoth(world, randomRays(30_000));
  expect(gpu).toEqual(cpu);
  for (const kind of [0, RAY_BLOCKED, 0x030500, 0x060a00])
    expect(cpu.filter(({ lost }) => lost === kind).length).toBeGreaterThan(100);
});

test.each([
  ['stone', 0.1],
  ['fence', 0.5],
  ['door', 0.3],
])('the cell and the face of a hit on %s are those that picking finds', async (name, share) => {
  const [world, random] = [new VoxelWorld({ palette }), randomStream(2)];
  world.setBlocks(
    bounds,
    new Uint16Array(24 ** 3).map(() => (random() < share ? world.idOf(name) : 0)),
  );
  // Without those through an edge, where either face is right.
  const rays = randomRays(2000).filter(
    ([start], index) => index % 2 && world.getBlock(start.map((value) => value >> 8)) !== world.idOf('stone'),
  );
  const { gpu } = await castOnBoth(world, rays);
  const picked = rays.map(([start, end]) => {
    const direction = subtract(end, start);
    const hit = raycast(world, { origin: scale(start, 1 / 256), direction }, { maxDistance: length(direction) / 256 });
    return hit ? [hit.cell, hit.normal] : [end.map((value) => value >> 8), undefined];
  });
  expect(JSON.stringify(gpu.map(({ cell, face }) => [cell, FACE_NORMALS[face]]))).toBe(JSON.stringify(picked));
  expect(new Set(gpu.map(({ face }) => face)).size).toBe(NO_FACE + 1);
});

test('among shapes too, the GPU agrees with the twin on every ray', async () => {
  const [world, random] = [new VoxelWorld({ palette }), randomStream(3)];
  world.setBlocks(
    bounds,
    new Uint16Array(24 ** 3).map(() => (random() < 0.3 ? 1 + Math.floor(7 * random()) : 0)),
  );
  const { gpu, cpu } = await castOnBoth(world, randomRays(20_000));
  expect(gpu).toEqual(cpu);
  const stoppers = cpu.filter(({ lost }) => lost === RAY_BLOCKED).map(({ cell }) => world.getBlock(cell));
  for (const name of ['fence', 'door', 'dim knob'])
    expect(stoppers.filter((id) => id === world.idOf(name)).length).toBeGreaterThan(300);
  // Past the knob, through its cell.
  expect(cpu.filter(({ lost }) => lost === 0x020202).length).toBeGreaterThan(100);
});

test('only shapes that hide what is behind them stop a ray', async () => {
  const post = { opacity: 0, shape: [FENCE[2]] };
  const kinds = [
    {},
    { material: 'glass' as const },
    { crossed: true },
    { emission: 9 },
    { closedFaces: ['-y' as const] },
  ];
  const world = new VoxelWorld({ palette });
  kinds.forEach((kind, y) => world.setBlock([0, y, 0], world.addBlockType({ name: `post ${y}`, ...post, ...kind })));
  const { gpu, cpu } = await castOnBoth(
    world,
    kinds.map((_, y): Ray => [
      [-301, 256 * y + 129, 129],
      [601, 256 * y + 129, 129],
    ]),
  );
  expect(gpu.map(({ lost }) => lost)).toEqual([RAY_BLOCKED, 0, 0, 0, 0]);
  expect(cpu).toEqual(gpu);
});

test('no ray slips between the halves of a door', async () => {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [0, -1, 0], size: [1, 2, 1] }, world.idOf('door'));
  const rays = [-3, -1, 1, 3].flatMap((from) =>
    [-3, -1, 1, 3].map((to): Ray => [
      [-501, from, 129],
      [549, to, 129],
    ]),
  );
  const { gpu } = await castOnBoth(world, rays);
  expect(gpu.map(({ lost, face }) => [lost, face])).toEqual(rays.map(() => [RAY_BLOCKED, 0]));
});

test('a closed face stops a ray from either side, and a ray from inside a block has no face', async () => {
  const world = new VoxelWorld({ palette });
  world.setBlock([0, 0, 0], world.idOf('panel'));
  world.setBlock([3, 0, 0], world.idOf('stone'));
  const [before, behind, inStone] = [
    [129, 129, -301],
    [129, 129, 601],
    [901, 129, 129],
  ];
  const { gpu } = await castOnBoth(world, [
    [before, behind],
    [behind, before],
    [inStone, behind],
  ]);
  const atPanel = { cell: [0, 0, 0], face: 4, lost: RAY_BLOCKED };
  expect(gpu).toEqual([atPanel, atPanel, { cell: [3, 0, 0], face: NO_FACE, lost: RAY_BLOCKED }]);
});

test('a ray is stopped only by a block that it touches, and by any that it enters', async () => {
  const world = new VoxelWorld({ palette });
  const block = { origin: [-1, -1, -1], size: [3, 2, 2] };
  world.fill(block, 1);
  const rays = randomRays(20_000);
  const { cpu, touches: onGpu } = await castOnBoth(world, rays);
  const touches = (inset: number): boolean[] =>
    rays.map(([start, end]) =>
      rayTouches(
        start.map((value) => 1024 * value),
        end.map((value) => 1024 * value),
        block.origin.map((value) => 262144 * value + inset),
        boxEnd(block).map((value) => 262144 * value - inset),
      ),
    );
  const [touching, entering] = [touches(0), touches(1)];
  expect(cpu.findIndex(({ lost }, index) => (lost === RAY_BLOCKED ? !touching[index] : entering[index]))).toBe(-1);
  expect(touching.findIndex((touched, index) => Number(touched) !== onGpu[index])).toBe(-1);
});

test.each([0, 1, 2])(
  'a ray through the edge between two blocks is shadowed, in all four turns about axis %i',
  async (axis) => {
    const place = (u: number, v: number, along: number): Vec3 =>
      [along, along, along].with((axis + 1) % 3, u).with((axis + 2) % 3, v);
    for (const [u, v] of [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
    ]) {
      const world = new VoxelWorld({ palette });
      for (const side of [-1, 1]) world.setBlock(place((side * u - 1) / 2, (-side * v - 1) / 2, 0), 1);
      const rays = [
        [385, 385],
        [129, 643],
        [1, 1],
      ].map(([a, b]): Ray => [place(-a * u, -b * v, 129), place(a * u, b * v, 129)]);
      const { gpu, cpu } = await castOnBoth(world, rays);
      for (const { lost } of [...gpu, ...cpu]) expect(lost).toBe(RAY_BLOCKED);
    }
  },
);
