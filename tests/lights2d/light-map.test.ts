import fc from 'fast-check';
import { LightMap } from 'fulgur';
import { expect, test } from 'vitest';
import { circleTouches } from '../../src/lights2d/rect.js';
import { expectRefusal } from '../support/errors.js';

test('the hash finds every light that reaches a view, after any adds, moves and removals', () => {
  const point = fc.array(fc.integer({ min: -4000, max: 4000 }), { minLength: 2, maxLength: 2 });
  const step = fc.record({
    action: fc.constantFrom('add', 'add', 'move', 'remove'),
    position: point,
    radius: fc.constantFrom(1, 100, 900, 1e5),
    which: fc.nat(),
  });
  const property = fc.property(
    fc.array(step, { maxLength: 60, size: 'max' }),
    point,
    fc.nat(9000),
    fc.constantFrom(64, 1280),
    (steps, [left, top], width, bucketSize) => {
      const { lights } = new LightMap({ bucketSize });
      for (const { action, position, radius, which } of steps) {
        const [handle] = [...lights.entries()][which % lights.size] ?? [];
        if (action === 'add' || handle === undefined) lights.add({ position, radius });
        else if (action === 'move') lights.update(handle, { position, radius });
        else lights.remove(handle);
      }
      const view = { left, top, right: left + width, bottom: top + 600 };
      const reaches = (handle: number): boolean =>
        circleTouches(lights.get(handle).position, lights.get(handle).radius, view);
      expect(lights.inBuckets(lights.bucketsOf(view)).filter(reaches)).toEqual(
        Array.from(lights.entries(), ([handle]) => handle).filter(reaches),
      );
    },
  );
  fc.assert(property, { seed: 1 });
});

test('picks the nearest light on a layer', () => {
  const { lights } = new LightMap({ layers: ['ground', 'roof'] });
  const [far, near] = [lights.add({ position: [-8, 0] }), lights.add({ position: [3, 0], layer: 'roof' })];
  expect([lights.pick([0, 0]), lights.pick([0, 0], 16, 'ground'), lights.pick([0, 0], 2)]).toEqual([
    near,
    far,
    undefined,
  ]);
});

test('a layer-change tile switches the layer of a walker on its own layer only', () => {
  const map = new LightMap({ layers: ['ground', 'bridge', 'sky'] });
  map.setTile([-1, 2], { changeTo: 'bridge' });
  expect([map.layerAt([-5, 70], 'ground'), map.layerAt([5, 70], 'ground'), map.layerAt([-5, 70], 'sky')]).toEqual([
    'bridge',
    'ground',
    'sky',
  ]);
});

test('a renamed region keeps its tiles, and a removed one loses them', () => {
  const map = new LightMap();
  map.addRegion({ name: 'cave', ambient: '#111' });
  map.setTile([1, 1], { region: 'cave', solid: true });
  map.updateRegion('cave', { name: 'grotto' });
  expect([map.getTile([1, 1]).region, map.regions.get('grotto')?.ambient]).toEqual(['grotto', '#111']);
  map.removeRegion('grotto');
  expect(map.getTile([1, 1])).toEqual({ solid: true });
});

test('bad input is refused and changes nothing', async () => {
  const map = new LightMap();
  const handle = map.lights.add({ position: [1, 2] });
  await expectRefusal(() => map.lights.move(handle, [NaN, 0]), /light.position\[0\]/);
  await expectRefusal(() => map.lights.update(handle, { position: [9, 9], layer: 'attic' }), /one of "ground"/);
  await expectRefusal(() => map.lights.remove(99), /handle is 99/);
  await expectRefusal(() => map.setTile([0, 0], { solid: true, region: 'nowhere' }), /"nowhere"/);
  await expectRefusal(() => map.setTile([0.5, 0], { solid: true }), /x is 0.5/);
  expect([map.lights.pick([1, 2], 0), map.getTile([0, 0]).solid]).toEqual([handle, false]);
});

test("numbers serve as colours, and an engine's points as points", () => {
  const map = new LightMap();
  const sprite = new (class {
    get x(): number {
      return 40;
    }
    readonly y = 70;
  })();
  const light = map.lights.get(map.lights.add({ position: sprite, color: 0x00d9a0 }));
  expect(light).toMatchObject({ position: [40, 70], color: '#00d9a0' });
  map.setTile({ x: 1, y: 2 }, { glow: 0xff0000 });
  expect(map.getTile(map.tileAt(sprite)).glow).toBe('#ff0000');
});

test('occluders are added, picked, changed and removed by handle', () => {
  const map = new LightMap({ layers: ['ground', 'roof'] });
  const hook = map.addOccluder({ points: [[0, 0], [30, 0], [30, 10], [10, 10], [10, 30], { x: 0, y: 30 }] });
  const ball = map.addOccluder({ centre: [5000, 0], radius: 8, layer: 'roof' });
  expect(map.occluders.pick([5, 25])).toBe(hook);
  expect(map.occluders.pick([20, 20])).toBeUndefined();
  map.updateOccluder(ball, { centre: [20, 20] });
  expect(map.occluders.pick([20, 20])).toBe(ball);
  expect(map.occluders.pick([20, 20], 11, 'ground')).toBe(hook);
  map.removeOccluder(hook);
  expect([...map.occluders.entries()]).toEqual([[ball, { centre: [20, 20], radius: 8, layer: 'roof' }]]);
});

test('a bad occluder or tile colour is refused by name', async () => {
  const map = new LightMap();
  const corner = [0, 0];
  await expectRefusal(() => map.addOccluder({ points: [corner, corner] }), /occluder.points: Expected 3 to 1024/);
  await expectRefusal(() => map.addOccluder({ points: [corner, corner, [NaN, 0]] }), /occluder.points\[2\]\[0\]/);
  await expectRefusal(() => map.addOccluder({ points: [corner, corner, corner], radius: 3 }), /either `points`/);
  await expectRefusal(() => map.addOccluder({ center: corner } as never), /no such field as "center", only points/);
  await expectRefusal(() => map.setTile(corner, { solid: true, color: [2, 0, 0] }), /tile.color: .*at most 1/);
  await expectRefusal(() => map.setTile(corner, { solid: true, glow: 0x1000000 }), /tile.glow: Expected a hex/);
  expect([map.occluders.size, map.getTile(corner).solid]).toEqual([0, false]);
});
