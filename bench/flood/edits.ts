// What an edit costs: in a small world and a large one, in a crowd, and in the cases that are hard for a flood.
import { FloodLight, VoxelWorld, type Box, type Vec3 } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { GlFloodLight } from 'fulgur/webgl';
import { boxVolume, cellIndex, forEachCell, growBox, joinBoxes } from '../../src/core/box.js';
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
import { timeLoading } from './loading.js';

type Scene = { world: VoxelWorld; bounds: Box };
type Edit = (world: Pick<VoxelWorld, 'getBlock' | 'setBlock'>, sample: number) => void;

/** Edits come round again after this many samples. */
const ROUND = 80;
/** The CPU's edits are too short for a few samples. Whole rounds more leave the same world as the GPU's samples do. */
const MANY_ROUNDS = { warmUps: ROUND, samples: 10 * ROUND + 1, isAveraged: true };

/** Places a block in one sample and removes it in the next. */
const toggle =
  (cellOf: (pair: number) => Vec3, id: number): Edit =>
  (world, sample) =>
    world.setBlock(cellOf((sample % ROUND) >> 1), sample % 2 ? AIR : id);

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
  for (const [name, edit, samples] of edits) {
    const how = samples ? { samples, warmUps: 2 } : { samples: ROUND + 1 - 20, warmUps: 20 };
    const onCpu = samples ? { ...how, isAveraged: true } : MANY_ROUNDS;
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
      await bench.cpu(`${name}, CPU twin`, onTwin, onCpu),
      await bench.cpu(`${name}, incremental BFS`, (sample) => edit(bfs, sample), onCpu),
    ]);
  }
  const inner = growBox(scene.bounds, -15);
  requireEqual('The edited flood against its twin', await light.read(), twin.read());
  requireEqual('The edited flood against the BFS', await light.read(inner), crop(bfs.read(), scene.bounds, inner));
  light.destroy();
  return rows;
}

/** The texels that the twin hands over for some lamps, against the smallest boxes around the light that they change. */
function uploadedShare(cave: CaveWorld, spots: readonly Vec3[]): Figure {
  const scene = tiledWorld(cave, 1);
  const twin = new CpuFloodLight(scene);
  let [uploaded, needed] = [0, 0];
  twin.takeWritten();
  for (const spot of spots) {
    const reach = growBox({ origin: spot, size: [1, 1, 1] }, 14);
    const before = twin.read(reach);
    scene.world.setBlock(spot, FIRST_LAMP);
    for (const { texels } of twin.takeWritten().pieces) uploaded += texels.length;
    const after = twin.read(reach);
    let changed: Box | undefined;
    forEachCell(reach, (x, y, z) => {
      const index = cellIndex(reach, x, y, z);
      if (before[index] !== after[index]) changed = joinBoxes(changed, { origin: [x, y, z], size: [1, 1, 1] });
    });
    needed += changed ? boxVolume(changed) : 0;
  }
  return { name: "A lamp's upload against the box of what it changed", value: uploaded / needed, unit: '×', atMost: 1 };
}

/** An edit with its upload, and loading with a worker. Only a browser has WebGL. */
async function timeOnWebGl(bench: Bench, cave: CaveWorld, edit: Edit): Promise<{ rows: Row[]; figures: Figure[] }> {
  const gl = globalThis.document?.createElement('canvas').getContext('webgl2');
  if (!gl) return { rows: [], figures: [] };
  const { rows, figures } = await timeLoading(bench, gl);
  const scene = tiledWorld(cave, 1);
  const light = new GlFloodLight(gl, scene);
  const onPage = (sample: number): void => {
    edit(scene.world, sample);
    light.update();
  };
  const uploading = await bench.cpu('A lamp in a cave, GlFloodLight with its upload', onPage, MANY_ROUNDS);
  light.destroy();
  return { rows: [uploading, ...rows], figures };
}

export async function editsSuite(bench: Bench): Promise<SuiteResult> {
  const cave = caveWorld(256, 8000);
  const spots = floorCells(cave, ROUND / 2);
  const caveLamp = toggle((pair) => spots[pair], FIRST_LAMP);

  const [small, large] = [tiledWorld(cave, 1), tiledWorld(cave, 4)];
  const lights = [await lit(bench, small), await lit(bench, large)];
  const relight = await timeRelight(bench, '256×128×256: a full relight, resident', lights[0]);
  const bySize: Row[] = [];
  for (const [index, { world, bounds }] of [small, large].entries()) {
    const edit = (encoder: GPUCommandEncoder, timer: Bench['timer'], sample: number): void => {
      caveLamp(world, sample);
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

  const onWebGl = await timeOnWebGl(bench, cave, caveLamp);

  const share = ([row]: Row[]): Figure => ({
    name: `${row.name}, as a share of the relight`,
    value: (100 * row.milliseconds) / relight.milliseconds,
    unit: '%',
    atMost: 3,
  });
  const againstBfs = ([{ name }, twin, bfs]: Row[]): Figure => ({
    name: `${name}, CPU twin against the incremental BFS`,
    value: twin.milliseconds / bfs.milliseconds,
    unit: '×',
    atMost: 2,
  });
  const ratio = (name: string, a: Row, b: Row): Figure => ({
    name,
    value: a.milliseconds / b.milliseconds,
    unit: '×',
    atMost: 1.2,
  });
  return {
    workload: 'the cave world with 8000 lamps; each block is placed, then removed',
    rows: [relight, ...bySize, ...inCave, ...inAir, ...aloft, ...scattered, litteredRelight, ...onWebGl.rows],
    figures: [
      ratio('An edit in a world 16 times larger', bySize[1], bySize[0]),
      ...[inCave, inAir, aloft].map(share),
      ratio('1,000 scattered edits against a relight of the same world', scattered[0], litteredRelight),
      ...[inCave, inAir, aloft, scattered].map(againstBfs),
      uploadedShare(cave, spots),
      ...onWebGl.figures,
      ...bench.hardwareTarget('One edit', inCave[0], 0.2),
    ],
  };
}
