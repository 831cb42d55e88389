import fc from 'fast-check';
import { floodSamplingWgsl, sceneWgsl, Tracer, tracingWgsl, VoxelWorld, type BlockDefinition, type Vec3 } from 'fulgur';
import { CpuTracer } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { castOnGpu, type ListedHit, type ListedRay } from '../../bench/trace/caster.js';
import { evaluateWgsl } from '../../bench/verify/evaluate.js';
import { constants } from '../../wgsl/grid/trace.wgsl';
import { randomStream } from '../../src/core/hash.js';
import { add, subtract } from '../../src/core/vector.js';
import { Resources } from '../../src/gpu/resources.js';
import { traceWith } from '../../src/grid/cpu-trace.js';
import { Grid } from '../../src/grid/grid.js';
import { TraceLayer } from '../../src/grid/trace-layer.js';
import { expectRefusal } from '../support/errors.js';
import { creationsDuring, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';
import { boxesOf, crossingsOf, type PlacedBox } from './exact-solver.js';
import { box, clumps, CUBE, FENCE, palette, raysAt, RED_GAS, STOPPING, type Scene } from './scenes.js';

const { TRACE_ID, TRACE_SOFT, TRACE_DAPPLED, TRACE_FREE_ENDS, TRACE_FREE_START, TRACE_STOPS_AT_CUTOUTS } = constants;
const AS_MOVING_LIGHTS = TRACE_ID | TRACE_SOFT | TRACE_DAPPLED | TRACE_FREE_ENDS | TRACE_FREE_START;

async function tracerOf(scene: Scene): Promise<Tracer> {
  const tracer = await Tracer.create(device, scene);
  onTestFinished(() => tracer.destroy());
  return tracer;
}

const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
  fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
const anyScene = fc.record({
  origin: fc.oneof(triple(-40, 30), triple(-1e9 + 99, 1e9 - 199)),
  size: fc.oneof(triple(5, 19), triple(29, 75)),
  seed: fc.nat(),
});

/** What is wrong with a hit, if anything. Where a ray only touches a box, it may stop there or go on. */
function faultOf(hit: ListedHit, ray: ListedRay, boxes: readonly PlacedBox[]): string | undefined {
  const crossings = crossingsOf(ray, boxes);
  const firstClean = crossings.find(({ isClean }) => isClean);
  if (!hit.isHit) return firstClean && 'missed a box';
  const isAt = (distance: number): boolean =>
    Math.abs(hit.distance - Math.max(distance, 0)) <= 1e-5 * (1 + hit.distance);
  if (firstClean && hit.distance > firstClean.entry && !isAt(firstClean.entry)) return 'passed a box';
  const met = crossings.filter(({ box: { cell }, entry }) => cell.join() === hit.cell.join() && isAt(entry));
  if (met.length === 0) return 'stopped at nothing';
  if (hit.face === 6) return met.some(({ entry }) => entry <= 0) ? undefined : 'has no face';
  const axis = hit.face >> 1;
  const isFacing = ray.direction[axis] < 0 === Boolean(hit.face & 1);
  return isFacing && met.some(({ entries }) => isAt(entries[axis])) ? undefined : 'has the wrong face';
}

test('each hit is that of an exact solver, at any size, far from the origin, and along edges', async () => {
  let [hitCount, tinted] = [0, 0];
  const property = fc.asyncProperty(anyScene, async ({ seed, ...bounds }) => {
    const scene = clumps(bounds, seed, RED_GAS);
    const [boxes, gas] = [STOPPING, { 'red gas': [CUBE] }].map((kinds) => boxesOf(scene.world, bounds, kinds));
    const rays = raysAt(boxes, bounds, seed, 600);
    const hits = await castOnGpu(device, await tracerOf(scene), rays, TRACE_ID);
    expect(
      hits.flatMap((hit, at) =>
        faultOf(hit, rays[at], boxes) ? [[faultOf(hit, rays[at], boxes), rays[at], hit]] : [],
      ),
    ).toEqual([]);
    hits.forEach(({ isHit, cell, id, distance, transmittance }, at) => {
      hitCount += Number(isHit);
      expect(id).toBe(isHit ? scene.world.getBlock(cell) : 0);
      const passed = crossingsOf({ ...rays[at], farthest: isHit ? distance + 1e-4 : rays[at].farthest }, gas);
      if (at % 2 === 0 || passed.some(({ isClean, entry }) => !isClean || Math.abs(entry - distance) < 2e-4)) return;
      const runs = passed.filter(({ entry }, index) => entry !== passed[index - 1]?.exit).length;
      tinted += Number(runs > 0);
      expect(maxDifference(transmittance, [1, 0.74 ** (2 * runs), 0.74 ** (4 * runs)])).toBeLessThan(0.002);
    });
  });
  await fc.assert(property, { seed: 21, numRuns: 10, endOnFailure: true });
  expect(hitCount).toBeGreaterThan(3000);
  expect(tinted).toBeGreaterThan(200);
});

test.each([
  ['plainly', TRACE_ID],
  ['as moving lights do', AS_MOVING_LIGHTS],
  ['as bounced light does', TRACE_ID | TRACE_STOPS_AT_CUTOUTS],
])('cast %s, leaps find what the twin finds cell by cell, after edits and moves too', async (_, flags) => {
  const property = fc.asyncProperty(anyScene, triple(-40, 40), async ({ seed, ...first }, move) => {
    const { world } = clumps(first, seed, palette.length - 1);
    const tracer = await tracerOf({ world, bounds: first });
    const rays = raysAt(boxesOf(world, first, STOPPING), first, seed, 1500);
    for (const window of [
      first,
      {
        ...first,
        origin: add(
          first.origin,
          move.map((step) => (step % first.size[0]) >> 1),
        ),
      },
    ]) {
      tracer.moveTo(window.origin);
      const hits = await castOnGpu(device, tracer, rays, flags);
      const wanted = rays.map((ray) => traceWith({ world, window }, ray, { flags, radius: ray.radius }));
      const namesOf = (all: readonly ListedHit[]): string[] =>
        all.map(({ isHit, cell, face, id }) => [isHit, cell, face, id].join());
      expect(namesOf(hits)).toEqual(namesOf(wanted));
      const numbersOf = (all: readonly ListedHit[]): number[] =>
        all.flatMap(({ isHit, distance, transmittance }) => (isHit ? distance : transmittance));
      expect(maxDifference(numbersOf(hits), numbersOf(wanted))).toBeLessThan(0.002);
      world.fill({ origin: rays[0].origin, size: [3, 2, 3] }, 0);
      world.setBlock(
        rays[1].origin,
        world.addBlockType({
          name: `knob ${world.palette.length}`,
          opacity: 0,
          shape: [box(0.2, 0.1, 0.3, 0.7, 0.9, 0.8)],
        }),
      );
    }
  });
  await fc.assert(property, { seed: 22, numRuns: 5, endOnFailure: true });
});

const SMALL = { origin: [-4, -4, -4], size: [8, 8, 8] };
const between = (start: Vec3, end: Vec3, radius = 0): ListedRay => ({
  origin: [0, 0, 0],
  start,
  direction: subtract(end, start),
  farthest: 1,
  radius,
});

test('no ray slips through the edge between two blocks, or between the halves of a door', async () => {
  const scene = { world: new VoxelWorld({ palette }), bounds: SMALL };
  const tracer = await tracerOf(scene);
  const expectStopped = async (rays: ListedRay[]): Promise<void> => {
    expect((await castOnGpu(device, tracer, rays, TRACE_ID)).map(({ isHit }) => isHit)).not.toContain(false);
    scene.world.fill(SMALL, 0);
  };
  for (let turn = 0; turn < 12; turn++) {
    const [axis, u, v] = [turn >> 2, turn & 1 ? 1 : -1, turn & 2 ? 1 : -1];
    const place = (a: number, b: number, along: number): Vec3 =>
      [along, along, along].with((axis + 1) % 3, a).with((axis + 2) % 3, b);
    for (const side of [-1, 1]) scene.world.setBlock(place((side * u - 1) / 2, (-side * v - 1) / 2, 0), 1);
    await expectStopped(
      [
        [1.5, 1.5],
        [0.3, 2.7],
        [0.001, 0.001],
      ].map(([a, b]) => between(place(-a * u, -b * v, 0.5), place(a * u, b * v, 0.5))),
    );
  }
  scene.world.fill({ origin: [0, -1, 0], size: [1, 2, 1] }, scene.world.idOf('door'));
  await expectStopped(
    [-0.01, 0, 0.01].flatMap((from) => [-0.01, 0, 0.01].map((to) => between([-2, from, 0.5], [2.1, to, 0.5]))),
  );
});

test('only shapes that hide what is behind them stop a ray, and a pane tints only what crosses it', async () => {
  const world = new VoxelWorld({ palette });
  const kinds: Partial<BlockDefinition>[] = [{}, { material: 'glass' }, { crossed: true }, { emission: 9 }];
  kinds.forEach((kind, y) =>
    world.setBlock([0, y, 0], world.addBlockType({ name: `post ${y}`, opacity: 0, shape: [FENCE[2]], ...kind })),
  );
  const twin = new CpuTracer({ world, bounds: SMALL });
  const across = (y: number, z: number): ReturnType<CpuTracer['trace']> =>
    twin.trace({ origin: [-2, y, 0], start: [0, 0.5, z], direction: [1, 0, 0], farthest: 5 });
  expect(kinds.map((_, y) => across(y, 0.5).isHit)).toEqual([true, false, false, false]);
  expect(across(0, 0.5)).toMatchObject({ cell: [0, 0, 0], face: 0, distance: expect.closeTo(2.375) });
  expect([across(1, 0.5).transmittance[0] < 1, across(1, 0.2).transmittance[0]]).toEqual([true, 1]);
  await expectRefusal(() => twin.trace({ ...between([0, 0, 0], [NaN, 0, 0]), radius: undefined } as never), /radius/);
});

test.each(['stone', 'stairs', 'fence', 'door'])(
  'the shadow of %s has a soft edge with no step, all on its lit side',
  async (name) => {
    const scene = { world: new VoxelWorld({ palette }), bounds: SMALL };
    scene.world.setBlock([0, 0, 0], scene.world.idOf(name));
    const boxes = boxesOf(scene.world, SMALL, STOPPING);
    const rays = Array.from({ length: 3000 }, (_, at) =>
      between([3.5, 0.2, -3.5 + (7 * at) / 3000], [-2.6, 0.3, 0.6], 0.3),
    );
    const hits = await castOnGpu(device, await tracerOf(scene), rays, AS_MOVING_LIGHTS);
    const light = hits.map(({ isHit, transmittance }) => (isHit ? 0 : transmittance[0]));
    expect(light.filter((value, at) => value > 0 && crossingsOf(rays[at], boxes).length > 0)).toEqual([]);
    expect([light[0], light.at(-1)]).toEqual([1, 1]);
    expect(light.filter((value) => value > 0.1 && value < 0.9).length).toBeGreaterThan(100);
    expect(maxDifference(light.slice(1), light.slice(0, -1))).toBeLessThan(0.05);
  },
);

test('a move that is spread over frames, turns back and meets an edit ends with the blocks of its place', async () => {
  const { world } = clumps({ origin: [-20, -20, -20], size: [150, 70, 70] }, 5, RED_GAS);
  const [window, resources] = [
    { world, bounds: { origin: [0, 0, 0], size: [40, 20, 20] } },
    new Resources(device, 'test'),
  ];
  onTestFinished(() => resources.destroy());
  const grid = new Grid(resources, window);
  const [tracer, layer] = [await Tracer.create(device, window, grid), grid.layer(TraceLayer)];
  const frameAt = (origin: Vec3): boolean => {
    let uploads = 0;
    return layer.follow(origin, () => uploads++ < 1);
  };
  encode(tracer);
  const bounds = { ...window.bounds, origin: [61, -9, 14] };
  expect([frameAt([90, 20, 0]), frameAt([90, 20, 0]), frameAt(bounds.origin)]).toEqual([false, false, false]);
  world.fill({ origin: [70, -2, 20], size: [9, 3, 3] }, world.idOf('stone'));
  while (!frameAt(bounds.origin));
  tracer.moveTo(bounds.origin);
  const boxes = boxesOf(world, bounds, STOPPING);
  const rays = raysAt(boxes, bounds, 5, 600);
  const hits = await castOnGpu(device, tracer, rays, TRACE_ID);
  expect(hits.filter((hit, at) => faultOf(hit, rays[at], boxes))).toEqual([]);
});

test('the shadow of the block under a lamp has no step at its corners', async () => {
  const scene = { world: new VoxelWorld({ palette }), bounds: SMALL };
  scene.world.setBlock([0, 0, 0], scene.world.idOf('stone'));
  const rays = Array.from({ length: 3000 }, (_, at) => {
    const angle = (2 * Math.PI * at) / 3000;
    return between([0.5 + 3 * Math.cos(angle), 0, 0.5 + 3 * Math.sin(angle)], [0.5, 1.4, 0.5], 0.19);
  });
  const hits = await castOnGpu(device, await tracerOf(scene), rays, AS_MOVING_LIGHTS);
  const light = hits.map(({ isHit, transmittance }) => (isHit ? 0 : transmittance[0]));
  expect(Math.max(...light) - Math.min(...light)).toBeGreaterThan(0.1);
  expect(maxDifference(light.slice(1), light.slice(0, -1))).toBeLessThan(0.02);
});

test('dapples pass as much on the mean as leaves do without them', async () => {
  const scene = { world: new VoxelWorld({ palette }), bounds: SMALL };
  scene.world.fill({ origin: [-4, 0, -4], size: [8, 2, 8] }, scene.world.idOf('leaves'));
  const random = randomStream(4);
  const rays = Array.from({ length: 4000 }, () =>
    between([6 * random() - 3, -2, 6 * random() - 3], [6 * random() - 3, 3.5, 6 * random() - 3]),
  );
  const tracer = await tracerOf(scene);
  const [even, dappled] = await Promise.all(
    [TRACE_ID, AS_MOVING_LIGHTS].map(async (flags) =>
      (await castOnGpu(device, tracer, rays, flags)).map(({ transmittance }) => transmittance[0]),
    ),
  );
  expect(Math.max(...dappled) - Math.min(...dappled)).toBeGreaterThan(0.8);
  expect(dappled.reduce((sum, value) => sum + value) / dappled.length / even[0]).toBeCloseTo(1, 1);
});

test("a game's shader casts rays beside the other WGSL, and one that is NaN or endless ends", async () => {
  const scene = { world: new VoxelWorld({ palette }), bounds: SMALL };
  scene.world.setBlock([2, 0, 0], 1);
  const tracer = await tracerOf(scene);
  encode(tracer);
  expect(creationsDuring(() => encode(tracer))).toEqual([]);
  const { messages } = await device
    .createShaderModule({ code: sceneWgsl + floodSamplingWgsl + tracingWgsl })
    .getCompilationInfo();
  expect([...messages]).toEqual([]);
  const source = `${tracingWgsl}
    @group(0) @binding(0) var bricks: texture_3d<u32>;
    @group(0) @binding(1) var ids: texture_3d<u32>;
    @group(0) @binding(2) var optics: texture_2d<u32>;
    @group(0) @binding(3) var<uniform> window: TraceWindow;
    fn first(input: vec4f) -> vec4f {
      let hit = trace(bricks, ids, optics, window, TraceRay(vec3i(), vec3f(input.w, 0.5, 0.5), input.xyz, 3e38));
      return vec4f(f32(hit.id), f32(hit.face), hit.distance, hit.transmittance.r);
    }`;
  const views = [tracer.brickTexture, tracer.idTexture, tracer.opticsTexture].map((texture) => texture.createView());
  const inputs = [
    [1, 0, 0, 0.5],
    [NaN, 0, 0, 0.5],
    [1, 0, 0, NaN],
    [0, 0, 0, 0.5],
    [Infinity, NaN, -Infinity, 0.5],
    [1, 0, 0, -1e30],
  ];
  const found = await evaluateWgsl(device, source, 'first(input)', inputs, [...views, tracer.windowBuffer]);
  expect([...found.subarray(0, 4)]).toEqual([1, 0, expect.closeTo(1.5), 1]);
});
