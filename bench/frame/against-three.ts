// A game's frame beside the same in three's WebGPURenderer. It needs a browser.
import type { Quality } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import type { Bench, Figure, Row, SuiteResult } from '../harness.js';
import { afternoonByTheLake, LIGHTS, MODELS, night, scriptOf, type Moment } from './scripts.js';
import { ThreeGame, type ThreeOptions } from './three-game.js';
import { timeFrames } from './time-frames.js';

async function timeThree(bench: Bench, name: string, next: () => Moment, options: ThreeOptions): Promise<Row> {
  const game = new ThreeGame(bench.device, villageScene(), options);
  await game.renderer.init();
  const draw = (): Promise<unknown> => {
    game.draw(next());
    return bench.device.queue.onSubmittedWorkDone();
  };
  // Its shadow map is drawn once for each of the browser's frames.
  const row = await bench.cpu(name, draw, { prepare: () => new Promise(requestAnimationFrame), warmUps: 4 });
  await game.renderer.dispose();
  return row;
}

export async function againstThreeSuite(bench: Bench): Promise<SuiteResult> {
  if (typeof document === 'undefined') return { workload: 'It needs a browser: add --browser.', rows: [], figures: [] };
  const size = bench.isHardware ? [1920, 1080] : [960, 540];
  const [rows, figures]: [Row[], Figure[]] = [[], []];
  const compare = (ours: Row, peers: Row[], atLeast?: number): void => {
    const value = Math.min(...peers.map(({ milliseconds }) => milliseconds)) / ours.milliseconds;
    rows.push(ours, ...peers);
    figures.push({ name: `${ours.name}, against three`, value, unit: '×', atLeast });
  };
  for (const quality of ['medium', 'low'] satisfies Quality[]) {
    const isMultisampled = quality !== 'low';
    const plain = {
      size,
      isMultisampled,
      shadowMapSide: isMultisampled ? 2048 : 1024,
      clustersLights: false,
      hasSkyAndMirror: false,
    };
    const three = `three with ${isMultisampled ? '4 samples' : '1 sample'}`;
    compare(
      await timeFrames(bench, 'night', scriptOf(night), quality, size),
      [
        await timeThree(bench, `night, ${three}`, night(), plain),
        await timeThree(bench, `night, ${three} and clusters`, night(), { ...plain, clustersLights: true }),
      ],
      isMultisampled ? 1.5 : undefined,
    );
    compare(
      await timeFrames(bench, 'lake', scriptOf(afternoonByTheLake), quality, size),
      [await timeThree(bench, `lake, ${three}`, afternoonByTheLake(), { ...plain, hasSkyAndMirror: true })],
      isMultisampled ? 1 : undefined,
    );
  }
  const workload = `a game with ${MODELS} models, by night with ${LIGHTS} moving lights and by the lake, at ${size.join('×')}`;
  return { workload, rows, figures };
}
