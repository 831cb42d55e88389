// Whole frames over the built-in world, pass by pass: a storm, all that a game has in view, and the lake.
import {
  Clock,
  flatteringHeading,
  LEADER_SECONDS,
  Renderer,
  Weather,
  type Frame,
  type LightingMode,
  type Quality,
} from 'fulgur';
import { Terrain, villageScene, type Scene } from 'fulgur/terrain';
import { ballMesh } from './ball.js';
import { type Bench, type Figure, type Row, type SuiteResult } from './harness.js';

/** Given the renderer once, it makes each frame. */
type Script = (renderer: Renderer, scene: Scene) => (seed: number) => Omit<Frame, 'target' | 'camera'> & Partial<Frame>;

const MODELS = 200;
const LIGHTS = 64;
const SETTLING_FRAMES = 30;

/** The worst frame of a storm: the sun has moved, and a new strike is at its return stroke. */
const storm: Script = (_, { camera }) => {
  const clock = new Clock({ time: '19:20', heading: flatteringHeading(camera) });
  const weather = new Weather({ kind: 'storm' });
  return (seed) => {
    for (const controller of [clock, weather]) controller.advance(0.5);
    const strikes = [{ from: [20, 120, -50], to: [0, 40, -22], seed, time: weather.time - LEADER_SECONDS }];
    return { clock, weather, strikes, elapsed: 0.5 };
  };
};

/** Things that circle the village green, a block or two above the ground. */
export function circling(terrain: Terrain, count: number, time: number): number[][] {
  return Array.from({ length: count }, (_, index) => {
    const [angle, away] = [2.4 * index + 0.2 * time, 36 * Math.sqrt((index + 0.5) / count)];
    const [x, z] = [away * Math.cos(angle), away * Math.sin(angle)];
    return [x, Math.max(terrain.heightAt(x, z), 18) + 0.5 + (index % 2), z];
  });
}

/** A sixtieth of a second of an afternoon in a day of twenty minutes. */
const game: Script = (renderer, { camera }) => {
  const [terrain, model] = [new Terrain(), renderer.createModel(ballMesh())];
  const clock = new Clock({ time: '16:00', heading: flatteringHeading(camera) });
  const weather = new Weather();
  return () => {
    for (const controller of [clock, weather]) controller.advance(1 / 60);
    const models = circling(terrain, MODELS, weather.time).map((place) => ({
      model,
      transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...place, 1],
    }));
    const lights = circling(terrain, LIGHTS, -weather.time).map((position) => ({ position, color: '#fb6', range: 10 }));
    return { clock, weather, models, lights, elapsed: 1 / 60 };
  };
};

/** A low sun that stands still, so that bounced light stays settled. Shafts are on, and the lake is in view. */
const village: Script = (_, { camera }) => {
  const clock = new Clock({ time: '17:00', heading: flatteringHeading(camera) });
  return (seed) => ({ clock, time: seed / 60, elapsed: 1 / 60 });
};

/** From the shore, with water in the lower half of the picture. */
const lake: Script = (_, { camera }) => {
  const clock = new Clock({ time: '16:00', heading: flatteringHeading(camera) });
  const onShore = { position: [-14, 21, 62], target: [0, 18, 20], fieldOfView: 56 };
  return (seed) => ({ camera: onShore, clock, time: seed / 60, elapsed: 1 / 60 });
};

async function timeFrames(
  bench: Bench,
  name: string,
  script: Script,
  quality: Quality,
  size: number[],
  lighting?: LightingMode,
): Promise<Row> {
  const { camera, ...window } = villageScene();
  const renderer = await Renderer.create(bench.device, { ...window, format: 'rgba8unorm', quality, lighting });
  const target = bench.device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const next = script(renderer, { ...window, camera });
  // A renderer takes some frames to fit its pipelines to a scene. Tiny ones do.
  const tiny = bench.device.createTexture({ size: [16, 9], format: target.format, usage: target.usage });
  for (let seed = 0; seed < SETTLING_FRAMES; seed++)
    await bench.submit((encoder) => renderer.encode(encoder, { target: tiny, camera, ...next(seed) }));
  await renderer.settle(next(0));
  const row = await bench.gpu(`${name}, ${quality} at ${size.join('×')}`, (encoder, timer, seed) =>
    renderer.encode(encoder, { target, camera, ...next(seed) }, timer),
  );
  for (const owned of [renderer, target, tiny]) owned.destroy();
  return row;
}

export async function frameSuite(bench: Bench): Promise<SuiteResult> {
  const [small, large] = [[384, 216], bench.isHardware ? [1920, 1080] : [960, 540]];
  const rows = [
    await timeFrames(bench, 'storm', storm, 'low', small),
    await timeFrames(bench, 'storm', storm, 'medium', large),
    await timeFrames(bench, 'game', game, 'low', small),
    await timeFrames(bench, 'game', game, 'medium', large),
    await timeFrames(bench, 'lake', lake, 'low', small),
    await timeFrames(bench, 'lake', lake, 'medium', large),
  ];
  const figures: Figure[] = [
    { name: 'The storm at lowest quality', value: 1000 / rows[0].milliseconds, unit: 'frames/s', atLeast: 5 },
    ...bench.hardwareTarget('The storm at 1080p', rows[1], 4),
  ];
  // A software adapter takes minutes to settle it: see the bounce suite.
  if (bench.isHardware) {
    rows.push(await timeFrames(bench, 'bounced village', village, 'medium', large, 'bounced'));
    figures.push(...bench.hardwareTarget('The village with bounced light, shafts and water at 1080p', rows.at(-1)!, 6));
  }
  const workload = `the night storm at a return stroke; a game's afternoon with ${MODELS} models and ${LIGHTS} moving lights; the lake from its shore`;
  return { workload, rows, figures };
}
