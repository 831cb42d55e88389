// What an edit costs: in a small world and a large one, in a crowd, and in the cases that are hard for a flood.
import { FloodLight, VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { requireEqual, type Bench, type Figure, type Row, type SuiteResult } from '../harness.js';
import { AIR, caveWorld, FIRST_LAMP, floorCells, picker, STONE, tiledWorld } from './cave-world.js';

type Scene = { world: VoxelWorld; bounds: Box };
type Edit = (world: VoxelWorld, sample: number) => void;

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

/** Times edits on the GPU and then on the twin, and checks that both end with the same light. */
async function timeEdits(
  bench: Bench,
  scene: Scene,
  edits: [name: string, edit: Edit, samples?: number][],
): Promise<Row[][]> {
  const [light, twin] = [await lit(bench, scene), new CpuFloodLight(scene)];
  const rows: Row[][] = [];
  for (const [name, edit, samples = 60] of edits) {
    const how = { samples, warmUps: samples > 10 ? 20 : 2 };
    const gpu = await bench.gpu(
      name,
      (encoder, timer, sample) => {
        edit(scene.world, sample);
        light.encode(encoder, timer);
      },
      how,
    );
    twin.update();
    const cpu = await bench.cpu(
      `${name}, CPU twin`,
      (sample) => {
        edit(scene.world, sample);
        twin.update();
      },
      how,
    );
    await bench.submit((encoder) => light.encode(encoder));
    rows.push([gpu, cpu]);
  }
  requireEqual('The edited flood against its twin', await light.read(), twin.read());
  light.destroy();
  return rows;
}

export async function editsSuite(bench: Bench): Promise<SuiteResult> {
  const cave = caveWorld(256, 8000);
  const spots = floorCells(cave, 40);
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

  const pick = picker(3);
  const scatter: Edit = (world) => {
    for (let count = 0; count < 1000; count++) {
      const cell = cave.size.map(pick);
      world.setBlock(cell, world.getBlock(cell) === AIR ? STONE : AIR);
    }
  };
  const [inCave, inAir, scattered] = await timeEdits(bench, small, [
    ['A lamp in a cave', caveLamp],
    ['A lamp in open air', toggle((pair) => [40 + 3 * pair, 110, 50 + pair], FIRST_LAMP)],
    ['1,000 scattered edits', scatter, 5],
  ]);
  // Blocks scattered through the sky leave no brick to skip, so this world has a slower relight of its own.
  const littered = await lit(bench, small);
  const litteredRelight = await timeRelight(bench, 'A full relight of the world after those', littered);
  littered.destroy();
  const plain = {
    world: new VoxelWorld({ palette: cave.palette }),
    bounds: { origin: [0, 0, 0], size: [128, 256, 128] },
  };
  plain.world.fill({ origin: [-16, 0, -16], size: [160, 1, 160] }, STONE);
  const [aloft] = await timeEdits(bench, plain, [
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
