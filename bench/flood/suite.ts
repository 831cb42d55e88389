import { FloodLight, VoxelWorld, type Box } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { boxVolume, cellIndex, forEachCell, growBox } from '../../src/core/box.js';
import { requireEqual, type Bench, type Row, type SuiteResult } from '../harness.js';
import { AIR, caveWorld, FIRST_LAMP, floorCells } from './cave-world.js';
import { threadPerCell } from './thread-per-cell.js';
import { tunedBfs } from './tuned-bfs.js';

const SIDE = 256;

function crop(levels: Uint16Array, box: Box, inner: Box): Uint16Array {
  const cropped = new Uint16Array(boxVolume(inner));
  let index = 0;
  forEachCell(inner, (x, y, z) => (cropped[index++] = levels[cellIndex(box, x, y, z)]));
  return cropped;
}

interface Contest {
  readonly bfs: Row;
  readonly perCell: Row;
  readonly twin: Row;
  readonly resident: Row;
  readonly fromArray: Row;
  readonly lamp: Row;
  readonly gpuBytes: number;
}

async function contest(bench: Bench, lamps: number): Promise<Contest> {
  const cave = caveWorld(SIDE, lamps);
  const bounds = { origin: [0, 0, 0], size: cave.size };
  const [world, twinWorld] = [0, 1].map(() => new VoxelWorld({ palette: cave.palette }));
  const light = await FloodLight.create(bench.device, { world, bounds });
  const twin = new CpuFloodLight({ world: twinWorld, bounds });
  const [bfs, perCell] = [tunedBfs(cave), await threadPerCell(bench.device, cave)];

  for (const each of [world, twinWorld]) each.setBlocks(bounds, cave.ids);
  await bench.submit((encoder) => [light, perCell].forEach((flood) => flood.encode(encoder)));
  const inner = growBox(bounds, -15);
  requireEqual('Thread per cell against the BFS', await perCell.read(), bfs());
  requireEqual('FloodLight against the BFS', await light.read(inner), crop(bfs(), bounds, inner));
  requireEqual('FloodLight against its twin', await light.read(), twin.read());

  const label = (name: string): string => `${lamps} lamps: ${name}`;
  const spots = floorCells(cave, 44);
  const result = {
    bfs: await bench.cpu(label('tuned BFS'), bfs),
    perCell: await bench.gpu(label('thread per cell, resident'), (encoder, timer) => perCell.encode(encoder, timer), {
      isPeer: true,
      samples: 3,
      warmUps: 0,
    }),
    twin: await bench.cpu(
      label('CPU twin, from the array'),
      () => {
        twinWorld.setBlocks(bounds, cave.ids);
        twin.invalidate();
        twin.update();
      },
      {
        prepare: () => {
          twinWorld.fill(bounds, AIR);
          twin.update();
        },
      },
    ),
    resident: await bench.gpu(label('FloodLight, resident'), (encoder, timer) => light.encode(encoder, timer), {
      prepare: () => light.invalidate(),
    }),
    fromArray: await bench.gpu(
      label('FloodLight, from the array'),
      (encoder, timer) => {
        world.setBlocks(bounds, cave.ids);
        light.invalidate();
        light.encode(encoder, timer);
      },
      {
        // An emptied world, so that every sample stores, uploads and lights all of it anew.
        prepare: () => {
          world.fill(bounds, AIR);
          return bench.submit((encoder) => light.encode(encoder));
        },
      },
    ),
    lamp: await bench.gpu(
      label('FloodLight, one lamp placed'),
      (encoder, timer, sample) => {
        world.setBlock(spots[sample], FIRST_LAMP);
        light.encode(encoder, timer);
      },
      { samples: 41, warmUps: 3 },
    ),
    gpuBytes: light.byteLength,
  };
  light.destroy();
  perCell.destroy();
  return result;
}

export async function floodSuite(bench: Bench): Promise<SuiteResult> {
  const [many, few] = [await contest(bench, 8000), await contest(bench, 200)];
  const speedUp = (peer: Row, ours: Row): number => peer.milliseconds / ours.milliseconds;
  const cells = boxVolume(growBox({ origin: [0, 0, 0], size: [SIDE, 128, SIDE] }, 14));
  return {
    workload: `a cave world of ${SIDE}×128×${SIDE}`,
    rows: [many, few].flatMap(({ bfs, perCell, twin, resident, fromArray, lamp }) => [
      bfs,
      perCell,
      twin,
      resident,
      fromArray,
      lamp,
    ]),
    figures: [
      {
        name: '8000 lamps: resident, against a thread per cell',
        value: speedUp(many.perCell, many.resident),
        unit: '×',
        atLeast: 8,
      },
      {
        name: '8000 lamps: from the array, against the BFS',
        value: speedUp(many.bfs, many.fromArray),
        unit: '×',
        atLeast: 1.5,
      },
      {
        name: '200 lamps: from the array, against the BFS',
        value: speedUp(few.bfs, few.fromArray),
        unit: '×',
        atLeast: 1,
      },
      { name: '8000 lamps: CPU twin against the BFS', value: speedUp(many.bfs, many.twin), unit: '×', atLeast: 1 },
      { name: '200 lamps: CPU twin against the BFS', value: speedUp(few.bfs, few.twin), unit: '×', atLeast: 1 },
      {
        name: 'One lamp, as a share of the relight',
        value: 100 / speedUp(many.fromArray, many.lamp),
        unit: '%',
        atMost: 3,
      },
      {
        name: 'GPU memory, scratch included',
        value: many.gpuBytes / 2 ** 20,
        unit: 'MiB',
        atMost: (6 * cells) / 2 ** 20 + 128,
      },
    ],
  };
}
