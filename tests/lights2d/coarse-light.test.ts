import fc from 'fast-check';
import { LightMap, type MapView } from 'fulgur';
import { CpuLights2D } from 'fulgur/cpu';
import { expect, test } from 'vitest';
import { dungeon, walkersAt } from '../../bench/lights2d/dungeon.js';
import { CoarseLight } from '../../src/lights2d/coarse-light.js';
import { LampPatches } from '../../src/lights2d/lamp-patches.js';
import { MapMoment, type MomentState } from '../../src/lights2d/moment.js';
import { LightTextures } from '../../src/lights2d/textures.js';
import { frameView, toScene } from '../../src/lights2d/view-frame.js';

const textures = new LightTextures();

/** The red at a point of the map, smoothed as a canvas does it. */
function coarseRed(state: MomentState, view: MapView, patches = new LampPatches()): (x: number, y: number) => number {
  const light = new CoarseLight(new MapMoment(state, textures), frameView(view, 1), patches);
  const [sum, { lattice }] = [light.sumFor(1), light];
  return (mapX, mapY) => {
    const [x, y] = toScene(lattice, mapX, mapY);
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const along = (row: number): number =>
      sum[3 * (left + lattice.columns * row)] * (left + 1 - x) +
      sum[3 * (left + 1 + lattice.columns * row)] * (x - left);
    return along(top) * (top + 1 - y) + along(top + 1) * (y - top);
  };
}

test("on a dungeon's floor it is near the exact light, and stays in place as the view moves", () => {
  const state = { map: dungeon(6, 5).map, ambient: '#223', ...walkersAt([500, 300], 1) };
  const [exact, view] = [new CpuLights2D(state), { centre: [500, 300], size: [960, 540] }];
  const [coarse, moved] = [coarseRed(state, view), coarseRed(state, { ...view, centre: [503.3, 297.1] })];
  const points = Array.from({ length: 3000 }, (_, at) => [40 + ((at * 37.3) % 900), 50 + ((at * 11.7) % 500)]);
  const onFloor = points.filter((point) => !state.map.getTile(state.map.tileAt(point)).solid);
  const errors = onFloor.map(([x, y]) => Math.abs(coarse(x, y) - exact.lightAt([x, y])[0]));
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.025);
  expect(Math.max(...points.map(([x, y]) => Math.abs(coarse(x, y) - moved(x, y))))).toBeLessThan(1e-4);
});

test('no light gets into a closed room of any shape, whose wall is one tile thick and may only meet at corners', () => {
  const places = fc.array(
    fc.tuple(fc.double({ min: -4, max: 12, noNaN: true }), fc.double({ min: -4, max: 12, noNaN: true })),
    { minLength: 1, maxLength: 6 },
  );
  const tiles = fc.array(fc.tuple(fc.integer({ min: 2, max: 5 }), fc.integer({ min: 2, max: 5 })), {
    minLength: 1,
    maxLength: 10,
  });
  const looks = fc.record({
    tileSize: fc.constantFrom(6, 8, 16, 24, 50),
    zoom: fc.double({ min: 0.8, max: 2, noNaN: true }),
    softness: fc.integer({ min: 1, max: 30 }),
    angle: fc.nat(359),
  });
  const property = fc.property(tiles, places, looks, (room, lamps, { tileSize, zoom, softness, angle }) => {
    const map = new LightMap({ tileSize });
    const isInRoom = (x: number, y: number): boolean => room.some((tile) => tile[0] === x && tile[1] === y);
    for (const [x, y] of room) {
      for (const [wallX, wallY] of [
        [x - 1, y],
        [x + 1, y],
        [x, y - 1],
        [x, y + 1],
      ])
        if (!isInRoom(wallX, wallY)) map.setTile([wallX, wallY], { solid: true });
    }
    const lights = lamps
      .filter(([x, y]) => !isInRoom(Math.floor(x), Math.floor(y)) && !map.getTile([Math.floor(x), Math.floor(y)]).solid)
      .map(([x, y]) => ({ position: [x * tileSize, y * tileSize], radius: 20 * tileSize, luminosity: 10, softness }));
    const coarse = coarseRed(
      { map, lights, ambient: 0 },
      { centre: [4 * tileSize, 4 * tileSize], size: [960, 540], zoom, angle },
    );
    const shares = [0.001, 0.3, 0.7, 0.999];
    for (const [x, y] of room) {
      for (const across of shares)
        for (const down of shares) expect(coarse((x + across) * tileSize, (y + down) * tileSize)).toBeLessThan(1e-4);
    }
  });
  fc.assert(property, { numRuns: 150 });
});

test('what is kept from frame to frame never shows, whatever changes', () => {
  const changes: ((map: LightMap, at: number[]) => unknown)[] = [
    () => {},
    (map, at) => map.setTile(map.tileAt(at), { solid: true }),
    (map, at) => map.setTile(map.tileAt(at), { solid: false, filter: '#0f0' }),
    (map, at) => map.addOccluder({ centre: at, radius: 14 }),
    (map, at) => map.updateOccluder(5, { points: undefined, centre: at, radius: 20 }),
    (map, at) => map.lights.move(5, at),
    (map, at) => map.lights.update(5, { cone: 90, direction: at[0] - 300, color: '#f00' }),
    (map, at) => map.lights.update(5, { radius: 10 * at[0], shadows: at[1] % 2 === 0 }),
  ];
  const steps = fc.array(
    fc.tuple(fc.constantFrom(...changes), fc.integer({ min: 150, max: 450 }), fc.integer({ min: 100, max: 300 })),
    { minLength: 4, maxLength: 8 },
  );
  const property = fc.property(steps, (history) => {
    const [{ map }, patches] = [dungeon(3, 3), new LampPatches()];
    for (const [frame, [change, x, y]] of history.entries()) {
      change(map, [x, y]);
      const [state, view] = [
        { map, time: frame, ...walkersAt([x, y], frame) },
        { centre: [x, y], size: [480, 270] },
      ];
      const [kept, fresh] = [coarseRed(state, view, patches), coarseRed(state, view)];
      const points = Array.from({ length: 500 }, (_, at) => [
        x - 230 + ((at * 37.3) % 460),
        y - 130 + ((at * 11.7) % 260),
      ]);
      expect(Math.max(...points.map(([atX, atY]) => Math.abs(kept(atX, atY) - fresh(atX, atY))))).toBeLessThan(0.01);
    }
  });
  fc.assert(property, { numRuns: 12 });
});

test('it has cones, glass, regions, glow and masks', () => {
  const map = new LightMap({ tileSize: 16 });
  map.addRegion({ name: 'day', ambient: [0.5, 0.5, 0.5] });
  for (let at = -20; at < 20; at++) map.setTile([4, at], { filter: [0.25, 1, 1] });
  for (let at = 0; at < 16; at++) map.setTile([-20 + (at % 4), at >> 2], { region: 'day' });
  map.setTile([-10, 0], { glow: [0.75, 0, 0] });
  const lamp = { position: [0, 0], radius: 1e6 };
  const lights = [
    { ...lamp, cone: 90 },
    { ...lamp, mask: 2 },
  ];
  const coarse = coarseRed({ map, lights, ambient: 0 }, { centre: [0, 0], size: [960, 540] });
  const got = [coarse(40, 0), coarse(40, 80), coarse(200, 0), coarse(-288, 32), coarse(-152, 8)];
  expect(got).toEqual([1, 0, 0.25, 0.5, 0.75].map((value) => expect.closeTo(value, 2)));
});
