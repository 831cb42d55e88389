// The main thread's time for each `encode` of bounced light, from the first on. What the GPU would then do is dropped, since a
// software adapter would take the processor for it.
import { BouncedLight } from 'fulgur';
import { add } from '../../src/core/vector.js';
import { FIRST_LAMP } from '../flood/cave-world.js';
import { median, type Bench, type Figure } from '../harness.js';
import { caves } from './caves.js';

const REPEATS = 5;
/** An event counts as the longest of this many encodes, since its work may be spread over them. */
const FIRST_FRAMES = 16;

export async function encodeFigures(bench: Bench): Promise<Figure[]> {
  await bench.announce('The main thread, in the caves');
  const { world, bounds, floor } = caves();
  const options = { world, bounds: { ...bounds, size: bounds.size.with(0, 224) }, raysPerFrame: 2 ** 21 };
  const bounce = await BouncedLight.create(bench.device, options);
  const state = { sky: [0.18, 0.25, 0.4], sun: { direction: [0.5, 0.6, 0.3], color: [1, 0.92, 0.8] }, focus: floor };
  const timesAfter = async (event: () => void): Promise<number[]> => {
    const times: number[] = [];
    event();
    for (let isSettled = false; !isSettled;) {
      await bench.submit(() => {});
      const [encoder, start] = [bench.device.createCommandEncoder(), performance.now()];
      bounce.encode(encoder);
      // It takes note of changes too.
      isSettled = bounce.settled;
      times.push(performance.now() - start);
    }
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
  const startOf = (runs: number[][]): number => median(runs.map((times) => Math.max(...times.slice(0, FIRST_FRAMES))));
  return Object.entries({
    'the first frame': first[0],
    'a torch among 8,000 lamps': startOf(torches),
    'a move by 32': startOf(moves),
    [`99 in 100 of all ${all.length.toLocaleString('en')}`]: all[Math.floor(0.99 * all.length)],
    'the longest': all.at(-1)!,
  }).map(([name, value]) => ({ name: `An encode: ${name}`, value, unit: 'ms', atMost: 4 }));
}
