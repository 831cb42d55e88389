// Every kernel against its CPU twin, on whatever adapter is present.
import * as gpu from 'fulgur';
import * as cpu from 'fulgur/cpu';
import { constants as tracing } from '../../wgsl/grid/trace.wgsl';
import { randomStream } from '../../src/core/hash.js';
import { distance, subtract } from '../../src/core/vector.js';
import { ballMesh } from '../ball.js';
import { exposedFaces } from '../bounce/path-tracer.js';
import { errorOf } from '../bounce/scenes.js';
import type { Bench, Figure, SuiteResult } from '../harness.js';
import { castOnGpu, type ListedHit } from '../trace/caster.js';
import { evaluateWgsl } from './evaluate.js';
import { lightOfStanding } from './feet.js';
import { asOtherKind } from './other-kind.js';

/** Parts are made on `device`, which may call itself the other kind of adapter. */
type Check = (bench: Bench, device: GPUDevice) => Promise<Figure[]>;

interface Run {
  readonly name: string;
  readonly check: Check;
  readonly device: GPUDevice;
  /** Follows the names of its figures. */
  readonly note: string;
}

const TARGET = { colorFormat: 'rgba16float' } as const;

/** The largest difference, measured in `unitOf` the expected value. NaN or another length gives NaN. */
function largest(
  actual: ArrayLike<number>,
  expected: ArrayLike<number>,
  unitOf: (size: number) => number = () => 1,
): number {
  let most = actual.length === expected.length && expected.length > 0 ? 0 : NaN;
  for (let at = 0; at < expected.length; at++)
    most = Math.max(most, Math.abs(actual[at] - expected[at]) / unitOf(Math.abs(expected[at])));
  return most;
}

const error = (name: string, value: number, atMost: number, unit = ''): Figure => ({ name, value, atMost, unit });

/** Every kind of block, under a roof with holes, at odd sizes and negative coordinates. */
function jumble(size: number[], density: number): gpu.FloodLightOptions {
  const world = new gpu.VoxelWorld({
    palette: [
      { name: 'air' },
      { name: 'stone' },
      { name: 'water', opacity: 2 },
      { name: 'red glass', opacity: 0, filter: [0, 6, 6] },
      { name: 'stairs', opacity: 0, closedFaces: ['-y', '+x'] },
      { name: 'door', opacity: 0, closedFaces: ['-z'] },
      { name: 'torch', opacity: 0, emission: [14, 11, 7] },
      { name: 'glowstone', emission: [9, 13, 15] },
    ],
  });
  const [bounds, random] = [{ origin: [-13, -7, -21], size }, randomStream(1)];
  const ids = new Uint16Array(size[0] * size[1] * size[2]).map((_, at) => {
    if (random() < 0.002) return random() < 0.5 ? 6 : 7;
    // Only one half has barriers, so that the plain kernels run too.
    return random() < density ? 1 + Math.floor(random() * (at % size[0] < size[0] / 2 ? 5 : 1)) : 0;
  });
  world.setBlocks(bounds, ids);
  return { world, bounds };
}

const flood: Check = async (bench, device) => {
  const options = jumble([75, 70, 53], 0.3);
  // Little scratch memory makes it solve in several batches.
  const light = await gpu.FloodLight.create(device, { ...options, scratchBytes: 8 * 2 ** 20 });
  const compare = async (name: string): Promise<Figure> => {
    await bench.submit((encoder) => light.encode(encoder));
    const fresh = new cpu.CpuFloodLight({ ...options, bounds: light.bounds });
    return error(`Flood: ${name}`, largest(await light.read(), fresh.read()), 0);
  };
  const figures = [await compare('a whole solve')];
  for (let step = 0; step < 8; step++) options.world.setBlock([3 * step, 2 * step, 1], step);
  figures.push(await compare('after edits'));
  light.moveTo([-4, -10, -2]);
  figures.push(await compare('after a move'));

  const [twin, random] = [new cpu.CpuFloodLight({ ...options, bounds: light.bounds }), randomStream(2)];
  const points = Array.from({ length: 999 }, (_, at) => [...[0, 1, 2].map(() => Math.fround(30 * random())), at % 3]);
  const source = `${gpu.floodSamplingWgsl}
    @group(0) @binding(0) var light: texture_3d<u32>;
    @group(0) @binding(1) var<uniform> window: GridWindow;`;
  const sample = (call: string): Promise<Float32Array> =>
    evaluateWgsl(bench.device, source, call, points, [light.texture.createView(), light.windowBuffer]);
  const atPoints = await sample('floodSample(light, window, vec3i(), input.xyz)');
  const onFaces = await sample(
    'floodSampleFace(light, window, vec3i(input.xyz), fract(input.xyz), u32(input.w)).levels',
  );
  const onTwinFace = ([x, y, z, axis]: number[]): readonly number[] =>
    cpu.floodSampleFace(twin, [x, y, z].map(Math.floor), [x % 1, y % 1, z % 1], axis).levels;
  const atTwinPoints = points.flatMap((point) => cpu.floodSample(twin, point.slice(0, 3)));
  figures.push(
    error('floodSample', largest(atPoints, atTwinPoints), 1e-4),
    error('floodSampleFace', largest(onFaces, points.flatMap(onTwinFace)), 1e-4),
  );

  // Bricks that no light reaches take a kernel of their own.
  options.world.fill({ origin: [-60, 63, -60], size: [200, 1, 200] }, 1);
  options.world.setBlocks(
    options.bounds,
    options.world.getBlocks(options.bounds).map((id) => id % 6),
  );
  figures.push(await compare('in the dark'));
  options.world.setBlock([12, 14, 9], 7);
  figures.push(await compare('with one lamp'));
  light.destroy();
  return figures;
};

const bolts: Check = async (bench) => {
  const list = Array.from({ length: 12 }, (_, seed) =>
    gpu.naturalBolt({ from: [0, 100, 5].slice(0, 2 + (seed % 2)), to: [9, 0, 3].slice(0, 2 + (seed % 2)), seed }),
  );
  const part = await gpu.Bolts.create(bench.device);
  part.set(list);
  await bench.submit((encoder) => part.encode(encoder));
  const [actual, expected] = [await part.read(), cpu.subdivideBolts(list)].map((segments) =>
    segments.flatMap(({ from, to }) => [...from, ...to]),
  );
  part.destroy();
  return [error('Bolts: positions', largest(actual, expected) / 100, 1e-4, 'of the length')];
};

const sky: Check = async (bench) => {
  const state = { heavens: { sun: [0.9, 0.12, 0.3], moon: [-0.5, 0.6, 0.2] }, cloudCover: 0.4 };
  const [part, twin] = [await gpu.Sky.create(bench.device, { target: TARGET }), new cpu.CpuSky(state)];
  part.set(state);
  await bench.submit((encoder) => part.encode(encoder));
  const percent = (value: number): number => Math.max(value, 1e-4) / 100;
  const figures: Figure[] = [];
  for (const name of ['transmittance', 'multipleScattering', 'skyView'] as const)
    figures.push(error(`Sky: ${name}`, largest(await part.readTable(name), twin.readTable(name), percent), 1, '%'));
  const [actual, expected] = [await part.read(), twin.gatherSkyLight()];
  const numbersOf = (light: gpu.SkyLight): number[] =>
    Object.keys(expected).flatMap((key) => light[key as keyof gpu.SkyLight]);
  part.destroy();
  return [...figures, error('Sky: its light', largest(numbersOf(actual), numbersOf(expected), percent), 1, '%')];
};

const precipitation: Check = async (bench) => {
  const options = { ...jumble([60, 12, 60], 0.02), count: 8192, target: TARGET };
  const state = { eye: [15.3, 6.5, 9.2], time: 86_400.25, rain: 0.8, snow: 0.6, wind: [2.5, -1] };
  const part = await gpu.Precipitation.create(bench.device, options);
  part.set(state);
  await bench.submit((encoder) => part.encode(encoder));
  const figures: Figure[] = [];
  for (const kind of ['rain', 'snow'] as const) {
    const twins = new Map(cpu.fallingParticles(kind, options, state).map((particle) => [particle.index, particle]));
    const actual = await part.read(kind);
    const equal = actual.filter(({ index, position }) => distance(twins.get(index)?.position ?? [], position) < 1e-3);
    // One that grazes a block's edge within rounding may go either way.
    figures.push(error(`Precipitation: ${kind}`, Math.max(actual.length, twins.size) - equal.length, 2, 'particles'));
  }
  part.destroy();
  return figures;
};

/** Half of the rays keep to quarters of a cell, and so pass through edges and corners. */
const tracer: Check = async (bench) => {
  const [options, random] = [jumble([40, 22, 37], 0.03), randomStream(6)];
  const listed = Array.from({ length: 4096 }, (_, at) => {
    const steps = at % 2 ? 4 : 4096;
    const [start, end] = [0, 1].map(() =>
      options.bounds.size.map((side) => Math.round(side * random() * steps) / steps),
    );
    return { origin: options.bounds.origin, start, direction: subtract(end, start), farthest: 2 };
  });
  const [part, twin] = [await gpu.Tracer.create(bench.device, options), new cpu.CpuTracer(options)];
  const actual = await castOnGpu(bench.device, part, listed, tracing.TRACE_ID);
  const expected = listed.map((ray) => twin.trace(ray));
  part.destroy();
  const difference = (numbersOf: (hit: ListedHit) => readonly number[]): number =>
    largest(actual.flatMap(numbersOf), expected.flatMap(numbersOf));
  return [
    error(
      'Tracer: cells, faces and ids',
      difference(({ cell, face, id }) => [...cell, face, id]),
      0,
    ),
    error(
      'Tracer: distances and tints',
      difference(({ distance, transmittance }) => [distance, ...transmittance]),
      1e-4,
    ),
  ];
};

const rays: Check = async (bench, device) => {
  const options = { ...jumble([24, 14, 22], 0.05), emitterRange: 10, emitterRadius: 0.3, softSamples: 4 };
  const part = await gpu.RayLight.create(device, options);
  const compare = async (name: string): Promise<Figure> => {
    await bench.submit((encoder) => part.encode(encoder));
    const [actual, expected] = [await part.read(), new cpu.CpuRayLight(options).read()].map((patches) =>
      patches
        .map(({ face, min, max, texels }) => ({ key: [face, min, max].join(), texels }))
        .sort((a, b) => a.key.localeCompare(b.key))
        .flatMap(({ texels }) => [...texels]),
    );
    return error(`RayLight: ${name}`, 255 * largest(actual, expected), 1, '/255');
  };
  const figures = [await compare('a bake')];
  const counts = [await part.readCounts(), new cpu.CpuRayLight(options).update()].map((each) => [
    each.rays,
    each.texels,
  ]);
  figures.push(error('RayLight: its counts', largest(counts[0], counts[1]), 0));
  options.world.setBlock([-2, 0, -9], 1);
  figures.push(await compare('after an edit'));
  part.destroy();
  return figures;
};

/** Floats send a few rays of thousands past the other side of an edge, so this takes the mean. */
const bounce: Check = async (bench, device) => {
  const options = { ...jumble([10, 7, 9], 0.1), raysPerFace: 32 };
  const state = {
    sky: [0.2, 0.3, 0.4],
    sun: { direction: [3, 5, -2], color: '#fed' },
    lights: [{ position: [0.3, 0.6, 0.2] }],
  };
  const [twin, faces] = [new cpu.CpuBouncedLight(options), exposedFaces(options.world, options.bounds)];
  twin.set(state);
  const part = await gpu.BouncedLight.create(device, options);
  part.set(state);
  while (!part.settled) await bench.submit((encoder) => part.encode(encoder));
  const difference = errorOf(await part.readFaces(faces), twin.readFaces(faces));
  part.destroy();
  return [error('BouncedLight', 100 * difference, 0.5, '%')];
};

const lights2d: Check = async (bench) => {
  const [map, random] = [new gpu.LightMap(), randomStream(3)];
  for (let count = 0; count < 40; count++) {
    const tile = [{ solid: true, color: '#c84' }, { filter: '#4f8' }, { glow: '#28f' }, {}][count % 4];
    map.setTile([Math.floor(12 * random()), Math.floor(9 * random())], tile);
    if (count % 8 === 0) map.addOccluder({ centre: [400 * random(), 300 * random()], radius: 12, color: '#fff' });
    const position = [400 * random(), 300 * random()];
    map.lights.add({ position, radius: 30 + 120 * random(), cone: count % 4 ? 360 : 70, luminosity: 0.4 });
  }
  const state = { map, view: { centre: [200.3, 150.2], size: [333, 250] } };
  const standing = Array.from({ length: 200 }, () => ({ feet: [400 * random(), 300 * random()], mask: 1 }));
  const figures = [];
  for (const [name, bounce] of [
    ['Lights2D', false],
    ['Lights2D, with bounced light', { cells: 64, reflections: 2 }],
  ] as const) {
    const part = await gpu.Lights2D.create(bench.device, { maxSize: state.view.size, bounce });
    part.set(state);
    await bench.submit((encoder) => part.encode(encoder));
    const [{ data }, twin] = [await part.read(), new cpu.CpuLights2D(state, { bounce })];
    const ofStanding = await lightOfStanding(bench.device, part, state, standing);
    part.destroy();
    const expected = standing.flatMap(({ feet }) => twin.lightAt(feet, { stands: true }));
    const errorOf = (label: string, got: Float32Array, wanted: ArrayLike<number>): Figure =>
      error(
        label,
        largest(got, wanted, (value) => Math.max(1 / 255, 0.005 * value)),
        1,
        '× 1/255 or 0.5%',
      );
    figures.push(errorOf(name, data, twin.read()), errorOf(`${name}, at the feet of sprites`, ofStanding, expected));
  }
  return figures;
};

/** A frame in every mode, which also puts each drawing shader through the adapter's compiler. */
const renderer: Check = async (bench, device) => {
  const [options, format] = [jumble([20, 12, 20], 0.1), 'rgba8unorm' as const];
  const part = await gpu.Renderer.create(device, {
    ...options,
    format,
    quality: device === bench.device ? 'medium' : 'low',
  });
  const target = bench.device.createTexture({ size: [64, 36], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const camera = { position: [12.3, 9.1, 6.2], target: [-3, -1, -11] };
  const lights = [-6.3, -1.6, 4.2].map((x) => ({ position: [x, 2.4, x - 1.2], intensity: 4 }));
  const models = [{ model: part.createModel(ballMesh()), transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 9, 7, 2, 1] }];
  // The meter's twin knows the flood, which therefore comes last.
  for (const mode of [...(device === bench.device ? gpu.LIGHTING_MODES : []), 'flood'] as const) {
    await part.setLighting(mode);
    await bench.submit((encoder) => part.encode(encoder, { target, camera, lights, models }));
  }
  const expected = cpu.meterLight(new cpu.CpuFloodLight(options), await part.sky.read(), camera, 64 / 36, lights);
  const ratio = (await part.readExposure()) / expected;
  for (const owned of [part, target, await gpu.Renderer2D.create(bench.device, { format })]) owned.destroy();
  return [error('Light meter, with moving lights', 100 * Math.abs(ratio - 1), 0.5, '%')];
};

export async function verifySuite(bench: Bench, skipped: readonly string[]): Promise<SuiteResult> {
  const shape = `, in the shape for ${bench.isHardware ? 'a software adapter' : 'a GPU'}`;
  const runsOn = (device: GPUDevice, note: string, checks: Record<string, Check>): Run[] =>
    Object.entries(checks).map(([name, check]) => ({ name, check, device, note }));
  const runs = [
    ...runsOn(bench.device, '', { flood, bolts, sky, precipitation, tracer, rays, bounce, lights2d, renderer }),
    ...runsOn(asOtherKind(bench.device), shape, { flood, rays, bounce, renderer }),
  ].filter(({ name }) => !skipped.includes(name));
  const figures: Figure[] = [];
  for (const [index, { name, check, device, note }] of runs.entries()) {
    await bench.announce(`check ${index + 1} of ${runs.length}, ${name}${note}`);
    for (const figure of await check(bench, device)) figures.push({ ...figure, name: figure.name + note });
  }
  const but = skipped.length > 0 ? `, without ${skipped.join(' and ')}` : '';
  return { workload: `the largest difference between each kernel and its CPU twin${but}`, rows: [], figures };
}
