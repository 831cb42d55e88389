import { Lights2D, type LightMap, type Lights2DState, type PassTimer } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { median, requireEqual, type Bench, type Row, type SuiteResult } from '../harness.js';
import { maze, onSpiral, scattered, withWalls } from './maps.js';
import { onCpuFigures } from './on-cpu.js';
import { createPeers } from './peers.js';

const SIZE = [960, 540];

const inView = (_: number, random: () => number): number[] => SIZE.map((side) => side * (random() - 0.5));
const stateOf = (map: LightMap, x = 0): Lights2DState => ({
  map,
  view: { centre: [x, 0], size: SIZE },
  ambient: [0.02, 0.02, 0.04],
});

function record(lights: Lights2D, state: Lights2DState, encoder: GPUCommandEncoder, timer?: PassTimer): void {
  lights.set(state);
  lights.encode(encoder, timer);
}

/** The median time of `set` and `encode` in a panning view. The commands are dropped, so that no kernel shares the cores. */
function mainThreadTime(bench: Bench, lights: Lights2D, map: LightMap): number {
  const times = Array.from({ length: 45 }, (_, frame) => {
    const start = performance.now();
    record(lights, stateOf(map, frame % 8), bench.device.createCommandEncoder());
    return performance.now() - start;
  });
  return median(times.slice(20));
}

/** At every 3,499th pixel, since the twin tries every wall for every lamp. */
async function requireTwin(name: string, lights: Lights2D, state: Lights2DState): Promise<void> {
  const [{ data }, twin] = [await lights.read(), new CpuLights2D(state)];
  for (let pixel = 0; pixel < SIZE[0] * SIZE[1]; pixel += 3499) {
    const expected = twin.sumLight((pixel % SIZE[0]) + 0.5, Math.floor(pixel / SIZE[0]) + 0.5);
    requireEqual(`${name} against its twin`, data.subarray(3 * pixel, 3 * pixel + 3), expected, 0.01);
  }
}

async function shadowRows(bench: Bench, lights: Lights2D): Promise<Omit<SuiteResult, 'workload'>> {
  const few = { samples: bench.isHardware ? 7 : 3, warmUps: 1 };
  const [thousand, tenThousand] = [1000, 10_000].map((count) => withWalls(scattered(count, inView)));
  const figures = [
    {
      name: 'Main thread, 1,000 lights among walls',
      value: mainThreadTime(bench, lights, thousand),
      unit: 'ms',
      atMost: 3,
    },
    {
      name: 'Main thread, 10,000 lights among walls',
      value: mainThreadTime(bench, lights, tenThousand),
      unit: 'ms',
      atMost: 20,
    },
  ];
  const rows = [];
  for (const [name, map] of [
    ['1,000 in view, among walls', thousand],
    ['700 lamps that each reach across a 256² maze', maze(700)],
  ] as const) {
    rows.push(await bench.gpu(name, (encoder, timer) => record(lights, stateOf(map), encoder, timer), few));
    await requireTwin(name, lights, stateOf(map));
  }
  return { rows, figures };
}

async function bounceRows(bench: Bench): Promise<Omit<SuiteResult, 'workload'>> {
  const lights = await Lights2D.create(bench.device, { maxSize: SIZE, bounce: true });
  const rows = [];
  for (const [name, glowsEvery] of [
    ['one wall in 60', 60],
    ['every wall', 1],
  ] as const) {
    const state = stateOf(withWalls(scattered(0, inView), glowsEvery));
    const how = { samples: bench.isHardware ? 7 : 3, warmUps: 1 };
    rows.push(
      await bench.gpu(`Bounced light, ${name} glowing`, (encoder, timer) => record(lights, state, encoder, timer), how),
    );
  }
  lights.destroy();
  const value = rows[1].milliseconds / rows[0].milliseconds;
  return { rows, figures: [{ name: 'Bounced light, 60 times the emitters', value, unit: '×', atMost: 1.2 }] };
}

export async function lights2dSuite(bench: Bench): Promise<SuiteResult> {
  // First, so that no code is warm.
  const onCpu = await onCpuFigures(bench);
  const lights = await Lights2D.create(bench.device);
  const frames = (name: string, map: LightMap, pan: number, samples: number): Promise<Row> =>
    bench.gpu(
      name,
      (encoder, timer, sample) => record(lights, stateOf(map, pan * (sample - samples / 2)), encoder, timer),
      { samples, warmUps: 4 },
    );
  const small = await frames('A map of 1,000 lights, panning', scattered(1000, onSpiral), 25, 61);
  const large = await frames('A map of 100,000 lights, panning', scattered(100_000, onSpiral), 25, 61);

  const crowded = scattered(1000, inView);
  const binned = await frames('1,000 in view: Lights2D', crowded, 0, 7);
  const [{ data }, peers] = [await lights.read(), await createPeers(bench.device, stateOf(crowded))];
  const once = { samples: bench.isHardware ? 7 : 1, warmUps: Number(bench.isHardware) };
  const loop = await bench.gpu('1,000 in view: a shader that loops over all', peers.loopOverAll, {
    ...once,
    isPeer: true,
  });
  requireEqual('The loop against Lights2D', await peers.read(), data, 1 / 255);
  const quads = await bench.gpu('1,000 in view: an additive quad each (it can cast no shadow)', peers.addQuads, {
    isPeer: true,
  });
  // Blending rounds to a half float after every light.
  requireEqual('The quads against Lights2D', await peers.read(), data, 0.02);
  let expected: Float32Array = new Float32Array();
  const twin = await bench.cpu('1,000 in view: CPU twin', () => (expected = new CpuLights2D(stateOf(crowded)).read()), {
    samples: 1,
    warmUps: 0,
  });
  requireEqual('Lights2D against its twin', data, expected, 1 / 255);
  const [shadows, bounce] = [await shadowRows(bench, lights), await bounceRows(bench)];
  for (const owned of [lights, peers]) owned.destroy();
  return {
    workload: `lights of radius 64 at ${SIZE.join('×')}`,
    rows: [small, large, binned, loop, quads, twin, ...shadows.rows, ...bounce.rows],
    figures: [
      {
        name: '100,000 lights against 1,000, at equal density',
        value: large.milliseconds / small.milliseconds,
        unit: '×',
        atMost: 1.2,
      },
      {
        name: 'Binning against the loop over all',
        value: loop.milliseconds / binned.milliseconds,
        unit: '×',
        atLeast: 10,
      },
      { name: 'Binning against a quad each', value: quads.milliseconds / binned.milliseconds, unit: '×', atLeast: 1 },
      ...shadows.figures,
      ...bounce.figures,
      ...onCpu,
    ],
  };
}
