import { Bolts, type Bolt } from 'fulgur';
import { afterAll, beforeEach, expect, test } from 'vitest';
import { setToFit } from '../../demos/bolts/coarsening.js';
import { boltsAt, ends, FIRST_ENDS, nextPeak, settings } from '../../demos/bolts/show.js';
import { verdictOn } from '../../demos/bolts/verdict.js';
import { device, encode } from '../support/gpu.js';

const part = await Bolts.create(device, { maxSegments: 1 << 16 });
const defaults = { ...settings };
afterAll(() => part.destroy());
beforeEach(() => {
  Object.assign(settings, defaults);
  ends.splice(0, 2, ...FIRST_ENDS);
});

const wanted = (time = 0): Bolt[] => boltsAt({ time, elapsed: 1, flashes: true, height: 720 }).bolts;

async function verify(time = 0): Promise<string> {
  const { bolts } = setToFit(part, wanted(time), 1);
  encode(part);
  return verdictOn(bolts, await part.read());
}

test('too many segments give every bolt coarser, and no coarser than they must be', async () => {
  Object.assign(settings, { count: 64, detail: 0.01 });
  const { bolts, coarsening } = setToFit(part, wanted(), 1);
  expect([bolts.length, coarsening > 1]).toEqual([64, true]);
  expect(() => part.set(bolts.map((bolt) => ({ ...bolt, detail: bolt.detail! / 2 })))).toThrow(/segments/);
  expect(await verify()).toMatch(/agree on [\d,]{6} segments/);
});

test('ends that meet, or nearly, agree wherever they are', async () => {
  const verdicts: string[] = [];
  for (const at of [
    [-6, 0, 0],
    [8.3, 100.7, 0],
    [-431.3, 377.7, 250.1],
  ]) {
    for (const gap of [0, 1e-7, 1e-3, 0.3, 2]) {
      for (const [dimensions, show, count] of [
        ['2D', 'still', 1],
        ['3D', 'arc', 1],
        ['3D', 'still', 3],
      ] as const) {
        Object.assign(settings, { dimensions, show, count, displacement: 90 });
        ends.splice(
          0,
          2,
          at,
          at.map((value) => value + gap),
        );
        verdicts.push(`${at.join()} ${gap} ${dimensions}: ${await verify(0.4)}`);
      }
    }
  }
  expect(verdicts.filter((verdict) => !/agree on [1-9]/.test(verdict))).toEqual([]);
});

test('between strikes there is nothing to agree on, and at the next peak there is', async () => {
  settings.show = 'strike';
  expect(await verify(1.19)).toBe('There is no bolt to verify.');
  expect(await verify(nextPeak(1.19))).toMatch(/agree on [1-9]/);
});

test('other segments than the CPU makes differ', async () => {
  await verify();
  const segments = await part.read();
  expect(verdictOn(wanted(), segments.slice(1))).toMatch(/differ/);
  settings.seed++;
  expect(verdictOn(wanted(), segments)).toMatch(/differ/);
});

test('an arc writhes only while flashes are on', () => {
  settings.show = 'arc';
  const arcAt = (time: number, flashes: boolean): Bolt[] => boltsAt({ time, elapsed: 1, flashes, height: 720 }).bolts;
  expect(arcAt(2, true)).not.toEqual(arcAt(1, true));
  expect(arcAt(2, false)).toEqual(arcAt(1, false));
});
