// How the flood grows with its window, what a move costs, and how much of the memory's speed it uses.
import { FloodLight } from 'fulgur';
import { boxVolume, growBox } from '../../src/core/box.js';
import type { Bench, Figure, Row, SuiteResult } from '../harness.js';
import { caveWorld, tiledWorld } from './cave-world.js';

const COPY_BYTES = 2 ** 27;
/** The least that any flood must move for a cell: its id in, and its texel out. */
const BYTES_PER_CELL = 2 + 4;

async function timeCopy(bench: Bench): Promise<Row> {
  const usage = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const buffers = [0, 1].map(() => bench.device.createBuffer({ size: COPY_BYTES, usage }));
  // Several to a submit, so that a fast GPU's time is not that of waiting for it.
  const copies = bench.isHardware ? 64 : 2;
  const row = await bench.gpu('Copying a buffer of 128 MiB', (encoder) => {
    for (let copy = 0; copy < copies; copy++)
      encoder.copyBufferToBuffer(buffers[copy & 1], 0, buffers[~copy & 1], 0, COPY_BYTES);
  });
  for (const buffer of buffers) buffer.destroy();
  return { ...row, milliseconds: row.milliseconds / copies };
}

export async function scaleSuite(bench: Bench): Promise<SuiteResult> {
  const [cave, copy] = [caveWorld(256, 8000), await timeCopy(bench)];
  const copyRate = (2 * COPY_BYTES) / copy.milliseconds / 1e6;
  const rows = [copy];
  const figures: Figure[] = [{ name: 'Copy bandwidth, read and written', value: copyRate, unit: 'GB/s' }];
  for (const tiles of [1, 2, 4]) {
    const scene = tiledWorld(cave, tiles);
    const [name, cells] = [scene.bounds.size.join('×'), boxVolume(growBox(scene.bounds, 14))];
    const light = await FloodLight.create(bench.device, scene);
    const encode: Parameters<Bench['gpu']>[1] = (encoder, timer) => light.encode(encoder, timer);
    const how = { samples: bench.isHardware ? 15 : 3, warmUps: 1 };
    const relight = await bench.gpu(`${name}: a full relight, resident`, encode, {
      ...how,
      prepare: () => light.invalidate(),
    });
    const prepare = async (): Promise<void> => {
      light.moveTo([-32, 0, 0]);
      await bench.submit((encoder) => light.encode(encoder));
      light.moveTo([0, 0, 0]);
    };
    const move = await bench.gpu(`${name}: a move of 32 cells`, encode, { ...how, prepare });
    const time = relight.gpuMilliseconds ?? relight.milliseconds;
    rows.push(relight, move);
    figures.push(
      { name: `${name}: time for a cell of window and halo`, value: (1e6 * relight.milliseconds) / cells, unit: 'ns' },
      {
        name: `${name}: share of the copy bandwidth`,
        value: (BYTES_PER_CELL * cells) / time / 1e4 / copyRate,
        unit: '%',
      },
      { name: `${name}: GPU memory`, value: light.byteLength / 2 ** 20, unit: 'MiB' },
      {
        name: `${name}: memory beyond 6 bytes a cell`,
        value: (light.byteLength - 6 * cells) / 2 ** 20,
        unit: 'MiB',
        atMost: 128,
      },
      ...(tiles === 4 ? bench.hardwareTarget(`${name} relit`, relight, 8) : []),
    );
    light.destroy();
  }
  return { workload: 'the cave world with 8000 lamps, tiled', rows, figures };
}
