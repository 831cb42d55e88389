import { FloodLight, VoxelWorld } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { boxVolume, growBox } from '../../src/core/box.js';
import { requireEqual, type Bench, type Figure, type Row, type SuiteResult } from '../harness.js';
import { caveWorld, crop, furnishedWorld, OTHER_PLACE, type CaveWorld } from './cave-world.js';
import { FIRST_FIVE, timeFastest } from './fastest.js';
import { generalBfs } from './general-bfs.js';
import { threadPerCell } from './thread-per-cell.js';
import { cavePeer, type Peer } from './tuned-bfs.js';

const SIDE = 256;

interface Contest {
  readonly bfs: Row;
  readonly firstTwin: Row;
  readonly twin: Row;
  readonly firstWhole: Row;
  readonly whole: Row;
  readonly resident: Row;
  readonly gpuBytes: number;
}

/** Each sample replaces one of two full worlds with the other, but for the very first, which fills an empty one. */
async function contest(bench: Bench, name: string, worlds: CaveWorld[], peer: Peer): Promise<Contest> {
  const [{ palette, size }] = worlds;
  const bounds = { origin: [0, 0, 0], size };
  const [world, twinWorld] = [0, 1].map(() => new VoxelWorld({ palette }));
  const light = await FloodLight.create(bench.device, { world, bounds });
  const twin = new CpuFloodLight({ world: twinWorld, bounds });
  const how = { warmUps: 4, samples: 8 };
  const loadTwin = (sample: number): void => {
    twinWorld.setBlocks(bounds, worlds[sample % 2].ids);
    twin.update();
  };
  const load: Parameters<Bench['gpu']>[1] = (encoder, timer, sample) => {
    world.setBlocks(bounds, worlds[sample % 2].ids);
    light.encode(encoder, timer);
  };
  const result = {
    bfs: await timeFastest(bench, `${name}: BFS`, peer.search, (sample) => peer.ids.set(worlds[sample % 2].ids)),
    firstTwin: await bench.cpu(`${name}: CPU twin, the first five loads`, loadTwin, FIRST_FIVE),
    twin: await bench.cpu(`${name}: CPU twin, from the array`, loadTwin, how),
    firstWhole: await bench.gpu(`${name}: FloodLight, the first five loads`, load, FIRST_FIVE),
    whole: await bench.gpu(`${name}: FloodLight, from the array`, load, how),
  };
  const inner = growBox(bounds, -15);
  requireEqual('FloodLight against the BFS', await light.read(inner), crop(peer.search(), bounds, inner));
  requireEqual('FloodLight against its twin', await light.read(), twin.read());
  const resident = await bench.gpu(`${name}: FloodLight, resident`, (encoder, timer) => light.encode(encoder, timer), {
    prepare: () => light.invalidate(),
  });
  const gpuBytes = light.byteLength;
  light.destroy();
  return { ...result, resident, gpuBytes };
}

async function timeThreadPerCell(bench: Bench, cave: CaveWorld, expected: Uint16Array): Promise<Row> {
  const peer = await threadPerCell(bench.device, cave);
  const row = await bench.gpu(
    '8000 lamps: thread per cell, resident',
    (encoder, timer) => peer.encode(encoder, timer),
    {
      isPeer: true,
      samples: 3,
      warmUps: 1,
    },
  );
  requireEqual('Thread per cell against the BFS', await peer.read(), expected);
  peer.destroy();
  return row;
}

export async function floodSuite(bench: Bench): Promise<SuiteResult> {
  const pairOf = (lamps: number, make = caveWorld): CaveWorld[] => [make(SIDE, lamps, OTHER_PLACE), make(SIDE, lamps)];
  const [tuned, general] = [cavePeer(), furnishedWorld(SIDE, 8000)];
  const many = await contest(bench, '8000 lamps', pairOf(8000), tuned);
  const perCell = await timeThreadPerCell(bench, caveWorld(SIDE, 8000), tuned.search());
  const few = await contest(bench, '200 lamps', pairOf(200), tuned);
  const furnished = await contest(bench, 'Furnished', pairOf(8000, furnishedWorld), {
    ids: general.ids,
    search: generalBfs(general),
  });
  const speedUp = (peer: Row, ours: Row, atLeast?: number): Figure => ({
    name: `${ours.name}, against the ${peer === perCell ? 'thread per cell' : 'BFS'}`,
    value: peer.milliseconds / ours.milliseconds,
    unit: '×',
    atLeast,
  });
  // A browser's newer JavaScript engine runs the BFS faster.
  const isInBrowser = 'document' in globalThis;
  const cells = boxVolume(growBox({ origin: [0, 0, 0], size: [SIDE, 128, SIDE] }, 14));
  return {
    workload: `a cave world of ${SIDE}×128×${SIDE}, replaced by another`,
    rows: [
      perCell,
      ...[many, few, furnished].flatMap(({ bfs, firstTwin, twin, firstWhole, whole, resident }) => [
        bfs,
        firstTwin,
        twin,
        firstWhole,
        whole,
        resident,
      ]),
    ],
    figures: [
      speedUp(perCell, many.resident, 8),
      speedUp(many.bfs, many.whole, isInBrowser ? 1 : 1.8),
      speedUp(few.bfs, few.whole, isInBrowser ? 1 : 1.3),
      speedUp(furnished.bfs, furnished.whole, isInBrowser ? 1 : undefined),
      speedUp(many.bfs, many.twin, 1),
      speedUp(few.bfs, few.twin, 1),
      speedUp(furnished.bfs, furnished.twin, 1),
      ...[many, few, furnished].flatMap(({ bfs, firstWhole, firstTwin }) => [
        speedUp(bfs, firstWhole),
        speedUp(bfs, firstTwin),
      ]),
      {
        name: 'GPU memory, scratch included',
        value: many.gpuBytes / 2 ** 20,
        unit: 'MiB',
        atMost: (6 * cells) / 2 ** 20 + 128,
      },
    ],
  };
}
