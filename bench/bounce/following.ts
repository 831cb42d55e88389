// What it costs bounced light to follow a world that changes, in rays that the GPU counts, and how right it stays.
import { BouncedLight, VoxelWorld, type BlockFace, type BounceState, type Box, type Vec3 } from 'fulgur';
import { Terrain, terrainPalette, villageScene } from 'fulgur/terrain';
import { intersectBoxes } from '../../src/core/box.js';
import { add, distance } from '../../src/core/vector.js';
import { FIRST_LAMP, picker } from '../flood/cave-world.js';
import type { Bench, Figure } from '../harness.js';
import { caves } from './caves.js';
import { exposedFaces } from './path-tracer.js';
import { errorOf, faceErrorsOf } from './scenes.js';

const RAYS_PER_FRAME = 2 ** 21;
const DAY = { sky: [0.18, 0.25, 0.4], sun: { direction: [0.5, 0.6, 0.3], color: [1, 0.92, 0.8] } };
const NIGHT = { sky: [0.003, 0.004, 0.01], sun: { direction: [0.5, 0.6, 0.3], color: [0.01, 0.012, 0.02] } };
/** A day of 20 minutes at 60 frames a second, in radians a frame. */
const SUN_SPEED = (2 * Math.PI) / (20 * 60 * 60);
const NEAR = 32;

const percent = (name: string, share: number, atMost?: number): Figure => ({
  name,
  value: 100 * share,
  unit: '%',
  atMost,
});

/** A `BouncedLight` that is run a frame at a time. */
class Run {
  readonly bounce: BouncedLight;
  framesRun = 0;
  readonly #bench: Bench;

  static async create(bench: Bench, world: VoxelWorld, bounds: Box, state: BounceState): Promise<Run> {
    const bounce = await BouncedLight.create(bench.device, { world, bounds, raysPerFrame: RAYS_PER_FRAME });
    bounce.set(state);
    return new Run(bench, bounce);
  }

  constructor(bench: Bench, bounce: BouncedLight) {
    this.#bench = bench;
    this.bounce = bounce;
  }

  async frames(count: number): Promise<void> {
    for (let frame = 0; frame < count; frame++) await this.#bench.submit((encoder) => this.bounce.encode(encoder));
    this.framesRun += count;
  }

  /** Returns the rays that it took. */
  async settle(): Promise<number> {
    const before = await this.bounce.readCounts();
    do await this.frames(1);
    while (!this.bounce.settled);
    return (await this.bounce.readCounts()).rays - before.rays;
  }
}

async function freshLight(
  bench: Bench,
  world: VoxelWorld,
  bounds: Box,
  state: BounceState,
  faces: BlockFace[],
): Promise<Float32Array> {
  const run = await Run.create(bench, world, bounds, { ...state, focus: undefined });
  await run.settle();
  const light = await run.bounce.readFaces(faces);
  run.bounce.destroy();
  return light;
}

function landOf(box: Box): VoxelWorld {
  const world = new VoxelWorld({ palette: terrainPalette() });
  world.setBlocks(box, new Terrain().generate(box));
  return world;
}

const onGround = (x: number, z: number): Vec3 => [x, new Terrain().heightAt(x, z), z];
const STREET = /* @__PURE__ */ onGround(0, 20);
/** In the sky over the village, in its street, in a house, and in a field. */
const PLACES = /* @__PURE__ */ (() => [[0, 100, 0], STREET, [-28, 21, 2], onGround(70, -60)])();

async function raysOfBlocks(run: Run, world: VoxelWorld): Promise<number[]> {
  const rays: number[] = [];
  for (const place of PLACES) {
    world.setBlock(place, world.idOf('stone'));
    rays.push(await run.settle());
  }
  return rays;
}

/** Of the faces that an event changes by over 5%, the share that is over 10% off after 30 frames, and whether its first shows it. */
async function catchUp(name: string, run: Run, faces: BlockFace[], event: () => void): Promise<Figure[]> {
  const before = await run.bounce.readFaces(faces);
  event();
  await run.frames(1);
  const first = await run.bounce.readFaces(faces);
  await run.frames(29);
  const soon = await run.bounce.readFaces(faces);
  await run.settle();
  const settled = await run.bounce.readFaces(faces);
  const [changes, lags] = [faceErrorsOf(before, settled), faceErrorsOf(soon, settled)];
  const lagsOfChanged = lags.filter((_, at) => changes[at] > 0.05);
  const sumOf = (light: Float32Array): number =>
    light.reduce((sum, value, at) => sum + Math.abs(value - before[at]), 0);
  return [
    percent(`${name}: share of the change in the next frame`, sumOf(first) / sumOf(settled)),
    percent(
      `${name}: changed faces over 10% off after 30 frames`,
      lagsOfChanged.filter((lag) => lag > 0.1).length / lagsOfChanged.length,
      0,
    ),
  ];
}

async function afterHistory(
  bench: Bench,
  name: string,
  run: Run,
  world: VoxelWorld,
  state: BounceState,
): Promise<Figure[]> {
  const { bounds } = run.bounce;
  const faces = exposedFaces(world, bounds);
  await run.settle();
  const [got, wanted] = [await run.bounce.readFaces(faces), await freshLight(bench, world, bounds, state, faces)];
  const farOff = faceErrorsOf(got, wanted).filter((error) => error > 0.15).length / faces.length;
  return [
    percent(`${name}, settled: error against a fresh solve`, errorOf(got, wanted), 3),
    percent(`${name}, settled: faces over 15% off`, farOff, 1),
  ];
}

const facesAround = (world: VoxelWorld, bounds: Box, centre: Vec3, radius: number): BlockFace[] =>
  exposedFaces(
    world,
    intersectBoxes(bounds, { origin: centre.map((value) => value - radius), size: centre.map(() => 2 * radius) })!,
  );

async function inVillage(bench: Bench): Promise<Figure[]> {
  await bench.announce('The village, as it changes');
  const { bounds } = villageScene();
  const larger = {
    origin: bounds.origin.map((start) => 2 * start),
    size: bounds.size.map((side, axis) => (axis === 1 ? side : 2 * side)),
  };
  const [world, day] = [landOf(larger), { ...DAY, focus: add(STREET, [0, 2, 0]) }];
  const run = await Run.create(bench, world, bounds, day);
  const firstRays = await run.settle();
  const figures: Figure[] = [
    { name: 'Village: faces and sides of probes', value: (await run.bounce.readCounts()).faces, unit: '' },
    { name: 'Village: rays of the first solve', value: firstRays / 1e6, unit: 'million' },
    { name: 'Village: frames of the first solve', value: run.framesRun, unit: '' },
  ];
  const blockRays = await raysOfBlocks(run, world);
  figures.push(
    percent('One block: rays of the first solve, the most of four places', Math.max(...blockRays) / firstRays, 3),
  );
  run.bounce.moveTo(add(bounds.origin, [8, 0, 0]));
  figures.push(percent('A move by 8: rays of the first solve', (await run.settle()) / firstRays, 15));

  const faces = facesAround(world, bounds, STREET, 64);
  const roof = { origin: [-30, 25, 0], size: [4, 12, 4] };
  figures.push(...(await catchUp('A roof is opened', run, faces, () => world.fill(roof, 0))));
  const night = { ...day, ...NIGHT };
  run.bounce.set(night);
  await run.settle();
  const lamp = add(STREET, [2, 0, 3]);
  figures.push(
    ...(await catchUp('A lamp in the street at night', run, faces, () => world.setBlock(lamp, world.idOf('lantern')))),
  );
  figures.push(...(await afterHistory(bench, 'The village after all that', run, world, night)));
  run.bounce.destroy();

  await bench.announce('A window four times as large');
  const wider = landOf(larger);
  const wide = await Run.create(bench, wider, larger, day);
  await wide.settle();
  const total = (rays: number[]): number => rays.reduce((sum, each) => sum + each);
  const ratio = total(await raysOfBlocks(wide, wider)) / total(blockRays);
  wide.bounce.destroy();
  return [
    ...figures,
    { name: 'One block: rays in a window four times as large', value: ratio, unit: '×', atMost: 1.2 },
  ];
}

async function inCaves(bench: Bench): Promise<Figure[]> {
  await bench.announce('The caves, with 8,000 lamps');
  const { world, bounds, floor } = caves();
  const run = await Run.create(bench, world, bounds, { ...DAY, focus: floor });
  const empty = run.bounce.byteLength;
  await run.settle();
  const figures: Figure[] = [
    {
      name: 'Caves of 384×128×384: memory beside the grid',
      value: (run.bounce.byteLength - empty) / 2 ** 20,
      unit: 'MiB',
      atMost: 128,
    },
    { name: 'Caves: how far faces are held', value: run.bounce.reach, unit: 'cells' },
  ];
  const faces = facesAround(world, bounds, floor, 48);
  figures.push(
    ...(await catchUp('A lamp is placed in the caves', run, faces, () => world.setBlock(floor, FIRST_LAMP))),
  );
  figures.push(...(await catchUp('It is removed', run, faces, () => world.setBlock(floor, 0))));
  run.bounce.destroy();
  return figures;
}

/** A software adapter plays only these stretches, by the sun's angle at their start. The light changes fastest at both ends. */
const STRETCHES = {
  hardware: [{ angle: 0.15, seconds: 540 }],
  software: [0.15, 1.55, 2.95].map((angle) => ({ angle, seconds: 8 })),
};

/** In the middle of the village. */
async function throughADay(bench: Bench): Promise<Figure[]> {
  await bench.announce('A day of building');
  const bounds = { origin: [-48, 8, -32], size: [96, 56, 96] };
  const [world, pick, focus] = [landOf(bounds), picker(25), add(STREET, [0, 2, 0])];
  const kinds = ['planks', 'planks', 'stone', 'glass', 'torch', 'air'].map((name) => world.idOf(name));
  const stateAt = (angle: number): BounceState => ({
    ...DAY,
    focus,
    sun: { ...DAY.sun, direction: [Math.cos(angle), 0.8 * Math.sin(angle), 0.6 * Math.sin(angle)] },
  });
  const run = await Run.create(bench, world, bounds, {});
  const errorAt = async (angle: number): Promise<number> => {
    const faces = facesAround(world, bounds, focus, NEAR).filter(({ cell }) => distance(cell, focus) < NEAR);
    return errorOf(await run.bounce.readFaces(faces), await freshLight(bench, world, bounds, stateAt(angle), faces));
  };
  let [worst, played] = [0, 0];
  for (const { angle, seconds } of STRETCHES[bench.isHardware ? 'hardware' : 'software']) {
    run.bounce.set(stateAt(angle));
    await run.settle();
    for (let frame = 0; frame < 60 * seconds; frame++) {
      if (frame % 60 === 0) world.setBlock(add(STREET, [pick(9) - 4, pick(4), pick(9) - 4]), kinds[pick(kinds.length)]);
      run.bounce.set(stateAt(angle + SUN_SPEED * frame));
      await run.frames(1);
      // A sixth of a second after an edit.
      const isChecked = frame % (60 * Math.min(seconds, 30)) === 60 * 7 + 9;
      if (isChecked) worst = Math.max(worst, await errorAt(angle + SUN_SPEED * frame));
    }
    played += seconds;
  }
  run.bounce.destroy();
  return [percent(`A day with an edit each second, ${played} s of it: the worst error within ${NEAR} cells`, worst, 5)];
}

export async function followingFigures(bench: Bench): Promise<Figure[]> {
  return [...(await inVillage(bench)), ...(await inCaves(bench)), ...(await throughADay(bench))];
}
