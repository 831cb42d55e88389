import { VoxelWorld, type Vec3 } from 'fulgur';
import { expect, onTestFinished, test } from 'vitest';
import { boxEnd } from '../../src/core/box.js';
import { randomStream } from '../../src/core/hash.js';
import { Resources } from '../../src/gpu/resources.js';
import { Baker, createBakePipeline, WALK_WGSL } from '../../src/shadows/baker.js';
import { castRay, rayTouches } from '../../src/shadows/cpu-walk.js';
import { RAY_BLOCKED } from '../../src/shadows/occupancy.js';
import { checkRayOptions } from '../../src/shadows/options.js';
import { BakePlanner } from '../../src/shadows/planner.js';
import { device, submit } from '../support/gpu.js';
import { evaluateWgsl } from '../../bench/verify/evaluate.js';

const palette = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'red glass', opacity: 0, filter: [0, 6, 4] },
  { name: 'stairs', opacity: 0, closedFaces: ['-y' as const, '+x' as const] },
  { name: 'panel', opacity: 0, closedFaces: ['-z' as const] },
];
const bounds = { origin: [-12, -12, -12], size: [24, 24, 24] };
const pipeline = await createBakePipeline(device);

/** Two points, in 256ths of a cell from the world's origin. */
type Ray = readonly [Vec3, Vec3];

/** Two coordinates of 12 bits each fit an f32 exactly, so a ray fits one input. Rays stay within 8 cells of the origin. */
const pack = ([start, end]: Ray): number[] => start.map((value, axis) => (value + 2048) * 4096 + end[axis] + 2048);
const UNPACK = `fn startOf(input: vec4f) -> vec3i { return (vec3i(input.xyz) >> vec3u(12u)) - 2048; }
  fn endOf(input: vec4f) -> vec3i { return (vec3i(input.xyz) & vec3i(4095)) - 2048; }`;

async function castOnBoth(world: VoxelWorld, rays: readonly Ray[]): Promise<{ gpu: number[]; cpu: number[] }> {
  const settings = checkRayOptions({ world, bounds, texelsPerBlock: 1 });
  const [planner, resources] = [new BakePlanner(settings), new Resources(device, 'test')];
  onTestFinished(() => resources.destroy());
  const baker = new Baker(resources, pipeline, settings, planner);
  planner.setLights([{ position: [0, 0, 0] }]);
  submit((encoder) => baker.encode(encoder, planner.plan()));
  const call = 'vec4f(f32(castRay(startOf(input) - scene.origin * 256, endOf(input) - scene.origin * 256, 0u)))';
  const results = await evaluateWgsl(device, [...WALK_WGSL, UNPACK].join('\n'), call, rays.map(pack), [
    ...baker.walkBindings,
  ]);
  const scene = { world, occupancy: planner.occupancy, origin: [0, 0, 0] };
  return {
    gpu: rays.map((_, index) => results[4 * index]),
    cpu: rays.map(([start, end]) => castRay(scene, start, end, 0)),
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
  expect(gpu.findIndex((lost, index) => lost !== cpu[index])).toBe(-1);
  expect([0, RAY_BLOCKED, 0x030500, 0x060a00].map((lost) => cpu.filter((each) => each === lost).length > 100)).toEqual([
    true,
    true,
    true,
    true,
  ]);
});

test('a ray is stopped only by a block that it touches, and by any that it enters', async () => {
  const world = new VoxelWorld({ palette });
  const block = { origin: [-1, -1, -1], size: [3, 2, 2] };
  world.fill(block, 1);
  const rays = randomRays(20_000);
  const { cpu } = await castOnBoth(world, rays);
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
  expect(cpu.findIndex((lost, index) => (lost === RAY_BLOCKED ? !touching[index] : entering[index]))).toBe(-1);
  const call = 'vec4f(f32(rayTouches(startOf(input), endOf(input), vec3i(-256), vec3i(512, 256, 256))))';
  const source = `${WALK_WGSL.join('\n').replace(/@group\(0\)/g, '@group(1)')}\n${UNPACK}`;
  const onGpu = await evaluateWgsl(device, source, call, rays.map(pack));
  expect(touching.findIndex((touched, index) => Number(touched) !== onGpu[4 * index])).toBe(-1);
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
      expect(await castOnBoth(world, rays)).toEqual({
        gpu: rays.map(() => RAY_BLOCKED),
        cpu: rays.map(() => RAY_BLOCKED),
      });
    }
  },
);
