import fc from 'fast-check';
import { Clock, MeshSet, type Camera, type Frame, type MeshChanges, type Pixels } from 'fulgur';
import { expect, test } from 'vitest';
import { add, dot, normalize, subtract } from '../../src/core/vector.js';
import { cascadesFor } from '../../src/shadows/aim.js';
import { countCalls } from '../support/gpu.js';
import { changedShare, maxDifference, pixelsIn } from '../support/pictures.js';
import { cubeMesh } from './cube.js';
import { colorAt, createStudio, lookingDown, placedAt, plain, shadowOf, valueAt } from './studio.js';

const [morning, afternoon] = (['10:00', '16:30'] as const).map((time) => new Clock({ time }));

test.each([false, true])(
  "a cliff's shadow stays when the bounds leave it, and goes with the cliff (meshed elsewhere: %s)",
  async (isStreamed) => {
    const { world } = plain([], 64);
    const cliff = { origin: [-8, 0, -24], size: [6, 15, 48] };
    world.fill(cliff, 1);
    const bounds = { origin: [-8, -2, -16], size: [32, 20, 32] };
    const studio = await createStudio(
      { world, bounds, meshes: isStreamed ? new MeshSet(world, bounds) : undefined },
      [32, 32],
    );
    const spot = shadowOf([-2, 5, 2], afternoon);
    const camera = lookingDown(spot, 4);
    const brightness = async (): Promise<number> => {
      for (let frame = 0; frame < 16 * Number(isStreamed); frame++) studio.draw({ camera, clock: afternoon });
      return valueAt(await studio.shoot({ camera, clock: afternoon }), camera, spot);
    };
    const shaded = await brightness();
    studio.renderer.moveTo([-2, -2, -16]);
    expect(Math.abs((await brightness()) - shaded)).toBeLessThan(2);
    world.fill(cliff, 0);
    expect(await brightness()).toBeGreaterThan(shaded + 30);
  },
);

test('glass tints the same wherever the bounds cut it', async () => {
  const { world } = plain([{ name: 'pane', opacity: 0, material: 'glass', color: '#48f', alpha: 0.4 }], 64);
  world.fill({ origin: [-8, 0, -12], size: [10, 15, 24] }, 2);
  const studio = await createStudio({ world, bounds: { origin: [0, -2, -16], size: [40, 20, 32] } }, [32, 32]);
  const spot = shadowOf([2, 3, 2], afternoon);
  const camera = lookingDown(spot, 4);
  const tints: number[][] = [];
  for (const x of [-12, -1, 0, 1]) {
    studio.renderer.moveTo([x, -2, -16]);
    tints.push(colorAt(await studio.shoot({ camera, clock: afternoon }), camera, spot));
  }
  expect(tints[0][2] - tints[0][0]).toBeGreaterThan(10);
  for (const tint of tints) expect(maxDifference(tint, tints[0])).toBeLessThanOrEqual(2);
});

test("within the bounds only a game's own meshes cast, and it may give their memory away", async () => {
  const [{ world }, { world: meshed }] = [plain([], 64), plain([], 64)];
  const [bounds, wall] = [
    { origin: [-16, -4, -16], size: [32, 68, 48] },
    { origin: [-8, 0, 0], size: [6, 15, 14] },
  ];
  const meshes = new MeshSet(meshed, bounds);
  const sent: ArrayBuffer[] = [];
  const update = (): MeshChanges => {
    const changes = meshes.update();
    sent.push(...[...changes.values()].flatMap((mesh) => mesh?.quads.buffer ?? []));
    return changes;
  };
  const studio = await createStudio({ world, bounds, meshes: { update } }, [32, 32]);
  const spot = shadowOf([-2, 4, 7], afternoon);
  const camera = lookingDown(spot, 4);
  const brightness = async (): Promise<number> => {
    return valueAt(await studio.shoot({ camera, clock: afternoon }), camera, spot);
  };
  // The wall's chunk then reaches out of the bounds.
  world.setBlock([-30, 0, 20], 1);
  world.fill(wall, 1);
  for (let frame = 0; frame < 12; frame++) studio.draw({ camera, clock: afternoon });
  const lit = await brightness();
  structuredClone(undefined, { transfer: sent });
  world.fill(wall, 0);
  meshed.fill(wall, 1);
  // So many quads make the store grow, and upload the others again.
  const chequered = Uint16Array.from({ length: 32 ** 3 }, (_, at) => (at ^ (at >> 5) ^ (at >> 10)) & 1);
  meshed.setBlocks({ origin: [-16, 32, 0], size: [32, 32, 32] }, chequered);
  expect(await brightness()).toBeLessThan(lit - 30);
});

test("in wide bounds a shadow is crisp at the eye's feet, present 512 blocks away, and still while the eye and the sun move", async () => {
  const { world } = plain([], 16);
  const bounds = { origin: [-16, -1, -16], size: [640, 24, 64] };
  world.fill({ ...bounds, size: bounds.size.with(1, 1) }, 1);
  world.fill({ origin: [0, 0, 0], size: [1, 4, 1] }, 1);
  world.fill({ origin: [516, 12, 20], size: [16, 4, 16] }, 1);
  const studio = await createStudio({ world, bounds });
  const edge = shadowOf([0.5, 2, 0.5], morning);
  const feet = lookingDown(edge, 3);
  const greens = pixelsIn(await studio.shoot({ camera: feet, clock: morning }), [0, 0.5, 1, 0.501]).map(
    ([, green]) => green,
  );
  const [darkest, brightest] = [Math.min(...greens), Math.max(...greens)];
  expect(brightest - darkest).toBeGreaterThan(50);
  // Two edges, at 41 pixels a block.
  expect(greens.filter((green) => green > darkest + 15 && green < brightest - 15).length).toBeLessThan(10);

  const distant = shadowOf([524, 14, 28], morning);
  const far: Camera = { position: [0, 60, 20], target: distant, fieldOfView: 5 };
  const picture = await studio.shoot({ camera: far, clock: morning });
  expect(valueAt(picture, far, distant)).toBeLessThan(0.85 * valueAt(picture, far, add(distant, [-40, 0, 0])));

  // Sliding an orthographic camera by whole pixels slides its picture, and so must its shadows.
  const slid = (pixels: number): Promise<Pixels> =>
    studio.shoot({
      camera: { ...lookingDown(add(edge, [pixels / 16, 0, 0]), 9), orthographicHeight: 8 },
      clock: morning,
      bloom: 0,
    });
  const first = await slid(-32);
  for (const shift of [1, 7, 30, 57]) {
    const [kept, moved] = [
      pixelsIn(first, [shift / 128, 0, 1, 1]),
      pixelsIn(await slid(shift - 32), [0, 0, 1 - shift / 128, 1]),
    ];
    expect(maxDifference(kept.flat(), moved.flat())).toBeLessThanOrEqual(4);
  }

  const passesOf = (): number =>
    countCalls(GPUCommandEncoder.prototype, ['beginRenderPass'], () => studio.draw({ camera: feet, clock: morning }))
      .length;
  const [, idle] = [passesOf(), passesOf()];
  const [farEdit, nearEdit] = [
    [600, 0, 40],
    [6, 0, 6],
  ].map((cell) => {
    world.setBlock(cell, 1);
    return passesOf() - idle;
  });
  // Of the four maps, only those that take in an edit are drawn again.
  expect([farEdit, nearEdit]).toEqual([1, 4]);

  const running = new Clock({ time: '10:00' });
  let last = await studio.shoot({ camera: feet, clock: running });
  for (let frame = 0; frame < 6; frame++) {
    running.advance(4 / 60);
    const next = await studio.shoot({ camera: feet, clock: running });
    expect(changedShare(last, next, 24)).toBeLessThan(0.001);
    last = next;
  }
});

test('a cascade holds all that it serves, wherever the eye and the sun go', () => {
  const coordinate = fc.double({ min: -400, max: 400, noNaN: true });
  const sun = fc.tuple(coordinate, fc.double({ min: 1, max: 4000, noNaN: true }), coordinate).map(normalize);
  const bounds = { origin: [-512, -64, -512], size: [1024, 128, 1024] };
  const property = fc.property(fc.array(fc.tuple(fc.tuple(coordinate, coordinate, coordinate), sun)), (steps) => {
    const cascades = cascadesFor(bounds.size, [14, 52, 200, 768], { side: 1536, stepTexels: 0.25 });
    for (const [focus, towardsLight] of steps) {
      for (const cascade of cascades) {
        const { position, axes, halfWidth } = cascade.follow({ towardsLight, focus, bounds, margin: 64 });
        const [centre, reach] =
          cascade.reach < Infinity ? [focus, cascade.reach] : [[0, 0, 0], Math.hypot(...bounds.size) / 2];
        for (const axis of [axes.right, axes.up, axes.forward])
          expect(Math.abs(dot(axis, subtract(centre, position))) + reach).toBeLessThan(halfWidth * (1 - 1 / 64));
      }
    }
  });
  fc.assert(property, { seed: 13, numRuns: 50 });
});

test('wherever models have been, they leave no trace in the shadow maps and take no shadow of a block away', async () => {
  const scene = plain([]);
  scene.world.fill({ origin: [-6, 3, -6], size: [5, 1, 12] }, 1);
  const studio = await createStudio({ ...scene, quality: 'low' }, [48, 48]);
  const model = studio.renderer.createModel(cubeMesh());
  const place = fc.tuple(
    fc.integer({ min: -12, max: 12 }),
    fc.integer({ min: 0, max: 6 }),
    fc.integer({ min: -12, max: 12 }),
  );
  const frameOf = (places: number[][]): Omit<Frame, 'target'> => ({
    camera: lookingDown([0, 0, 0], 20),
    clock: afternoon,
    models: places.map((each) => ({ model, transform: placedAt(each) })),
  });
  const property = fc.asyncProperty(
    fc.array(fc.array(place, { maxLength: 40 }), { minLength: 2, maxLength: 5 }),
    async (frames) => {
      for (const places of frames) studio.draw(frameOf(places));
      const kept = await studio.shoot(frameOf(frames[0]));
      studio.renderer.invalidate();
      expect(maxDifference(kept.data, (await studio.shoot(frameOf(frames[0]))).data)).toBe(0);
    },
  );
  await fc.assert(property, { seed: 27, numRuns: 6 });
});
