// Models, turns, tints, maps and fluids on pixels. Each is held to the same look made in another way.
import { Clock, setTint, tintAt, turnBlock, type BlockDefinition, type Camera, type Frame, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { ballMesh } from '../../bench/ball.js';
import { normalize } from '../../src/core/vector.js';
import { expectRefusal } from '../support/errors.js';
import { changedShare, maxDifference, pictureOf, pixelsIn } from '../support/pictures.js';
import { boxModel, CUBE_MODEL } from '../world/meshes.js';
import { colorAt, createStudio, lookingDown, placedAt, plain, shadowOf, valueAt, type Studio } from './studio.js';

const SIZE = [64, 64];
const day = { clock: new Clock({ time: '10:00' }), exposure: 1 };
const night = { sky: false, exposure: 2 } as const;

const painted = (texelAt: (x: number, y: number) => number[]): Pixels => ({
  width: 4,
  height: 4,
  data: Uint8Array.from(Array.from({ length: 16 }, (_, at) => [...texelAt(at % 4, at >> 2), 255]).flat()),
});
const leaning = (x: number, y: number): Pixels =>
  painted(() => normalize([x, y, 1]).map((part) => Math.round(127.5 + 127.5 * part)));
/** No turn or mirror of it is like it. */
const FLAG = painted((x, y) => [60 + 60 * x, 60 + 60 * y, x === 0 && y < 2 ? 255 : 0]);
const LEFT_HALF = painted((x) => Array<number>(3).fill(x < 2 ? 255 : 0));
const FLAGGED = { textures: { all: FLAG }, normalMaps: { all: leaning(0.6, 0.3) } };
const FLAGGED_MODEL = { model: { ...CUBE_MODEL, texture: FLAG, normalMap: leaning(0.6, 0.3) } };
const TURNS = [{ x: 90 }, { y: 270 }, { z: 180 }, { x: 270, y: 90, z: 90 }];
const ball = ballMesh(12, 16);

const BLOCKS = {
  cube: FLAGGED,
  'cube model': FLAGGED_MODEL,
  ...Object.fromEntries(TURNS.map((turn, at) => [`cube ${at}`, turnBlock({ name: '', ...FLAGGED }, turn)])),
  ...Object.fromEntries(TURNS.map((turn, at) => [`cube model ${at}`, turnBlock({ name: '', ...FLAGGED_MODEL }, turn)])),
  ball: { opacity: 0, model: { ...ball, positions: Array.from(ball.positions, (value) => 0.5 + 1.9 * value) } },
  white: { color: '#fff' },
  red: { color: '#c04020' },
  blue: { color: '#2040c0' },
  grass: { tint: { name: 'grass', color: '#c04020', masks: { '+y': LEFT_HALF } } },
  'grass model': {
    tint: { name: 'grass' },
    model: [boxModel([0, 0, 0], [0.5, 1, 1]), boxModel([0.5, 0, 0], [1, 1, 1])].map((part, at) => ({
      ...part,
      tinted: at === 0,
    })),
  },
  flat: { color: '#bbb', normalMaps: { all: leaning(0, 0) } },
  east: { color: '#bbb', normalMaps: { all: leaning(0.6, 0) } },
  north: { color: '#bbb', normalMaps: { all: leaning(0, 0.6) } },
  'east model': {
    color: '#bbb',
    model: {
      ...boxModel([0, 0, 0], [1, 1, 1], [3]),
      normals: Array.from({ length: 12 }, (_, at) => [0.6, 1, 0][at % 3]),
    },
  },
  polished: { color: '#222', roughness: 0 },
  matt: { color: '#222' },
  'half polished': { color: '#222', roughnessMaps: { all: LEFT_HALF } },
  'half glowing': { color: '#fff', glowMaps: { all: LEFT_HALF } },
  lamp: { opacity: 0, emission: 15, shape: 'none' },
  'high lava': { fluid: 'lava', level: 0.875, color: '#f00' },
  'low lava': { fluid: 'lava', level: 0.125, color: '#f00' },
  'high water': { fluid: 'water', level: 0.875, material: 'water', color: '#00f', alpha: 1, roughness: 1, opacity: 0 },
  'low water': { fluid: 'water', level: 0.125, material: 'water', color: '#00f', alpha: 1, roughness: 1, opacity: 0 },
  'full water': { fluid: 'water', material: 'water', color: '#08f', opacity: 0 },
  'water cube': { material: 'water', color: '#08f', opacity: 0 },
} satisfies Record<string, Omit<BlockDefinition, 'name'>>;

interface Stage extends Studio {
  readonly world: ReturnType<typeof plain>['world'];
  /** A picture with one block in a cell, which then gets back what it had. */
  with(name: string, cell: number[], frame: Omit<Frame, 'target'>): Promise<Pixels>;
}

/** One palette for all, so that the pipelines are compiled once. */
async function createStage(blocks: Record<string, Omit<BlockDefinition, 'name'>> = BLOCKS): Promise<Stage> {
  const scene = plain(
    Object.entries(blocks).map(([name, block]) => ({ ...block, name })),
    8,
  );
  const { world } = scene;
  const studio = await createStudio({ ...scene, quality: 'low' }, SIZE);
  return {
    ...studio,
    world,
    async with(name, cell, frame) {
      const before = world.getBlock(cell);
      world.setBlock(cell, world.idOf(name));
      const picture = await studio.shoot(frame);
      world.setBlock(cell, before);
      return picture;
    },
  };
}

const CELL = [0, 0, 0];
const FLOOR = [0, -1, 0];
const CORNER_VIEWS: Camera[] = [
  [2.6, 2.2, 2.2],
  [-1.6, 2.2, -1.2],
].map((position) => ({ position, target: [0.5, 0.5, 0.5] }));
const above = lookingDown([0.5, 0, 0.5], 1.2);
const [LEFT, MIDDLE, RIGHT] = [0.25, 0.5, 0.75].map((x) => [x, 0, 0.5]);

test('a cube as a model looks and casts as a cube does, and turned pictures lie where turned vertices put them', async () => {
  const stage = await createStage();
  const firsts = [];
  for (const suffix of ['', ...TURNS.map((_, at) => ` ${at}`)]) {
    for (const camera of CORNER_VIEWS) {
      const cube = await stage.with(`cube${suffix}`, CELL, { ...day, camera });
      expect(
        changedShare(cube, await stage.with(`cube model${suffix}`, CELL, { ...day, camera })),
        `for ${suffix}`,
      ).toBeLessThan(0.02);
      firsts.push(cube);
    }
  }
  expect(changedShare(firsts[0], firsts[2])).toBeGreaterThan(0.1);
});

test('a ball that is wider than its cell is shaded smoothly, and stops the sun and a torch', async () => {
  const stage = await createStage();
  const [cell, middle] = [
    [0, 2, 0],
    [0.5, 2.5, 0.5],
  ];
  const camera = lookingDown(middle, 6);
  const picture = await stage.with('ball', cell, { ...day, camera });
  const across = Array.from({ length: 17 }, (_, at) => valueAt(picture, camera, [-0.3 + 0.1 * at, 3, 0.5]));
  const steps = across.slice(1).map((value, at) => Math.abs(value - across[at]));
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(2.5 * Math.max(...steps));

  const torchlight = { ...night, lights: [{ position: [0.5, 5, 0.5], range: 12 }] };
  for (const [frame, spot] of [
    [day, shadowOf(middle, day.clock)],
    [torchlight, MIDDLE],
  ] as const) {
    const low = lookingDown(spot, 1);
    const shaded = await stage.with('ball', cell, { ...frame, camera: low });
    expect(valueAt(shaded, low, spot)).toBeLessThan(
      0.7 * valueAt(await stage.shoot({ ...frame, camera: low }), low, spot),
    );
  }
});

test("a cut-out's foot does not show at its top", async () => {
  const stage = await createStage();
  const texture = pictureOf([255, 0, 0], (_, y) => (y > 11 ? 255 : 0));
  stage.world.addBlockType({ name: 'sprout', opacity: 0, model: { ...boxModel([0, 0, 0], [1, 1, 1], [5]), texture } });
  const frame = { ...day, camera: { position: [0.4, 0.9, 2], target: [0.5, 0.6, 1], up: [0.1, 1, 0] } };
  const picture = await stage.with('sprout', CELL, frame);
  const isRed = ([red, green]: readonly number[]): boolean => red > green + 50;
  expect(pixelsIn(picture, [0, 0.5, 1, 1]).filter(isRed).length).toBeGreaterThan(200);
  expect(pixelsIn(picture, [0, 0, 1, 0.5]).filter(isRed)).toEqual([]);
});

test('a tint colours only its texels and its parts, by place, also after the bounds move far', async () => {
  const stage = await createStage();
  const halvesOf = async (name: string, [x, y, z] = FLOOR): Promise<number[][]> => {
    const camera = lookingDown([x + 0.5, 0, z + 0.5], 1.2);
    const picture = await stage.with(name, [x, y, z], { ...day, camera });
    return [0.25, 0.75].map((along) => colorAt(picture, camera, [x + along, 0, z + 0.5]));
  };
  const [[red], [blue], [, white]] = [await halvesOf('red'), await halvesOf('blue'), await halvesOf('white')];
  const expectHalves = async (name: string, tinted: number[], cell?: number[]): Promise<void> =>
    expect(maxDifference((await halvesOf(name, cell)).flat(), [...tinted, ...white]), `for ${name}`).toBeLessThan(5);
  await expectHalves('grass', red);
  setTint(stage.world, 'other', { origin: [-4, 0, -4], size: [8, 1, 8] }, '#0f0');
  setTint(stage.world, 'grass', { origin: [-1, 0, -1], size: [3, 1, 3] }, '#2040c0');
  await expectHalves('grass', blue);
  await expectHalves('grass model', blue);
  await expectHalves('grass', red, [4, -1, 0]);

  const far = [1_000_064, -1, -512];
  setTint(
    stage.world,
    'grass',
    { origin: [far[0] + 3, 0, far[2] - 1], size: [3, 1, 3] },
    Uint8Array.from({ length: 27 }, (_, at) => [32, 64, 192][at % 3]),
  );
  stage.world.fill({ origin: [far[0] - 8, -1, far[2] - 8], size: [16, 1, 16] }, 1);
  stage.renderer.moveTo([far[0] - 8, -8, far[2] - 8]);
  await expectHalves('grass', red, far);
  await expectHalves('grass', blue, far.with(0, far[0] + 4));
  setTint(stage.world, 'grass', { origin: [far[0], 0, far[2] - 4], size: [8, 1, 8] }, undefined);
  await expectHalves('grass', red, far.with(0, far[0] + 4));
  expect([tintAt(stage.world, 'other', CELL), tintAt(stage.world, 'grass', far)]).toEqual([[0, 1, 0], undefined]);
  await expectRefusal(
    () => setTint(stage.world, 'grass', { origin: CELL, size: [2, 1, 2] }, new Uint8Array(4)),
    /12, three/,
  );
});

test('relief answers the sun and a torch as a surface with that normal does, and turns towards a lamp', async () => {
  const stage = await createStage();
  const valueOf = async (name: string, frame: Partial<Frame>): Promise<number> =>
    valueAt(await stage.with(name, FLOOR, { ...frame, camera: above }), above, MIDDLE);
  for (const frame of [
    { ...day, clock: new Clock({ time: '7:30' }) },
    { ...night, lights: [{ position: [-2, 2, 0.5], range: 12 }] },
  ]) {
    const [ground, flat] = [await valueOf('ground', frame), await valueOf('flat', frame)];
    const [east, slanted] = [await valueOf('east', frame), await valueOf('east model', frame)];
    expect(Math.abs(flat - ground)).toBeLessThan(2);
    expect(Math.abs(east - ground)).toBeGreaterThan(8);
    expect(Math.abs(east - slanted)).toBeLessThan(0.3 * Math.abs(east - ground));
  }
  // The top of a top face's picture lies towards -z.
  for (const [name, lamp, sign] of [
    ['east', [3, 0, 0], 1],
    ['east', [-3, 0, 0], -1],
    ['north', [0, 0, -3], 1],
    ['north', [0, 0, 3], -1],
  ] as const) {
    stage.world.setBlock(lamp, stage.world.idOf('lamp'));
    expect(
      sign * ((await valueOf(name, night)) - (await valueOf('ground', night))),
      `${name} ${lamp.join()}`,
    ).toBeGreaterThan(12);
    stage.world.setBlock(lamp, 0);
  }
});

test('roughness and glow follow their maps, texel by texel', async () => {
  const stage = await createStage();
  const grazing = { position: [0.5, 0.4, 2], target: MIDDLE, fieldOfView: 40 };
  const halvesOf = async (name: string): Promise<number[]> => {
    const picture = await stage.with(name, FLOOR, { ...day, camera: grazing });
    return [LEFT, RIGHT].map((spot) => valueAt(picture, grazing, spot));
  };
  const [[matt], [, polished]] = [await halvesOf('matt'), await halvesOf('polished')];
  expect(polished).toBeGreaterThan(matt + 30);
  expect(maxDifference(await halvesOf('half polished'), [matt, polished])).toBeLessThan(4);

  const dark = await stage.with('half glowing', FLOOR, { ...night, ambient: '#000', camera: above });
  expect(valueAt(dark, above, LEFT)).toBeGreaterThan(200);
  expect(valueAt(dark, above, RIGHT)).toBeLessThan(40);
});

test("a model's maps show as a block's do, in the sun and beside a lamp", async () => {
  const stage = await createStage();
  const maps = {
    normalMap: leaning(0.6, 0.3),
    roughnessMap: LEFT_HALF,
    glowMap: painted((_, y) => [y === 0 ? 255 : 0, 0, 0]),
  };
  const model = { ...boxModel([0, 0, 0], [1, 1, 1], [3]), ...maps, color: '#999' };
  stage.world.addBlockType({ name: 'mapped', model });
  stage.world.addBlockType({ name: 'bare', model: { ...boxModel([0, 0, 0], [1, 1, 1], [3]), color: '#999' } });
  const models = [
    { model: stage.renderer.createModel(model), transform: placedAt([0, -0.999, 0]), castsShadow: false },
  ];
  const camera = { position: [0.5, 0.7, 1.3], target: MIDDLE, fieldOfView: 30 };
  stage.world.setBlock([3, 0, 0], stage.world.idOf('lamp'));
  for (const frame of [day, night].map((each) => ({ ...each, camera }))) {
    const [mapped, bare] = [await stage.with('mapped', FLOOR, frame), await stage.with('bare', FLOOR, frame)];
    expect(changedShare(mapped, await stage.with('bare', FLOOR, { ...frame, models }))).toBeLessThan(0.02);
    expect(changedShare(mapped, bare)).toBeGreaterThan(0.15);
  }
});

test.each(['lava', 'water'])('%s slopes from a high cell to a low one', async (fluid) => {
  const stage = await createStage();
  const ids = ['high', 'high', 'low', 'low'].map((level) => stage.world.idOf(`${level} ${fluid}`));
  for (const z of [0, 1, 2]) stage.world.setBlocks({ origin: [0, 0, z], size: [4, 1, 1] }, Uint16Array.from(ids));
  stage.world.fill({ origin: [-2, 0, -1], size: [8, 3, 1] }, stage.world.idOf('white'));
  const camera = { position: [2, 0.5, 7.9], target: [2, 0.5, 0], fieldOfView: 36 };
  const picture = await stage.shoot({ ...day, camera });
  const isFluid = (x: number, y: number): boolean => {
    const color = colorAt(picture, camera, [x, y, 3]);
    return color[fluid === 'lava' ? 0 : 2] > color[1] + 35;
  };
  // The surface is at 0.875 up to x = 1, at 0.5 by x = 2, and at 0.125 from x = 3 on.
  expect(
    [
      [0.5, 0.7],
      [1.5, 0.52],
      [2.3, 0.22],
    ].map(([x, y]) => isFluid(x, y)),
  ).toEqual([true, true, true]);
  expect(
    [
      [0.5, 1.05],
      [1.5, 0.87],
      [2, 0.68],
      [3.3, 0.4],
    ].map(([x, y]) => isFluid(x, y)),
  ).toEqual([false, false, false, false]);
});

test("the side of a fluid's top cell is no more a top than a cube's side is", async () => {
  const stage = await createStage();
  // From outside with far ground behind it, and from inside at a slant.
  for (const position of [
    [0.5, 0.9, 2],
    [0.5, 0.5, 0.9],
  ]) {
    const frame = { ...day, camera: { position, target: [0.6, 0.5, 0] } };
    const fluid = await stage.with('full water', CELL, frame);
    expect(changedShare(fluid, await stage.with('water cube', CELL, frame))).toBeLessThan(0.01);
  }
});

test('a model of glass lets the ground through', async () => {
  const red = pictureOf([255, 0, 0], () => 128);
  const stage = await createStage({
    pane: { opacity: 0, model: { ...boxModel([0, 0, 0], [1, 0.5, 1], [3]), texture: red } },
  });
  const [camera] = CORNER_VIEWS;
  const tinted = colorAt(await stage.with('pane', CELL, { ...day, camera }), camera, [0.5, 0.5, 0.5]);
  expect(tinted[0]).toBeGreaterThan(tinted[1] + 40);
  expect(tinted[1]).toBeGreaterThan(40);
});

// With glass in the palette, each mode would compile a kernel for its mirrors.
test('in every mode a model is lit about as a cube is', async () => {
  const stage = await createStage({ cube: { color: '#bbb' }, model: { color: '#bbb', model: CUBE_MODEL } });
  const [camera] = CORNER_VIEWS;
  for (const mode of ['face', 'rays', 'bounced'] as const) {
    await stage.renderer.setLighting(mode);
    const faces = [];
    for (const name of ['cube', 'model']) {
      stage.world.setBlock(CELL, stage.world.idOf(name));
      await stage.renderer.settle({ clock: day.clock });
      const picture = await stage.shoot({ ...day, camera });
      faces.push(
        [
          [0.5, 1, 0.5],
          [1, 0.5, 0.5],
          [0.5, 0.5, 1],
        ].map((spot) => valueAt(picture, camera, spot)),
      );
    }
    expect(maxDifference(faces[0], faces[1]), `for ${mode}`).toBeLessThan(mode === 'bounced' ? 12 : 3);
  }
});
