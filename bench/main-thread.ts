// The JavaScript in front of the kernels, which is what a player feels on a real GPU. Any machine measures it truly.
import {
  Clock,
  daylightOf,
  FloodLight,
  MeshSet,
  Renderer,
  VoxelWorld,
  Weather,
  type Box,
  type Frame,
  type PointLight,
  type RendererOptions,
  type Vec3,
} from 'fulgur';
import { Terrain, villageScene } from 'fulgur/terrain';
import { boxCentre, forEachCell } from '../src/core/box.js';
import { add, scale } from '../src/core/vector.js';
import { caveWorld, floorCells, OTHER_PLACE, tiledWorld, type CaveWorld } from './flood/cave-world.js';
import { FIRST_FIVE, timeFastest } from './flood/fastest.js';
import { cavePeer } from './flood/tuned-bfs.js';
import { circling } from './frame/scripts.js';
import { watchCompiles } from './frame/time-frames.js';
import type { Bench, Measurement, Row, SuiteResult } from './harness.js';

/** Makes a sample's changes, and gives its frame. */
type Step = (renderer: Renderer, sample: number) => Omit<Frame, 'target'>;

const MANY_FRAMES = { warmUps: 300, samples: 101 };

async function timeFrames(
  bench: Bench,
  name: string,
  options: Omit<RendererOptions, 'format'>,
  step: Step,
  how: Measurement,
): Promise<Row> {
  const format = 'rgba8unorm';
  const { device, compiled } = watchCompiles(bench.device);
  const renderer = await Renderer.create(device, { ...options, format });
  const target = bench.device.createTexture({ size: [320, 180], format, usage: GPUTextureUsage.RENDER_ATTACHMENT });
  const row = await bench.mainThread(
    name,
    (encoder, sample) => renderer.encode(encoder, { target, ...step(renderer, sample) }),
    { ...how, prepare: compiled },
  );
  for (const owned of [renderer, target]) owned.destroy();
  return row;
}

/** The first five loads, of which the first fills an empty world, and then those that the engine has compiled for. */
async function replaceWorld(bench: Bench, cave: CaveWorld): Promise<Row[]> {
  const [world, bounds] = [new VoxelWorld({ palette: cave.palette }), { origin: [0, 0, 0], size: cave.size }];
  const both = [cave, caveWorld(256, 8000, OTHER_PLACE)];
  const light = await FloodLight.create(bench.device, { world, bounds });
  const load = (encoder: GPUCommandEncoder, sample: number): void => {
    world.setBlocks(bounds, both[sample % 2].ids);
    light.encode(encoder);
  };
  const rows = [
    await bench.mainThread("setBlocks and the flood's encode, in the first five loads", load, FIRST_FIVE),
    await bench.mainThread("setBlocks over a full world, and the flood's encode", load, { warmUps: 12, samples: 21 }),
  ];
  light.destroy();
  return rows;
}

function meshWorld(bench: Bench, cave: CaveWorld): Promise<Row> {
  const { world, bounds } = tiledWorld(cave, 1);
  return bench.mainThread('Meshing that world', () => new MeshSet(world, bounds).update(), {});
}

function steadyStorm(bench: Bench): Promise<Row> {
  const { camera, ...window } = villageScene();
  const [clock, weather] = [new Clock({ time: '19:20' }), new Weather({ kind: 'storm' })];
  const step: Step = () => {
    for (const controller of [clock, weather]) controller.advance(1 / 60);
    return { camera, clock, weather, elapsed: 1 / 60 };
  };
  return timeFrames(bench, 'A steady frame of the storm', window, step, MANY_FRAMES);
}

/** The eye is outside every chunk along one axis only, so each step changes the order in all of them. */
function stepAmongGlass(bench: Bench): Promise<Row> {
  const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'glass', opacity: 0, material: 'glass' }] });
  forEachCell({ origin: [0, 0, 0], size: [16, 16, 43] }, (...cell) => world.setBlock(scale(cell, 2), 1));
  const bounds = { origin: [0, 0, 0], size: [32, 32, 96] };
  const step: Step = (_, sample) => ({ camera: { position: [8.5 + (sample % 16), 15.5, -0.5], target: [16, 16, 96] } });
  return timeFrames(
    bench,
    'A frame that steps one cell among 66,000 glass quads',
    { world, bounds },
    step,
    MANY_FRAMES,
  );
}

/** In the afternoon, so that the blocks outside the bounds cast shadows too. It warms up by going to and fro. */
function slide(bench: Bench, name: string, cave: CaveWorld, stride: Vec3, samples: number): Promise<Row> {
  const [{ world }, warmUps] = [tiledWorld(cave, 3), 4 * samples];
  const stepsAt = (sample: number): number => (sample < warmUps ? -(sample % 2) : sample - warmUps + 1);
  const boundsAt = (sample: number): Box => ({
    origin: add([104, 4, 72], scale(stride, stepsAt(sample))),
    size: [256, 96, 256],
  });
  const clock = new Clock({ time: '16:00' });
  const step: Step = (renderer, sample) => {
    renderer.moveTo(boundsAt(sample).origin);
    const position = add(boxCentre(boundsAt(sample)), [0, 40, 0]);
    return { camera: { position, target: add(position, [10, -3, 4]) }, clock };
  };
  return timeFrames(bench, name, { world, bounds: boundsAt(0) }, step, { warmUps, samples, isAveraged: true });
}

/** The lights of four frames in a row. */
function lightPaths(count: number): PointLight[][] {
  const terrain = new Terrain();
  return [0, 1, 2, 3].map((time) =>
    circling(terrain, count, time / 10).map((position) => ({ position, color: '#fb6' })),
  );
}

function moveLights(bench: Bench, name: string, count: number): Promise<Row> {
  const { camera, ...window } = villageScene();
  const paths = lightPaths(count);
  const step: Step = (_, sample) => ({ camera, lights: paths[sample % paths.length] });
  return timeFrames(bench, name, window, step, MANY_FRAMES);
}

function moveRayLights(bench: Bench): Promise<Row> {
  const { camera, ...window } = villageScene();
  const paths = lightPaths(100);
  const step: Step = (renderer, sample) => {
    renderer.rays!.setLights(paths[sample % paths.length]);
    return { camera };
  };
  return timeFrames(bench, "100 of RayLight's lights move", { ...window, lighting: 'rays' }, step, MANY_FRAMES);
}

function addBlockType(bench: Bench, cave: CaveWorld): Promise<Row> {
  const [{ world }, bounds] = [tiledWorld(cave, 1), { origin: [0, 0, 0], size: [96, 96, 96] }];
  const addColour = (): number =>
    world.addBlockType({ name: `colour ${world.palette.length}`, color: [world.palette.length / 6000, 0.5, 0.2] });
  while (world.palette.length < 5000) addColour();
  const spots = floorCells(cave, 1000).filter((cell) => cell.every((value) => value < 96));
  const step: Step = (_, sample) => {
    world.setBlock(spots[sample % spots.length], addColour());
    return { camera: { position: [48, 110, -20], target: [48, 60, 48] } };
  };
  return timeFrames(bench, 'addBlockType and an edit, at 5,000 entries', { world, bounds }, step, MANY_FRAMES);
}

/** Through a whole day, so that twilight counts, when both sun and moon light the air. */
function daylight(bench: Bench): Promise<Row> {
  const [clock, weather] = [new Clock(), new Weather()];
  const work = (): void => {
    clock.advance(2);
    daylightOf({ clock, weather });
  };
  return bench.cpu("A frame's daylightOf", work, { isPeer: false, warmUps: 600, samples: 600, isAveraged: true });
}

export async function mainThreadSuite(bench: Bench): Promise<SuiteResult> {
  const cave = caveWorld(256, 8000);
  const bfs = await timeFastest(bench, 'The tuned BFS', cavePeer().search);
  const [firstLoads, laterLoads] = await replaceWorld(bench, cave);
  const targets: [Row, percent: number][] = [
    [firstLoads, 10],
    [laterLoads, 10],
    [await meshWorld(bench, cave), 50],
    [await steadyStorm(bench), 0.4],
    [await stepAmongGlass(bench), 1],
    [await slide(bench, 'moveTo by one cell along x', cave, [1, 0, 0], 64), 2],
    [await slide(bench, 'moveTo by one cell along y', cave, [0, 1, 0], 32), 2],
    [await slide(bench, 'moveTo by 32 cells', cave, [32, 0, 0], 8), 12],
    [await moveRayLights(bench), 3],
    [await addBlockType(bench, cave), 1],
  ];
  const [lit, dark] = [
    await moveLights(bench, '256 moving lights', 256),
    await moveLights(bench, 'No moving lights', 0),
  ];
  const day = await daylight(bench);
  const shares = targets.map(([{ name, milliseconds }, atMost]) => ({
    name,
    value: (100 * milliseconds) / bfs.milliseconds,
    unit: '%',
    atMost,
  }));
  return {
    workload: "time on the main thread, and its share of the tuned BFS's for the cave world with 8000 lamps",
    rows: [bfs, ...targets.map(([row]) => row), day],
    figures: [
      ...shares,
      {
        name: '256 moving lights in the default mode',
        value: lit.milliseconds - dark.milliseconds,
        unit: 'ms',
        atMost: 1,
      },
      { name: day.name, value: day.milliseconds, unit: 'ms', atMost: 0.3 },
    ],
  };
}
