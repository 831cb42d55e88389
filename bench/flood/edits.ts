// What an edit costs: in a small world and a large one, in a crowd, and in the cases that are hard for a flood.
import { FloodLight, VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { growBox } from '../../src/core/box.js';
import { requireEqual, type Bench, type Figure, type Row, type SuiteResult } from '../harness.js';
import {
  AIR,
  caveWorld,
  crop,
  FIRST_LAMP,
  floorCells,
  picker,
  STONE,
  tiledWorld,
  type CaveWorld,
} from './cave-world.js';
import { IncrementalBfs } from './incremental-bfs.js';

type Scene = { world: VoxelWorld; bounds: Box };
type Edit = (world: Pick<VoxelWorld, 'getBlock' | 'setBlock'>, sample: number) => void;

/** Places a block in one sample and removes it in the next. */
const toggle =
  (cellOf: (pair: number) => Vec3, id: number): Edit =>
  (world, sample) =>
    world.setBlock(cellOf(sample >> 1), sample % 2 ? AIR : id);

async function lit(bench: Bench, scene: Scene): Promise<FloodLight> {
  const light = await FloodLight.create(bench.device, scene);
  await bench.submit((encoder) => light.encode(encoder));
  return light;
}

function timeRelight(bench: Bench, name: string, light: FloodLight): Promise<Row> {
  return bench.gpu(name, (encoder, timer) => light.encode(encoder, timer), { prepare: () => light.invalidate() });
}

/** Times the same edits on the GPU, the twin and the BFS, each in its own world, and checks that all end with the same light. */
async function timeEdits(
  bench: Bench,
  cave: CaveWorld,
  scene: Scene,
  edits: [name: string, edit: Edit, samples?: number][],
): Promise<Row[][]> {
  const twinWorld = new VoxelWorld({ palette: cave.palette });
  twinWorld.setBlocks(scene.bounds, cave.ids);
  const [light, twin, bfs] = [
    await lit(bench, scene),
    new CpuFloodLight({ ...scene, world: twinWorld }),
    new IncrementalBfs(cave),
  ];
  twin.update();
  const rows: Row[][] = [];
  for (const [name, edit, samples = 61] of edits) {
    const how = { samples, warmUps: samples > 10 ? 20 : 2 };
    const onGpu = (encoder: GPUCommandEncoder, timer: Bench['timer'], sample: number): void => {
      edit(scene.world, sample);
      light.encode(encoder, timer);
    };
    const onTwin = (sample: number): void => {
      edit(twinWorld, sample);
      twin.update();
    };
    rows.push([
      await bench.gpu(name, onGpu, how),
      await bench.cpu(`${name}, CPU twin`, onTwin, how),
      await bench.cpu(`${name}, incremental BFS`, (sample) => edit(bfs, sample), { ...how, isAveraged: true }),
    ]);
  }
  const inner = growBox(scene.bounds, -15);
  requireEqual('The edited flood against its twin', await light.read(), twin.read());
  requireEqual('The edited flood against the BFS', await light.read(inner), crop(bfs.read(), scene.bounds, inner));
  light.destroy();
  return rows;
}

export async function editsSuite(bench: Bench): Promise<SuiteResult> {
  const cave = caveWorld(256, 8000);
  const spots = floorCells(cave, 41);
  const caveLamp = toggle((pair) => spots[pair], FIRST_LAMP);

  const [small, large] = [tiledWorld(cave, 1), tiledWorld(cave, 4)];
  const lights = [await lit(bench, small), await lit(bench, large)];
  const relight = await timeRelight(bench, '256×128×256: a full relight, resident', lights[0]);
  const bySize: Row[] = [];
  for (const [index, { world, bounds }] of [small, large].entries()) {
    const edit = (encoder: GPUCommandEncoder, timer: Bench['timer'], sample: number): void => {
      caveLamp(world, sample % 80);
      lights[index].encode(encoder, timer);
    };
    bySize.push(await bench.gpu(`${bounds.size.join('×')}: a lamp in a cave`, edit, { samples: 160, warmUps: 80 }));
    lights[index].destroy();
  }

  const scatter: Edit = (world, sample) => {
    const pick = picker(3 + sample);
    for (let count = 0; count < 1000; count++) {
      const cell = cave.size.map(pick);
      world.setBlock(cell, world.getBlock(cell) === AIR ? STONE : AIR);
    }
  };
  const [inCave, inAir, scattered] = await timeEdits(bench, cave, small, [
    ['A lamp in a cave', caveLamp],
    ['A lamp in open air', toggle((pair) => [40 + 3 * pair, 110, 50 + pair], FIRST_LAMP)],
    ['1,000 scattered edits', scatter, 5],
  ]);
  // Blocks scattered through the sky leave no brick to skip, so this world has a slower relight of its own.
  const littered = await lit(bench, small);
  const litteredRelight = await timeRelight(bench, 'A full relight of the world after those', littered);
  littered.destroy();
  const plain = {
    palette: cave.palette,
    ids: new Uint16Array(128 * 256 * 128).fill(STONE, 0, 128 * 128),
    size: [128, 256, 128],
  };
  const [aloft] = await timeEdits(bench, plain, tiledWorld(plain, 1), [
    ['A block 250 cells above a floor', toggle((pair) => [30 + pair, 251, 90 - pair], STONE)],
  ]);

  const share = ([row]: Row[]): Figure => ({
    name: `${row.name}, as a share of the relight`,
    value: (100 * row.milliseconds) / relight.milliseconds,
    unit: '%',
    atMost: 3,
  });
  const ratio = (name: string, a: Row, b: Row): Figure => ({
    name,
    value: a.milliseconds / b.milliseconds,
    unit: '×',
    atMost: 1.2,
  });
  return {
    workload: 'the cave world with 8000 lamps; each block is placed, then removed',
    rows: [relight, ...bySize, ...inCave, ...inAir, ...aloft, ...scattered, litteredRelight],
    figures: [
      ratio('An edit in a world 16 times larger', bySize[1], bySize[0]),
      ...[inCave, inAir, aloft].map(share),
      ratio('1,000 scattered edits against a relight of the same world', scattered[0], litteredRelight),
      ...bench.hardwareTarget('One edit', inCave[0], 0.2),
    ],
  };
}
