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
