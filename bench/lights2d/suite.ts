import { LightMap, Lights2D, type Lights2DState } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { randomStream } from '../../src/core/hash.js';
import { requireEqual, type Bench, type Row, type SuiteResult } from '../harness.js';
import { createPeers } from './peers.js';

const SIZE = [960, 540];
/** The map's square pixels for each light, where the size of the map is what varies. */
const AREA_PER_LIGHT = 8000;

/** Lights of radius 64 around the origin. The first `count` of a larger map are those of a smaller one. */
function scattered(count: number, placeOf: (index: number, random: () => number) => number[]): LightMap {
  const [map, random] = [new LightMap(), randomStream(1)];
  for (let index = 0; index < count; index++) {
    map.lights.add({
      position: placeOf(index, random),
      radius: 64,
      luminosity: 0.15,
      color: ['#f84', '#48f', '#8f4'][index % 3],
    });
  }
  return map;
}

function onSpiral(index: number, random: () => number): number[] {
  const [away, angle] = [Math.sqrt((index * AREA_PER_LIGHT) / Math.PI), 2 * Math.PI * random()];
  return [away * Math.cos(angle), away * Math.sin(angle)];
}

export async function lights2dSuite(bench: Bench): Promise<SuiteResult> {
  const lights = await Lights2D.create(bench.device);
  const stateOf = (map: LightMap, x = 0): Lights2DState => ({
    map,
    view: { centre: [x, 0], size: SIZE },
    ambient: [0.02, 0.02, 0.04],
  });
  const frames = (name: string, map: LightMap, pan: number, samples: number): Promise<Row> =>
    bench.gpu(
      name,
      (encoder, timer, sample) => {
        lights.set(stateOf(map, pan * (sample - samples / 2)));
        lights.encode(encoder, timer);
      },
      { samples, warmUps: 4 },
    );
  const small = await frames('A map of 1,000 lights, panning', scattered(1000, onSpiral), 25, 61);
  const large = await frames('A map of 100,000 lights, panning', scattered(100_000, onSpiral), 25, 61);

  const crowded = scattered(1000, (_, random) => SIZE.map((side) => side * (random() - 0.5)));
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
  for (const owned of [lights, peers]) owned.destroy();
  return {
    workload: `lights of radius 64 at ${SIZE.join('×')}`,
    rows: [small, large, binned, loop, quads, twin],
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
      { name: 'Binning against a quad each', value: quads.milliseconds / binned.milliseconds, unit: '×' },
    ],
  };
}
