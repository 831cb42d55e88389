import fc from 'fast-check';
import { Bolts, electricArc, naturalBolt, type Bolt, type BoltSegment } from 'fulgur';
import { subdivideBolts } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { add, distance, dot, lerp, normalize, subtract } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { countCalls, creationsDuring, device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

const bolts = await Bolts.create(device, { maxSegments: 1 << 18 });
const BOLT = { from: [0, 90, 0], to: [4, 0, 2], seed: 7, displacement: 32, detail: 0.5, branching: 0 };

function onGpu(list: readonly Bolt[]): Promise<BoltSegment[]> {
  bolts.set(list);
  encode(bolts);
  return bolts.read();
}

/** Which segments carry on from the one before, and which bolt each belongs to. */
const topologyOf = (segments: BoltSegment[]): string =>
  segments
    .map(({ from, bolt }, index) => `${bolt}${index > 0 && distance(from, segments[index - 1].to) === 0 ? '-' : '|'}`)
    .join('');
const pointsOf = (segments: BoltSegment[]): number[] => segments.flatMap(({ from, to }) => [...from, ...to]);

test('GPU and CPU agree on count, topology, position, width and colour', async () => {
  const unit = fc.nat(1000).map((value) => value / 1000);
  const point = fc.array(fc.integer({ min: -200, max: 200 }), { minLength: 3, maxLength: 3 });
  const bolt = fc
    .record({
      from: point,
      span: point.filter((span) => Math.hypot(span[0], span[1]) > 5),
      flat: fc.boolean(),
      seed: fc.integer(),
      rough: unit,
      depth: fc.nat(9),
      branching: unit,
      growth: unit,
      fadeIn: unit,
      phase: unit,
    })
    .map(({ from, span, flat, rough, depth, phase, ...rest }): Bolt => {
      const displacement = (0.01 + rough) * Math.hypot(span[0], span[1]);
      const [start, end] = [from, add(from, span)].map((each) => each.slice(0, flat ? 2 : 3));
      return {
        from: start,
        to: end,
        displacement,
        detail: (1.5 * displacement) / 2 ** depth,
        phase: 900 * phase - 450,
        ...rest,
      };
    });
  const property = fc.asyncProperty(fc.array(bolt, { maxLength: 6 }), async (list) => {
    const [actual, expected] = [await onGpu(list), subdivideBolts(list)];
    expect(topologyOf(actual)).toBe(topologyOf(expected));
    const lengths = list.map(({ from, to }) => Math.hypot(...to.map((value, axis) => value - from[axis])));
    const relative = (segments: BoltSegment[]): number[] =>
      segments.flatMap(({ from, to, bolt: index }) => [...from, ...to].map((value) => value / lengths[index]));
    expect(maxDifference(relative(actual), relative(expected))).toBeLessThan(1e-4);
    const looks = (segments: BoltSegment[]): number[] =>
      segments.flatMap((each) => [each.fromWidth, each.toWidth, ...each.fromColor, ...each.toColor]);
    expect(maxDifference(looks(actual), looks(expected))).toBeLessThan(1e-3);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('displacement 32 and detail 0.5 give 128 joined segments, each midpoint within its bound', async () => {
  const segments = await onGpu([BOLT]);
  expect(topologyOf(segments)).toBe(`0|${'0-'.repeat(127)}`);
  const points = [...segments.map(({ from }) => from), segments[127].to];
  expect([points[0], points[128]]).toEqual([BOLT.from, BOLT.to]);
  for (let half = 64, displacement = 32; half >= 1; half /= 2, displacement /= 2) {
    for (let at = half; at < 128; at += 2 * half) {
      expect(distance(points[at], lerp(points[at - half], points[at + half], 0.5))).toBeLessThan(
        displacement / 2 + 1e-4,
      );
    }
  }
});

test('a bolt depends on neither its batch nor its order', async () => {
  const forked = { ...BOLT, branching: 0.6 };
  const others = [{ ...BOLT, seed: 1, detail: 20 }, naturalBolt({ from: [5, 5], to: [90, 0] })];
  const alone = pointsOf(await onGpu([forked]));
  expect(pointsOf((await onGpu([...others, forked])).filter(({ bolt }) => bolt === 2))).toEqual(alone);
  expect(maxDifference(pointsOf(await onGpu([{ ...forked, seed: 8 }])), alone)).toBeGreaterThan(1);
});

test('finer detail refines the same shape, branches included', async () => {
  const [coarse, fine] = [
    await onGpu([{ ...BOLT, branching: 0.5 }]),
    await onGpu([{ ...BOLT, branching: 0.5, detail: 0.25 }]),
  ];
  const [before, after] = [
    coarse.flatMap(({ from }) => from),
    fine.filter((_, index) => index % 2 === 0).flatMap(({ from }) => from),
  ];
  expect(maxDifference(before.slice(0, 3 * 128), after.slice(0, 3 * 128))).toBeLessThan(1e-4);
  // A twig that starts in the middle of a coarse segment follows that point as it is refined.
  expect(maxDifference(before, after)).toBeLessThan(BOLT.detail / 2);
});

test('branches start on their parent, fork again, and are thinner and dimmer', async () => {
  const segments = await onGpu([{ ...BOLT, branching: 0.6, detail: 0.02 }]);
  const starts = segments.flatMap(({ from }, index) =>
    index > 0 && distance(from, segments[index - 1].to) > 0 ? [index] : [],
  );
  const parents = starts.map((start) => segments.findIndex(({ from }) => distance(from, segments[start].from) < 1e-4));
  expect(parents.some((parent) => parent >= starts[0])).toBe(true);
  starts.forEach((start, at) => {
    expect(parents[at]).toBeLessThan(start);
    expect(segments[start].fromWidth).toBeLessThan(segments[parents[at]].fromWidth);
    expect(segments[start].toWidth).toBeLessThan(segments[start].fromWidth);
    expect(segments[start].fromColor[2]).toBeLessThan(segments[parents[at]].fromColor[2]);
  });
});

test('a 2D bolt stays in its plane', async () => {
  const segments = await onGpu([naturalBolt({ from: [10, 10], to: [300, 500], seed: 3 })]);
  expect(segments.every(({ from, to }) => from[2] === 0 && to[2] === 0)).toBe(true);
});

test('a bolt a million blocks out is as exact as one at the origin', async () => {
  const far = [{ ...BOLT, from: add(BOLT.from, [1e6, 0, -1e8]), to: add(BOLT.to, [1e6, 0, -1e8]) }];
  expect(maxDifference(pointsOf(await onGpu(far)), pointsOf(subdivideBolts(far)))).toBeLessThan(1e-3);
});

test.each([2, 3])('the natural preset turns by about 16° between segments in %iD', (dimensions) => {
  const turns = Array.from({ length: 30 }, (_, seed) => {
    const directions = subdivideBolts([
      naturalBolt({ from: BOLT.from.slice(0, dimensions), to: BOLT.to.slice(0, dimensions), seed, branching: 0 }),
    ]).map(({ from, to }) => normalize(subtract(to, from)));
    return directions.slice(1).map((direction, at) => (Math.acos(dot(direction, directions[at])) * 180) / Math.PI);
  }).flat();
  expect(Math.abs(turns.reduce((sum, turn) => sum + turn) / turns.length - 16)).toBeLessThan(1);
});

test('an arc writhes smoothly while its ends move', () => {
  const at = (time: number): number[] =>
    pointsOf(
      subdivideBolts([electricArc({ from: [0, 0, 0], to: [50 * Math.cos(time), 50 * Math.sin(time), 0] }, time)]),
    );
  for (let time = -1; time < 6; time += 0.125)
    expect(maxDifference(at(time - 0.001), at(time + 0.001))).toBeLessThan(0.4);
  const still = (time: number): number[] =>
    pointsOf(subdivideBolts([electricArc({ from: [0, 0], to: [50, 0] }, time)]));
  expect(maxDifference(still(0), still(1))).toBeGreaterThan(1);
});

test('equal ends and an empty list are fine', async () => {
  const segments = await onGpu([{ ...BOLT, to: BOLT.from, branching: 1 }, naturalBolt({ from: [0, 90], to: [0, 90] })]);
  expect(segments.every(({ from, to }) => distance(from, BOLT.from) === 0 && distance(to, BOLT.from) === 0)).toBe(true);
  expect(await onGpu([])).toEqual([]);
});

test('unchanged bolts cost nothing, and changed ones create nothing', async () => {
  await onGpu([BOLT]);
  const encoder = device.createCommandEncoder();
  expect(countCalls(encoder, ['beginComputePass'], () => bolts.encode(encoder))).toEqual([]);
  bolts.set([{ ...BOLT, seed: 2 }]);
  expect(creationsDuring(() => bolts.encode(device.createCommandEncoder()))).toEqual([]);
  bolts.invalidate();
  encode(bolts);
  expect(maxDifference(pointsOf(await bolts.read()), pointsOf(subdivideBolts([{ ...BOLT, seed: 2 }])))).toBeLessThan(
    1e-3,
  );
});

test('bad input is refused with what would fit, and the bolts stay', async () => {
  await onGpu([BOLT]);
  await expectRefusal(
    () => bolts.set([{ ...BOLT, detail: 0 }]),
    /bolts\[0\].detail is 0, but must be a finite number above 0/,
  );
  await expectRefusal(() => bolts.set([BOLT, { ...BOLT, to: [0, NaN, 0] }]), /bolts\[1\].to is \[0, NaN, 0\]/);
  await expectRefusal(() => bolts.set([{ ...BOLT, to: [0, 0] }]), /3 numbers, like from/);
  await expectRefusal(() => bolts.set([{ ...BOLT, detail: 1e-300 }]), /maxSegments is 262144/, 'limit-exceeded');
  await expectRefusal(
    () => bolts.set(Array<Bolt>(5000).fill(BOLT)),
    /640000 segments.*first 2048 would fit.*detail 4 times as large/,
    'limit-exceeded',
  );
  await expectRefusal(() => Bolts.create(device, { maxSegments: 3e6 }), /device allows/, 'limit-exceeded');
  encode(bolts);
  expect(await bolts.read()).toHaveLength(128);
});
