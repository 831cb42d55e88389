import fc from 'fast-check';
import {
  RayLight,
  VoxelWorld,
  type Box,
  type PatchLight,
  type PointLight,
  type RayLightOptions,
  type Vec3,
} from 'fulgur';
import { CpuRayLight } from 'fulgur/cpu';
import { expect, onTestFinished, test } from 'vitest';
import { randomStream } from '../../src/core/hash.js';
import { add } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { countCalls, creationsDuring, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

const palette = [
  { name: 'air' },
  { name: 'stone' },
  { name: 'torch', opacity: 0, emission: [14, 11, 8] },
  { name: 'red glass', opacity: 0, filter: [0, 6, 6] },
  { name: 'slab', opacity: 0, closedFaces: ['-y' as const] },
  { name: 'glowstone', emission: 12 },
  { name: 'post', opacity: 0, shape: [{ min: [0.375, 0, 0.375], max: [0.625, 1, 0.625] }] },
];
const [AIR, STONE, TORCH, RED_GLASS, , GLOWSTONE, POST] = palette.keys();
const bounds = { origin: [-20, -1, -20], size: [40, 12, 40] };

async function bake(options: RayLightOptions, lights: PointLight[] = []): Promise<RayLight> {
  const light = await RayLight.create(device, { atlasSize: 1088, ...options });
  onTestFinished(() => light.destroy());
  light.setLights(lights);
  encode(light);
  return light;
}

function floorWorld(): VoxelWorld {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: bounds.origin, size: [40, 1, 40] }, STONE);
  return world;
}

const nameOf = ({ face, min, max }: PatchLight): string => [face, min, max].join(' ');

/** The largest difference between the texels of equal quads. Any quad without its equal makes it infinite. */
function largestDifference(actual: PatchLight[], expected: PatchLight[]): number {
  const others = new Map(expected.map((patch) => [nameOf(patch), patch.texels]));
  const differences = actual.map((patch) => maxDifference(patch.texels, others.get(nameOf(patch)) ?? []));
  return actual.length === expected.length ? differences.reduce((a, b) => Math.max(a, b), 0) : Infinity;
}

/** The light on the floor's top at a point, filtered as a sampler does. */
function lightOnFloor(patches: PatchLight[], x: number, z: number, texelsPerBlock = 3): Vec3 {
  const { min, width, texels } = patches.find(
    (patch) =>
      patch.face === 3 &&
      patch.min[1] === 0 &&
      x >= patch.min[0] &&
      x <= patch.max[0] &&
      z >= patch.min[2] &&
      z <= patch.max[2],
  )!;
  const [u, v] = [(z - min[2]) * texelsPerBlock + 0.5, (x - min[0]) * texelsPerBlock + 0.5];
  const corners = [0, 1].flatMap((du) =>
    [0, 1].map((dv) => ({
      at: Math.floor(u) + du + width * (Math.floor(v) + dv),
      weight: Math.abs(1 - du - (u % 1)) * Math.abs(1 - dv - (v % 1)),
    })),
  );
  return [0, 1, 2].map((channel) =>
    corners.reduce((sum, { at, weight }) => sum + weight * texels[3 * at + channel], 0),
  );
}

test('after any edits, lights and moves, the texels equal a fresh bake, and the twin within 1/255', async () => {
  const triple = (min: number, max: number): fc.Arbitrary<number[]> =>
    fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 });
  const light = fc.record({
    position: triple(-40, 200).map((point) => point.map((value) => value / 8)),
    range: fc.integer({ min: 2, max: 20 }),
    radius: fc.constantFrom(0, 0, 0.4, 2),
    color: triple(0, 3).map((rgb) => rgb.map((value) => value / 3)),
  });
  const step = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.record({
        at: triple(-3, 22),
        size: fc.oneof(fc.constant([1, 1, 1]), triple(1, 5)),
        id: fc.nat(POST),
      }),
    },
    fc.record({ lights: fc.array(light, { maxLength: 3 }) }),
    fc.record({ move: triple(-9, 9) }),
  );
  const scenario = fc.record({
    origin: fc.oneof(triple(-40, 30), triple(-1e9 + 999, 1e9 - 999)),
    texelsPerBlock: fc.integer({ min: 1, max: 3 }),
    emitterRadius: fc.constantFrom(0, 0.4),
    texelBudget: fc.constantFrom(undefined, 4000),
    seed: fc.nat(),
    frames: fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 4, maxLength: 9 }),
  });
  const property = fc.asyncProperty(scenario, async ({ origin, seed, frames, texelBudget, ...rest }) => {
    const [world, random] = [new VoxelWorld({ palette }), randomStream(seed)];
    const box: Box = { origin, size: [19, 17, 21] };
    world.setBlocks(
      box,
      new Uint16Array(19 * 17 * 21).map((_, at) =>
        at < 399 ? STONE : random() < 0.001 ? TORCH : random() < 0.03 ? [1, 1, 3, 4, POST][at % 5] : AIR,
      ),
    );
    const options = { ...rest, world, bounds: box, softSamples: 3, atlasSize: 816 };
    const [gpu, twin] = [await bake({ ...options, texelBudget }), new CpuRayLight(options)];
    twin.update();
    let lights: PointLight[] = [];
    for (const steps of frames) {
      for (const edit of steps) {
        if ('id' in edit) world.fill({ origin: add(origin, edit.at), size: edit.size }, edit.id);
        if ('lights' in edit)
          lights = [
            ...lights.slice(-1),
            ...edit.lights.map((each) => ({ ...each, position: add(origin, each.position) })),
          ];
        if ('move' in edit) options.bounds = { ...box, origin: add(origin, edit.move) };
      }
      for (const part of [gpu, twin]) {
        part.setLights(lights);
        part.moveTo(options.bounds.origin);
      }
      encode(gpu);
      const expected = twin.update();
      expect(texelBudget ? expected : await gpu.readCounts()).toEqual(expected);
    }
    while (gpu.statistics.waitingPatches > 0) encode(gpu);
    const fresh = await bake(options, lights);
    const edited = await gpu.read();
    expect(largestDifference(edited, await fresh.read())).toBe(0);
    expect(largestDifference(edited, twin.read())).toBeLessThan(1 / 255);
    for (const part of [gpu, fresh]) part.destroy();
  });
  await fc.assert(property, {
    seed: Number(process.env.FULGUR_SEED ?? 1),
    numRuns: Number(process.env.FULGUR_RUNS ?? 14),
    endOnFailure: true,
  });
});

test('a block casts a shadow, a radius softens it, and glass tints the light', async () => {
  const world = floorWorld();
  world.fill({ origin: [3, 0, 0], size: [1, 4, 6] }, STONE);
  world.fill({ origin: [-4, 0, -3], size: [1, 4, 6] }, RED_GLASS);
  const lamp = { position: [0, 2, 0] };
  const [hard, soft] = [
    await (await bake({ world, bounds }, [lamp])).read(),
    await (await bake({ world, bounds, softSamples: 32 }, [{ ...lamp, radius: 1 }])).read(),
  ];
  expect([lightOnFloor(hard, 8, 0.6)[0], lightOnFloor(hard, 8, -0.6)[0] > 0.02]).toEqual([0, true]);
  expect(lightOnFloor(soft, 8, 0.6)[0]).toBeGreaterThan(0);
  expect(lightOnFloor(soft, 8, -0.6)[0]).toBeLessThan(0.95 * lightOnFloor(hard, 8, -0.6)[0]);
  const [red, green] = lightOnFloor(hard, -6, 0);
  expect(green / red).toBeCloseTo(0.74 ** 5, 2);
});

test('a post casts a narrow shadow, but none on itself or before its foot', async () => {
  const world = floorWorld();
  const light = await bake({ world, bounds }, [{ position: [0.5, 1.5, 0.5] }]);
  const bare = await light.read();
  // A new kind, whose boxes the GPU has yet to be given.
  const shape = [{ min: [0.3, 0, 0.3], max: [0.7, 1, 0.7] }];
  world.fill({ origin: [3, 0, 0], size: [1, 3, 1] }, world.addBlockType({ name: 'thick post', opacity: 0, shape }));
  encode(light);
  const patches = await light.read();
  const shareAt = (x: number, z: number): number => lightOnFloor(patches, x, z)[0] / lightOnFloor(bare, x, z)[0];
  expect([shareAt(6, 0.5), shareAt(6, 1.5), shareAt(6, -0.5), shareAt(3.29, 0.5)]).toEqual([0, 1, 1, 1]);
  const facingLamp = patches.filter(({ face, min }) => face === 0 && min[0] > 3 && min[0] < 4);
  expect(facingLamp).toHaveLength(1);
  expect(Math.min(...facingLamp[0].texels)).toBeGreaterThan(0.2);
});

test.each([
  [0, 3, 3],
  [13, 16, 3],
  [0, 1, 3],
  [7, 9, 2],
  [7, 9, 1],
  [0, 3, 8],
])(
  'nothing shows past the foot of a door from %i to %i sixteenths, at %i texels a block',
  async (low, high, texelsPerBlock) => {
    const world = floorWorld();
    const shape = [{ min: [low / 16, 0, 0], max: [high / 16, 1, 1] }];
    world.fill({ origin: [3, 0, -20], size: [1, 9, 40] }, world.addBlockType({ name: 'door', opacity: 0, shape }));
    const options = { world, bounds, texelsPerBlock };
    for (const side of [-1, 1]) {
      const lights = [{ position: [3.5 + 3 * side, 1.5, 4.2], radius: 0.3 }];
      const [patches, twin] = [
        await (await bake(options, lights)).read(),
        new CpuRayLight({ ...options, atlasSize: 1088 }),
      ];
      const farFoot = 3 + (side > 0 ? low : high) / 16;
      const past = Array.from(
        { length: 40 },
        (_, at) => lightOnFloor(patches, farFoot - (side * at) / 32, 3 + at / 9, texelsPerBlock)[0],
      );
      expect(Math.max(...past)).toBe(0);
      expect(lightOnFloor(patches, 3.5 + 2 * side, 4, texelsPerBlock)[0]).toBeGreaterThan(0.5);
      twin.setLights(lights);
      expect(largestDifference(patches, twin.read())).toBeLessThan(1 / 255);
    }
  },
);

test('a floor as one quad and as two agrees within 1/255 along the split', async () => {
  const samplesAt = async (split: number): Promise<number[]> => {
    const world = new VoxelWorld({ palette });
    world.fill({ origin: [split - 4, -1, 1], size: [8, 1, 8] }, STONE);
    world.setBlock([split - 1, 1, 3], STONE);
    const patches = await (await bake({ world, bounds }, [{ position: [split - 1.3, 3, 2.2] }])).read();
    expect(patches.filter(({ face, min }) => face === 3 && min[1] === 0)).toHaveLength(split === 0 ? 2 : 1);
    return Array.from({ length: 33 }, (_, step) =>
      [-1e-6, 1e-6].flatMap((side) => lightOnFloor(patches, split + side, 1 + step / 4)),
    ).flat();
  };
  // Quads end at chunk borders, so x = 0 splits the floor and x = 8 does not.
  const [two, one] = [await samplesAt(0), await samplesAt(8)];
  expect(Math.max(...one)).toBeGreaterThan(0.3);
  expect(maxDifference(two, one)).toBeLessThan(1 / 255);
});

test('every texel that a sealed room filters stays exactly 0, beside lit quads and in reused slots', async () => {
  const world = floorWorld();
  const light = await bake({ world, bounds }, [{ position: [-2, 2, 3], intensity: 50 }]);
  for (const id of [STONE, AIR, STONE]) {
    world.fill({ origin: [0, 0, 0], size: [7, 5, 7] }, id);
    encode(light);
  }
  world.fill({ origin: [1, 0, 1], size: [5, 4, 5] }, AIR);
  encode(light);
  const inside = (await light.read()).filter(
    ({ min, max }) => min[0] >= 1 && min[2] >= 1 && max[0] <= 6 && max[2] <= 6 && max[1] <= 4,
  );
  expect(inside).toHaveLength(6);
  expect(new Set(inside.flatMap(({ texels }) => [...texels]))).toEqual(new Set([0]));
});

test('an edit recasts only what it can change, and other quads keep their place', async () => {
  const world = floorWorld();
  const light = await bake({ world, bounds }, [
    { position: [-10, 3, -10], range: 9 },
    { position: [10, 3, 10], range: 9 },
  ]);
  const [whole, before] = [await light.readCounts(), [...light.meshes.get('0,-1,-1')!.places]];
  world.setBlock([12, 1, 10], STONE);
  expect(creationsDuring(() => encode(light))).toEqual([]);
  expect((await light.readCounts()).rays).toBeLessThan(0.1 * whole.rays);
  world.setBlock([19, -1, 0], AIR);
  encode(light);
  // The chunk next door was meshed again, and gained one quad.
  expect([...light.meshChanges.get('0,-1,-1')!.places].filter((place) => before.includes(place))).toEqual(before);
  light.setLights([
    { position: [-10, 3, -10], range: 9 },
    { position: [10.5, 3, 10], range: 9 },
  ]);
  encode(light);
  expect((await light.readCounts()).rays).toBeLessThan(0.55 * whole.rays);
  expect(countCalls(GPUCommandEncoder.prototype, ['beginComputePass'], () => encode(light))).toEqual([]);
});

test('a budget spreads the work, and a patch that waits is dark', async () => {
  const world = floorWorld();
  for (let x = -12; x < 12; x += 2) world.setBlock([x, 0, 0], STONE);
  const light = await bake({ world, bounds, texelBudget: 500 }, [{ position: [0, 3, 2] }]);
  let frames = 1;
  for (; light.statistics.waitingPatches > 0; frames++) encode(light);
  expect(frames).toBeGreaterThan(5);
  expect(
    largestDifference(await light.read(), await (await bake({ world, bounds }, [{ position: [0, 3, 2] }])).read()),
  ).toBe(0);
});

test('a glowing floor of 1,600 blocks makes a few dozen lights, and single torches one each', async () => {
  const world = new VoxelWorld({ palette });
  world.fill({ origin: [-20, -9, -20], size: [40, 9, 40] }, STONE);
  world.fill({ origin: [-20, -1, -20], size: [40, 1, 40] }, GLOWSTONE);
  const light = await bake({ world, bounds, texelsPerBlock: 1 });
  expect(light.statistics.lights).toBe(36);
  for (const x of [1, 3, 5]) world.setBlock([x, 2, 1], TORCH);
  encode(light);
  expect(light.statistics.lights).toBe(39);
});

test('2,000 edits leave the atlas within 1.5 times a fresh one', async () => {
  const [world, random] = [floorWorld(), randomStream(8)];
  const options = { world, bounds, texelsPerBlock: 2 };
  const light = await bake(options);
  const placed: Vec3[] = [];
  for (let edit = 0; edit < 2000; edit++) {
    // The world fills and then half empties, which is what leaves holes.
    if (edit < 1300) placed.push([40 * random() - 20, 3 * random() - 1, 40 * random() - 20].map(Math.floor));
    world.setBlock(
      edit < 1300 ? placed[edit] : placed.splice(Math.floor(random() * placed.length), 1)[0],
      edit < 1300 ? [STONE, RED_GLASS][edit % 2] : AIR,
    );
    light.encode(device.createCommandEncoder());
  }
  expect(light.statistics.atlasTexelsUsed).toBeLessThan(1.5 * (await bake(options)).statistics.atlasTexelsUsed);
});

test('a full atlas is an error, and the light carries on once there is room', async () => {
  const world = new VoxelWorld({ palette });
  world.setBlock([0, 0, 0], STONE);
  const options = { world, bounds, atlasSize: 272 };
  const light = await bake(options, [{ position: [3, 3, 3] }]);
  const crowd = { origin: [-20, 5, -20], size: [39, 5, 39] };
  world.setBlocks(
    crowd,
    new Uint16Array(39 * 5 * 39).map((_, at) => at % 2),
  );
  await expectRefusal(() => encode(light), /atlas of 272×272 texels is full/, 'limit-exceeded');
  world.fill(crowd, AIR);
  world.setBlock([1, 1, 1], STONE);
  encode(light);
  expect(largestDifference(await light.read(), await (await bake(options, [{ position: [3, 3, 3] }])).read())).toBe(0);
  await expectRefusal(() => light.setLights([{ position: [0, 0, 0], range: 25 }]), /lights\[0\].range is 25.*to 24/);
  await expectRefusal(() => RayLight.create(device, { world, bounds, texelsPerBlock: 9 }), /texelsPerBlock/);
});

test('an edit keeps the patches of other quads, also where two share a corner', () => {
  const shape = [
    { min: [0, 0, 0], max: [1, 0.5, 1] },
    { min: [0, 0, 0], max: [0.5, 1, 1] },
  ];
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'step', opacity: 0, shape }] });
  world.setBlock([2, 2, 2], 1);
  const light = new CpuRayLight({ world, bounds: { origin: [0, 0, 0], size: [32, 32, 32] } });
  light.update();
  light.invalidate();
  const ofOne = light.update().texels;
  world.setBlock([30, 30, 30], 1);
  expect(ofOne).toBeGreaterThan(0);
  expect(light.update().texels).toBe(ofOne);
});
