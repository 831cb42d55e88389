// Bounced light: the race to an error of 5% against a path tracer, and what it costs to follow a world that changes.
import { BouncedLight } from 'fulgur';
import type { Bench, Figure, Row, SuiteResult } from '../harness.js';
import { encodeFigures } from './encodes.js';
import { followingFigures } from './following.js';
import { createPathTracer } from './path-tracer.js';
import { errorOf, loadScene, SCENE_NAMES, type TracedScene } from './scenes.js';

const WANTED_ERROR = 0.05;
/** Both contenders try more and more samples, by this factor, and are timed with the first number that is enough. */
const STEP = 1.2;
const MOST_SAMPLES = 4096;

function settle(device: GPUDevice, bounce: BouncedLight): void {
  while (!bounce.settled) {
    const encoder = device.createCommandEncoder();
    bounce.encode(encoder);
    device.queue.submit([encoder.finish()]);
  }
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

export async function bounceSuite(bench: Bench): Promise<SuiteResult> {
  // First, so that no code is warm.
  const encodes = await encodeFigures(bench);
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
  return {
    workload: 'four path-traced scenes, the village and the caves',
    rows,
    figures: [...figures, ...(await followingFigures(bench)), ...encodes],
  };
}
