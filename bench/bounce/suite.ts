// Bounced light: the village until it has settled, and the race to an error of 5% against a path tracer.
import { BouncedLight } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import type { Bench, Figure, Row, SuiteResult } from '../harness.js';
import { createPathTracer } from './path-tracer.js';
import { errorOf, loadScene, SCENE_NAMES, type TracedScene } from './scenes.js';

const WANTED_ERROR = 0.05;
/** Both contenders try more and more samples, by this factor, and are timed with the first number that is enough. */
const STEP = 1.2;
const MOST_SAMPLES = 4096;

function settle(device: GPUDevice, bounce: BouncedLight): number {
  let frames = 0;
  for (; !bounce.settled; frames++) {
    const encoder = device.createCommandEncoder();
    bounce.encode(encoder);
    device.queue.submit([encoder.finish()]);
  }
  return frames;
}

async function leastSamples(
  scene: TracedScene,
  lightWith: (samples: number) => Promise<ArrayLike<number>>,
): Promise<number> {
  let samples = 32;
  while (samples < MOST_SAMPLES && errorOf(await lightWith(samples), scene.light) > WANTED_ERROR)
    samples = Math.min(16 * Math.ceil((samples * STEP) / 16), MOST_SAMPLES);
  return samples;
}

async function race(bench: Bench, name: string): Promise<{ rows: Row[]; error: number }> {
  const [{ device }, scene] = [bench, await loadScene(name)];
  const { world, bounds, state, faces } = scene;
  let bounce!: BouncedLight;
  const create = async (raysPerFace?: number): Promise<void> => {
    bounce?.destroy();
    bounce = await BouncedLight.create(device, { world, bounds, raysPerFace, raysPerFrame: 2 ** 22 });
    bounce.set(state);
  };
  const solve = (): Promise<Float32Array> => {
    bounce.invalidate();
    settle(device, bounce);
    return bounce.readFaces(faces);
  };
  const error = errorOf(await create().then(solve), scene.light);
  const rays = await leastSamples(scene, (samples) => create(samples).then(solve));
  const tracer = await createPathTracer(device, scene);
  const paths = await leastSamples(scene, (samples) => tracer.trace(samples));
  const rows = [
    await bench.cpu(`${name}: BouncedLight, ${rays} rays a face`, solve, { isPeer: false, samples: 5 }),
    await bench.cpu(`${name}: path tracer, ${paths} paths a face`, () => tracer.trace(paths), {
      samples: 3,
      warmUps: 0,
    }),
  ];
  for (const owned of [bounce, tracer]) owned.destroy();
  return { rows, error };
}

async function settleVillage(bench: Bench): Promise<{ row: Row; figures: Figure[] }> {
  const bounce = await BouncedLight.create(bench.device, villageScene());
  bounce.set({ sky: [0.18, 0.25, 0.4], sun: { direction: [0.5, 0.6, 0.3], color: [1, 0.92, 0.8] } });
  let frames = 0;
  const work = async (): Promise<void> => {
    bounce.invalidate();
    frames = settle(bench.device, bounce);
    await bench.device.queue.onSubmittedWorkDone();
  };
  const row = await bench.cpu('The village, until it has settled', work, {
    isPeer: false,
    samples: 1,
    warmUps: Number(bench.isHardware),
  });
  const [{ faces, rays }, { byteLength }] = [await bounce.readCounts(), bounce];
  bounce.destroy();
  return {
    row,
    figures: [
      { name: 'Village: faces and sides of probes', value: faces, unit: '' },
      { name: 'Village: rays a second, at least', value: rays / row.milliseconds / 1000, unit: 'million' },
      { name: 'Village: frames to settle', value: frames, unit: '' },
      { name: 'Village: GPU memory, its grid included', value: byteLength / 2 ** 20, unit: 'MiB' },
    ],
  };
}

export async function bounceSuite(bench: Bench): Promise<SuiteResult> {
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  for (const name of SCENE_NAMES) {
    const raced = await race(bench, name);
    rows.push(...raced.rows);
    figures.push({ name: `${name}: error with default options`, value: 100 * raced.error, unit: '%', atMost: 5 });
  }
  const total = (isPeer: boolean): number =>
    rows.reduce((sum, row) => sum + (row.isPeer === isPeer ? row.milliseconds : 0), 0);
  figures.push({
    name: 'To 5% in all four, against the path tracer',
    value: total(true) / total(false),
    unit: '×',
    atLeast: 10,
  });
  const village = await settleVillage(bench);
  return {
    workload: 'four path-traced scenes, and the village',
    rows: [...rows, village.row],
    figures: [...figures, ...village.figures],
  };
}
