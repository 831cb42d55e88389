import fc from 'fast-check';
import { Bolts, Lines, View, type DepthDirection, type LinesOptions, type Polyline } from 'fulgur';
import { subdivideBolts } from 'fulgur/cpu';
import { describe, expect, test } from 'vitest';
import { saturate } from '../../src/core/scalar.js';
import { distance, dot, lerp, subtract } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { drawFloatPicture, FLOAT_TARGET, type FloatPicture } from '../support/float-target.js';
import { device, encode } from '../support/gpu.js';
import { maxDifference } from '../support/pictures.js';

const SIZE = [128, 128];
const createLines = (options: Partial<LinesOptions> = {}): Promise<Lines> =>
  Lines.create(device, { target: FLOAT_TARGET, ...options });
const [over, additive] = [await createLines(), await createLines({ blend: 'add' })];
const flat = new View(device);
flat.set2D({ centre: [64, 64] }, SIZE);

function draw(list: Polyline[], lines = additive, view = flat, depth = 1): Promise<FloatPicture> {
  lines.set(list);
  return drawFloatPicture(SIZE, (pass) => lines.draw(pass, view), depth);
}

const reds = ({ data }: FloatPicture): Float32Array => data.filter((_, at) => at % 4 === 0);
const columnSum = (picture: FloatPicture, x: number): number =>
  Array.from({ length: 128 }, (_, y) => picture.at(x, y)).reduce((sum, value) => sum + value);

/** The ideal picture: coverage by the distance to the nearest segment. */
function ideal(points: readonly number[][], width: number): Float32Array {
  return new Float32Array(128 * 128).map((_, at) => {
    const pixel = [(at % 128) + 0.5, (at >> 7) + 0.5, 0];
    const distances = points.slice(1).map((end, index) => {
      const [a, b] = [
        [...points[index], 0],
        [...end, 0],
      ];
      return distance(pixel, lerp(a, b, saturate(dot(subtract(pixel, a), subtract(b, a)) / distance(a, b) ** 2)));
    });
    return saturate(width / 2 + 0.5 - Math.min(...distances));
  });
}

describe.each([
  ['translucent', over],
  ['additive', additive],
])('%s', (_, lines) => {
  test('three points in a row are as bright at the joint as in the middle', async () => {
    const picture = await draw(
      [
        {
          points: [
            [14.5, 64.5],
            [64.5, 64.5],
            [114.5, 64.5],
          ],
          width: 10,
          alpha: 0.5,
        },
      ],
      lines,
    );
    for (let x = 20; x < 108; x++) expect([picture.at(x, 64), picture.at(x, 68)]).toEqual([0.5, 0.5]);
  });

  test('a joint of any angle is round, with no pixel drawn twice or missed', async () => {
    const property = fc.asyncProperty(
      fc.nat(23),
      fc.nat(23),
      fc.integer({ min: 1, max: 20 }),
      fc.constantFrom(64, 64.5),
      async (first, second, width, centre) => {
        const arm = (turn: number): number[] =>
          [Math.cos, Math.sin].map((wave) => centre + 45 * wave((turn * Math.PI) / 12));
        const points = [arm(first), [centre, centre], arm(second)];
        const picture = await draw([{ points, width, alpha: 0.5 }], lines);
        expect(
          maxDifference(
            reds(picture),
            ideal(points, width).map((coverage) => coverage / 2),
          ),
        ).toBeLessThan(0.01);
      },
    );
    await fc.assert(property, {
      seed: 1,
      numRuns: 25,
      examples: [
        [0, 12, 10, 64.5],
        [3, 9, 10, 64],
        [0, 6, 10, 64.5],
        [0, 1, 20, 64],
      ],
    });
  });
});

test('a closed curve of segments much shorter than its width is even all round', async () => {
  const points = Array.from({ length: 201 }, (_, step) =>
    [Math.cos, Math.sin].map((wave) => 64 + 40 * wave(((step % 200) * Math.PI) / 100)),
  );
  expect(maxDifference(reds(await draw([{ points, width: 12 }])), ideal(points, 12))).toBeLessThan(0.02);
});

test('a repeated point changes nothing, and a line of length 0 is a dot', async () => {
  const [a, b, c] = [
    [20, 20],
    [64, 90],
    [100, 30],
  ];
  const plain = await draw([{ points: [a, b, c], width: 9 }]);
  expect(maxDifference((await draw([{ points: [a, a, b, b, b, c, c], width: 9 }])).data, plain.data)).toBe(0);
  const dotted = await draw([{ points: [b, b], width: 10 }, { points: [] }]);
  expect(reds(dotted).reduce((sum, value) => sum + value)).toBeCloseTo(Math.PI * 25, -0.3);
});

test('separate lines that touch keep their own caps', async () => {
  const picture = await draw([
    {
      points: [
        [20, 64],
        [64, 64],
      ],
      width: 20,
    },
    {
      points: [
        [64, 64],
        [110, 64],
      ],
      width: 2,
    },
  ]);
  expect(picture.at(68, 69)).toBe(1);
});

test('a width from 8 to 0 tapers steadily across joints, and fades under a pixel', async () => {
  const steps = Array.from({ length: 17 }, (_, step) => step);
  const picture = await draw([
    { points: steps.map((step) => [8 + 7 * step, 64.3]), width: steps.map((step) => 8 - step / 2) },
  ]);
  for (let x = 9; x < 120; x++)
    expect(Math.abs(columnSum(picture, x) - (8 * (120 - x - 0.5)) / 112)).toBeLessThan(0.02);
});

test('colour runs from point to point', async () => {
  const picture = await draw([
    {
      points: [
        [0, 64],
        [128, 64],
      ],
      width: 4,
      color: ['#f00', [0, 0, 2]],
    },
  ]);
  expect([picture.at(32, 64, 0), picture.at(32, 64, 2)]).toEqual([expect.closeTo(0.746, 2), expect.closeTo(0.508, 2)]);
});

test('a line that leaves the screen and comes back is drawn in both stretches', async () => {
  const points = [
    [30, 30],
    [5000, 30],
    [5000, 90],
    [30, 90],
  ];
  expect(maxDifference(reds(await draw([{ points, width: 6 }])), ideal(points, 6))).toBeLessThan(0.01);
});

describe.each<DepthDirection>(['standard', 'reversed'])('in perspective, with %s depth', (depthDirection) => {
  const target = { ...FLOAT_TARGET, depthDirection };
  const view = new View(device);
  view.setCamera({ position: [0, 0, 0], target: [0, 0, -1], fieldOfView: 90, near: 1 }, SIZE, depthDirection);
  const depthAt = (away: number): number => (depthDirection === 'reversed' ? 1 / away : 1 - 1 / away);

  test.each(['pixels', 'world'] as const)(
    'a segment that ends behind the camera looks cut at the near plane (%s)',
    async (widthUnits) => {
      const lines = await createLines({ target, widthUnits });
      const width = widthUnits === 'pixels' ? 6 : 0.1;
      const whole = await draw(
        [
          {
            points: [
              [-2, 1, -9],
              [1.75, -0.5, 3],
            ],
            width,
          },
        ],
        lines,
        view,
        depthAt(Infinity),
      );
      const cut = await draw(
        [
          {
            points: [
              [-2, 1, -9],
              [0.5, 0, -1],
            ],
            width,
          },
        ],
        lines,
        view,
        depthAt(Infinity),
      );
      expect(cut.at(96, 64)).toBe(1);
      expect(maxDifference(whole.data, cut.data)).toBeLessThan(0.01);
      const behind = await draw(
        [
          {
            points: [
              [-2, 1, 9],
              [1, 0, 3],
            ],
            width,
          },
        ],
        lines,
        view,
        depthAt(Infinity),
      );
      expect(new Set(behind.data)).toEqual(new Set([0]));
    },
  );

  test('world widths shrink with distance, and depth hides what is behind', async () => {
    const lines = await createLines({ target, widthUnits: 'world' });
    const across = (away: number): Polyline[] => [
      {
        points: [
          [-20, 0, -away],
          [20, 0, -away],
        ],
        width: 1,
      },
    ];
    expect(columnSum(await draw(across(4), lines, view, depthAt(10)), 64)).toBeCloseTo(16, 1);
    expect(columnSum(await draw(across(8), lines, view, depthAt(10)), 64)).toBeCloseTo(8, 1);
    expect(columnSum(await draw(across(12), lines, view, depthAt(10)), 64)).toBe(0);
  });
});

test("a Bolts' buffer draws as its twin's points do", async () => {
  const list = [{ from: [20, 5], to: [100, 120], seed: 4, width: 3, color: '#fff' }];
  const bolts = await Bolts.create(device);
  bolts.set(list);
  encode(bolts);
  additive.setSegments(bolts);
  const picture = await drawFloatPicture(SIZE, (pass) => additive.draw(pass, flat));
  const segments = subdivideBolts(list);
  const twin = await draw([
    {
      points: [segments[0].from, ...segments.map(({ to }) => to)],
      width: [3, ...segments.map(({ toWidth }) => toWidth)],
    },
  ]);
  expect(columnSum(picture, 60)).toBeGreaterThan(2);
  expect(maxDifference(picture.data, twin.data)).toBeLessThan(0.01);
});

test('bad lines are refused', async () => {
  await expectRefusal(
    () =>
      over.set([
        {
          points: [
            [0, 0],
            [1, NaN],
          ],
        },
      ]),
    /lines\[0\].points\[1\]/,
  );
  await expectRefusal(
    () =>
      over.set([
        {
          points: [
            [0, 0],
            [1, 1],
          ],
          width: [1],
        },
      ]),
    /width.length is 1, but must be 2/,
  );
  await expectRefusal(() => createLines({ widthUnits: 'miles' as never }), /one of "pixels", "world"/);
});
