import type { Bench, Measurement, Row } from '../harness.js';

/** A player's first loads, before the engine has compiled the code for them. */
export const FIRST_FIVE: Measurement = { warmUps: 0, samples: 5, isAveraged: true };

/** The fastest of 16 runs of a peer, whose time varies by half as the engine compiles it and compiles it again. */
export async function timeFastest(
  bench: Bench,
  name: string,
  search: () => unknown,
  prepare?: Measurement['prepare'],
): Promise<Row> {
  let fastest = Infinity;
  const timed = (): void => {
    const start = performance.now();
    search();
    fastest = Math.min(fastest, performance.now() - start);
  };
  const row = await bench.cpu(`${name}, at its fastest`, timed, { warmUps: 0, samples: 16, prepare });
  return { ...row, milliseconds: fastest };
}
