import { Bolts, Lines, naturalBolt, View, type Bolt } from 'fulgur';
import { subdivideBolts } from 'fulgur/cpu';
import { LightningStrike } from 'three-0.152/examples/jsm/geometries/LightningStrike.js';
import { SEGMENT } from '../../wgsl/gpu/segments.wgsl';
import { timedPass } from '../../src/gpu/pass-timer.js';
import { requireEqual, type Bench, type Row, type SuiteResult } from '../harness.js';

const SIZE = [960, 540];

const forest = (count: number, branching: number): Bolt[] =>
  Array.from({ length: count }, (_, seed) => {
    const x = 160 * (seed / count - 0.5);
    // 512 segments to a trunk, as the peer makes by default.
    return naturalBolt({
      from: [x, 100, 0],
      to: [x + 5, 0, 0],
      seed,
      displacement: 25.6,
      detail: 0.1,
      branching,
      width: 1,
    });
  });

const millionsPerSecond = (segments: number, { milliseconds }: Row): number => segments / milliseconds / 1000;

async function timeDrawing(bench: Bench, bolts: Bolts): Promise<Row> {
  const { device } = bench;
  const lines = await Lines.create(device, { target: { colorFormat: 'rgba16float' }, blend: 'add' });
  const target = device.createTexture({ size: SIZE, format: 'rgba16float', usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const view = new View(device);
  view.setCamera({ position: [0, 50, 110], target: [0, 50, 0] }, SIZE);
  lines.setSegments(bolts);
  await bench.submit((encoder) => bolts.encode(encoder));
  const row = await bench.gpu(
    `Lines: drawing ${bolts.segmentCount} segments at ${SIZE.join('×')}`,
    (encoder, timer) => {
      const pass = encoder.beginRenderPass({
        ...timedPass('lines', timer),
        colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      });
      lines.draw(pass, view);
      pass.end();
    },
  );
  for (const owned of [lines, target, view]) owned.destroy();
  return row;
}

export async function boltsSuite(bench: Bench): Promise<SuiteResult> {
  const bolts = await Bolts.create(bench.device, { maxSegments: 1 << 21 });
  const sample = forest(16, 0.62);
  bolts.set(sample);
  await bench.submit((encoder) => bolts.encode(encoder));
  const [actual, expected] = [await bolts.read(), subdivideBolts(sample)];
  requireEqual(
    'Bolts against their twin',
    actual.flatMap(({ to }) => to),
    expected.flatMap(({ to }) => to),
    0.01,
  );

  const strike = new LightningStrike();
  let peerSegments = 0;
  const peer = await bench.cpu('three@0.152.2 LightningStrike, 100 updates (it also builds prisms)', () => {
    peerSegments = 0;
    for (let update = 0; update < 100; update++) {
      strike.update(update / 10);
      peerSegments += strike.currentIndex / 18;
    }
  });
  const twin = await bench.cpu(`CPU twin: ${expected.length} segments, forked`, () => subdivideBolts(sample));
  const figures: SuiteResult['figures'] = [
    { name: 'LightningStrike', value: millionsPerSecond(peerSegments, peer), unit: 'million segments/s' },
    { name: 'CPU twin', value: millionsPerSecond(expected.length, twin), unit: 'million segments/s' },
  ];
  const rows = [peer, twin];
  for (const [kind, list] of [
    ['bare', forest(2048, 0)],
    ['forked', forest(200, 0.62)],
  ] as const) {
    bolts.set(list);
    const row = await bench.gpu(
      `Bolts: set and subdivide ${bolts.segmentCount} segments, ${kind}`,
      (encoder, timer) => {
        bolts.set(list);
        bolts.encode(encoder, timer);
      },
      { warmUps: 6, samples: 11 },
    );
    const rate = millionsPerSecond(bolts.segmentCount, row);
    rows.push(row);
    figures.push(
      { name: `Bolts, ${kind}`, value: rate, unit: 'million segments/s' },
      { name: `Bolts, ${kind}, against LightningStrike`, value: rate / figures[0].value, unit: '×', atLeast: 20 },
      ...bench.hardwareTarget(`A million segments, ${kind}`, row, 0.1, 1e6 / bolts.segmentCount),
    );
  }
  bolts.set(sample);
  rows.push(await timeDrawing(bench, bolts));
  bolts.destroy();
  return {
    workload: 'bolts of 512 segments to a trunk',
    rows,
    figures: [...figures, { name: 'A segment', value: SEGMENT.size, unit: 'bytes', atMost: 48 }],
  };
}
