// The main thread's time for each `encode` of bounced light, from the first on. What the GPU would then do is dropped, since a
// software adapter would take the processor for it.
import { BouncedLight } from 'fulgur';
import { add } from '../../src/core/vector.js';
import { FIRST_LAMP } from '../flood/cave-world.js';
import { median, type Bench, type Figure } from '../harness.js';
import { caves } from './caves.js';

const REPEATS = 5;

export async function encodeFigures(bench: Bench): Promise<Figure[]> {
  await bench.announce('The main thread, in the caves');
  const { world, bounds, floor } = caves();
  const options = { world, bounds: { ...bounds, size: bounds.size.with(0, 224) }, raysPerFrame: 2 ** 21 };
  const bounce = await BouncedLight.create(bench.device, options);
  const state = { sky: [0.18, 0.25, 0.4], sun: { direction: [0.5, 0.6, 0.3], color: [1, 0.92, 0.8] }, focus: floor };
  const timesAfter = async (event: () => void): Promise<number[]> => {
    const times: number[] = [];
    event();
    do {
      await bench.submit(() => {});
      const [encoder, start] = [bench.device.createCommandEncoder(), performance.now()];
      bounce.encode(encoder);
      times.push(performance.now() - start);
    } while (!bounce.settled);
    return times;
  };
  const first = await timesAfter(() => bounce.set(state));
  const [torches, moves]: number[][][] = [[], []];
  for (let turn = 1; turn <= REPEATS; turn++)
    torches.push(await timesAfter(() => world.setBlock(floor, FIRST_LAMP * (turn % 2))));
  for (let turn = 1; turn <= REPEATS; turn++)
    moves.push(await timesAfter(() => bounce.moveTo(add(bounds.origin, [32 * turn, 0, 0]))));
  bounce.destroy();

  const all = [first, ...torches, ...moves].flat().sort((a, b) => a - b);
  const firstOf = (runs: number[][]): number => median(runs.map(([time]) => time));
  return Object.entries({
    'the first frame': first[0],
    'a torch among 8,000 lamps': firstOf(torches),
    'a move by 32': firstOf(moves),
    [`99 in 100 of all ${all.length.toLocaleString('en')}`]: all[Math.floor(0.99 * all.length)],
    'the longest': all.at(-1)!,
  }).map(([name, value]) => ({ name: `An encode: ${name}`, value, unit: 'ms', atMost: 4 }));
}
