// Whole frames over the built-in world, pass by pass: a storm, a game's night, and the lake.
import type { Bench, Figure, SuiteResult } from '../harness.js';
import { afternoonByTheLake, LIGHTS, MODELS, night, scriptOf, storm, village } from './scripts.js';
import { timeFrames } from './time-frames.js';

export async function frameSuite(bench: Bench): Promise<SuiteResult> {
  const [small, large] = [[384, 216], bench.isHardware ? [1920, 1080] : [960, 540]];
  const rows = [
    await timeFrames(bench, 'storm', storm, 'low', small),
    await timeFrames(bench, 'storm', storm, 'medium', large),
    await timeFrames(bench, 'night', scriptOf(night), 'low', small),
    await timeFrames(bench, 'night', scriptOf(night), 'medium', large),
    await timeFrames(bench, 'lake', scriptOf(afternoonByTheLake), 'low', small),
    await timeFrames(bench, 'lake', scriptOf(afternoonByTheLake), 'medium', large),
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
  const workload = `the night storm at a return stroke; a game with ${MODELS} models, by night with ${LIGHTS} moving lights, and by the lake`;
  return { workload, rows, figures };
}
