import fc from 'fast-check';
import { LEADER_SECONDS, Lightning, STRIKE_SECONDS, strikeAt, type Strike } from 'fulgur';
import { expect, test } from 'vitest';
import { strokesOf } from '../../src/bolts/strike-timing.js';

const strike: Strike = { from: [0, 90, 0], to: [0, 0, 0], seed: 5, time: 10 };

test('a strike goes from leader to stroke to afterglow, and leaves nothing', () => {
  const states = Array.from({ length: 200 }, (_, step) => strikeAt(strike, 9.9 + step / 100));
  expect([...new Set(states.map((state) => state?.stage))]).toEqual([undefined, 'leader', 'stroke', 'afterglow']);
  const growth = states.flatMap((state) => state?.growth ?? []);
  expect(growth).toEqual(growth.toSorted((a, b) => a - b));
  expect(strikeAt(strike, 10 + LEADER_SECONDS)).toMatchObject({ growth: 1, flash: expect.closeTo(1, 6) });
  for (let seed = 0; seed < 200; seed++)
    expect(strikeAt({ ...strike, seed }, 10 + STRIKE_SECONDS - 0.001)?.steady).toBe(0);
});

test('a flash has about 3.7 strokes, about 60 ms apart', () => {
  const flashes = Array.from({ length: 4000 }, (_, seed) => strokesOf({ ...strike, seed }));
  const gaps = flashes.flatMap((strokes) => strokes.slice(1).map(({ start }, at) => start - strokes[at].start));
  expect(flashes.flat().length / flashes.length).toBeCloseTo(3.7, 0.5);
  expect(gaps.reduce((sum, gap) => sum + gap) / gaps.length).toBeCloseTo(0.06, 2.5);
});

test('scrubbing back shows the same frame, and reports no second impact', () => {
  let impacts = 0;
  const lightning = new Lightning({ onImpact: () => impacts++ });
  const at = (time: number): unknown => lightning.update({ strikes: [strike], time, elapsed: 1 });
  const first = [10.1, 10.25, 10.4].map(at);
  expect([10.4, 10.25, 10.1].map(at)).toEqual(first.toReversed());
  expect(impacts).toBe(1);
});

test('however strikes and time are given, the light jumps at most three times in a real second', () => {
  const times = fc.array(
    fc.nat(4000).map((step) => step / 1000),
    { minLength: 1, maxLength: 120, size: 'max' },
  );
  const property = fc.property(times, times, fc.boolean(), (starts, scrubbed, plays) => {
    const strikes = starts.map((time, seed) => ({ ...strike, time, seed }));
    const lightning = new Lightning();
    const flashes = Array.from(
      { length: 240 },
      (_, frame) =>
        lightning.update({ strikes, time: plays ? frame / 60 : scrubbed[frame % scrubbed.length], elapsed: 1 / 60 })
          .flash,
    );
    const jumps = flashes.flatMap((flash, frame) =>
      flash && (flash.key !== flashes[frame - 1]?.key || flash.level > flashes[frame - 1]!.level) ? [frame] : [],
    );
    expect(jumps.filter((frame, at) => jumps[at + 3] <= frame + 60)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});
