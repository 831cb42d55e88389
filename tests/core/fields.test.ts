// Every object of options in the library, each spoilt in every way that a JavaScript program could.
import * as fulgur from 'fulgur';
import * as cpu from 'fulgur/cpu';
import { createPictureTarget } from 'fulgur/node';
import { expect, test } from 'vitest';
import { expectRefusal } from '../support/errors.js';
import { device } from '../support/gpu.js';

const world = new fulgur.VoxelWorld({ palette: [{ name: 'air' }] });
const bounds = { origin: [0, 0, 0], size: [4, 4, 4] };
const picture = createPictureTarget(device, [8, 8]);
const { format } = picture;
const target = {
  colorFormat: format,
  depthFormat: 'depth24plus',
  depthDirection: 'standard',
  sampleCount: 1,
  encoding: 'srgb',
} as const;
const [clock, weather, map] = [new fulgur.Clock(), new fulgur.Weather(), new fulgur.LightMap()];
const camera = { position: [0, 0, 9], target: [0, 0, 0], fieldOfView: 50, near: 1 };
const ends = { from: [0, 9, 0], to: [0, 0, 0] };
const strike = { ...ends, time: 0, seed: 1, color: '#fff', branching: 0 };
const flash = { ...ends, key: 'a', color: [1, 1, 1], level: 1 };
const view2D = { centre: [0, 0], size: [8, 8], zoom: 1 };
const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const atmosphere = { aerosols: 1, mieScattering: [1, 1, 1], groundAlbedo: 0 };
const thunder = { onImpact: () => {}, speedOfSound: 1 };
const light = { position: [0, 0, 0], color: '#fff', intensity: 1, range: 4, radius: 0 };
const mapState = {
  map,
  layer: 'ground',
  clock,
  weather,
  ambient: '#fff',
  time: 0,
  lights: [{ position: [0, 0], color: '#fff', shadows: true }],
};
const skyState = {
  heavens: { sun: [0, 1, 0], starAngle: 0 },
  atmosphere,
  cloudCover: 0,
  drift: [0, 0],
  flash: { direction: [0, 1, 0], color: '#fff' },
};
const rainState = { eye: [0, 0, 0], time: 0, rain: 1, wind: [0, 0], color: '#fff' };

const renderer = await fulgur.Renderer.create(device, { world, bounds, format, quality: 'low' });
const flat = await fulgur.Renderer2D.create(device, { format });
const hdr = await fulgur.HdrTarget.create(device, { format });
const lines = await fulgur.Lines.create(device, { target });
const flatRain = await fulgur.Precipitation2D.create(device, { target, lights: flat.lights });
const view = new fulgur.View(device);
const encoder = (): GPUCommandEncoder => device.createCommandEncoder();
hdr.begin(encoder(), picture).end();

type Call = (options: never) => unknown;
const making =
  (Part: { create(device: GPUDevice, options: never): Promise<{ destroy(): void }> }): Call =>
  async (options) =>
    (await Part.create(device, options)).destroy();

const CALLS: [name: string, call: Call, good: object][] = [
  [
    'VoxelWorld',
    (options) => new fulgur.VoxelWorld(options),
    { palette: [{ name: 'air', opacity: 0, stopsRain: false, shape: 'none', textures: {} }] },
  ],
  [
    'raycast',
    (options) => fulgur.raycast(world, { origin: [0, 0, 0], direction: [1, 0, 0] }, options),
    { maxDistance: 9, filter: () => true },
  ],
  ['Clock', (options) => new fulgur.Clock(options), { date: new Date(0), time: 3, latitude: 0, heading: 0, speed: 1 }],
  ['Weather', (options) => new fulgur.Weather(options), { kind: 'rain', seed: 1 }],
  ['Weather.define', (state) => new fulgur.Weather().define('own', state), { rain: 1, windX: 0 }],
  [
    'stormStrikes',
    (options) => fulgur.stormStrikes(weather, options),
    { centre: [0, 0], radius: 1, cloudHeight: 9, heightAt: () => 0 },
  ],
  ['Lightning', (options) => new fulgur.Lightning(options), thunder],
  [
    'Lightning.update',
    (input) => new fulgur.Lightning().update(input),
    { strikes: [strike], time: 0, elapsed: 0, flashes: true, listener: [0, 0], width: 1 },
  ],
  ['strikeAt', (given) => fulgur.strikeAt(given, 0), strike],
  [
    'a bolt',
    (bolt) => cpu.subdivideBolts([fulgur.naturalBolt(bolt)]),
    { ...ends, seed: 1, detail: 9, width: 1, color: '#fff' },
  ],
  ['Bolts', making(fulgur.Bolts), { maxSegments: 9 }],
  ['Lines', making(fulgur.Lines), { target, blend: 'add', widthUnits: 'world' }],
  ['Lines.set', (line) => lines.set([line]), { points: [[0, 0]], width: 1, color: '#fff', alpha: 1 }],
  ['View.setCamera', (given) => view.setCamera(given, [8, 8]), camera],
  ['View.set2D', (given) => view.set2D(given, [8, 8]), { centre: [0, 0], zoom: 1 }],
  [
    'View.setMatrices',
    (given) => view.setMatrices(given, [8, 8]),
    { view: identity, projection: identity, origin: [0, 0, 0], depthDirection: 'reversed' },
  ],
  ['FloodLight', making(fulgur.FloodLight), { world, bounds, scratchBytes: 2 ** 23 }],
  ['CpuFloodLight', (options) => new cpu.CpuFloodLight(options), { world, bounds }],
  [
    'CpuRayLight',
    (options) => new cpu.CpuRayLight(options),
    { world, bounds, emitters: true, atlasSize: 272, texelBudget: 9 },
  ],
  ['Sky', making(fulgur.Sky), { target, dome: { radius: 1, rings: 1 }, underlay: true, fineClouds: true }],
  ['Sky.set', (state) => renderer.sky.set(state), skyState],
  ['Precipitation', making(fulgur.Precipitation), { target, world, bounds, count: 1, seed: 1 }],
  [
    'fallingParticles',
    (state) => cpu.fallingParticles('rain', { count: 1 }, state),
    { ...rainState, color: undefined },
  ],
  ['Precipitation2D.set', (state) => flatRain.set(state), { view: view2D, time: 0, wind: 0 }],
  ['LightMap', (options) => new fulgur.LightMap(options), { tileSize: 8, layers: ['a'] }],
  ['LightMap.setTile', (tile) => new fulgur.LightMap().setTile([0, 0], tile), { solid: true, changeTo: 'ground' }],
  ['LightMap.addRegion', (region) => new fulgur.LightMap().addRegion(region), { name: 'a', ambient: '#000' }],
  ['Lights2D', making(fulgur.Lights2D), { target, maxSize: [16, 16], resolution: 1 }],
  [
    'Lights2D.set',
    (state) => flat.lights.set(state),
    { ...mapState, view: { ...view2D, angle: 0 }, flash, occluders: [{ centre: [0, 0], radius: 1 }] },
  ],
  ['HdrTarget', making(fulgur.HdrTarget), { format, encoding: 'srgb', sampleCount: 1 }],
  ['HdrTarget.finish', (options) => hdr.finish(encoder(), picture, options), { exposure: 1, bloom: 0 }],
  [
    'Renderer',
    making(fulgur.Renderer),
    { world, bounds, format, quality: 'low', lighting: 'flood', rays: { softSamples: 1 }, ...thunder },
  ],
  [
    'Renderer.encode',
    (frame) => renderer.encode(encoder(), frame),
    {
      target: picture,
      camera,
      clock,
      weather,
      strikes: [strike],
      strikeArea: { centre: [0, 0], radius: 1 },
      flashes: true,
      atmosphere,
      domeCentre: [0, 0, 0],
      lights: [light],
      showLevels: false,
      exposure: 1,
      draw: () => {},
    },
  ],
  ['Renderer2D', making(fulgur.Renderer2D), { format, maxSize: [16, 16], ...thunder }],
  [
    'Renderer2D.encode',
    (frame) => flat.encode(encoder(), frame),
    { ...mapState, target: picture, centre: [0, 0], zoom: 1, flashes: true, elapsed: 0, bloom: 0, draw: () => {} },
  ],
];

const isPlain = (value: unknown): value is Record<string, unknown> => value?.constructor === Object;

/** Copies of some options with one thing wrong, at any depth, each with the name that the error must give. */
function* spoil(value: unknown): Generator<[spoilt: unknown, name: string]> {
  if (Array.isArray(value)) for (const [spoilt, name] of spoil(value[0])) yield [value.with(0, spoilt), name];
  // A box needs all its fields, so none can be misspelt unnoticed.
  if (!isPlain(value) || value === bounds) return;
  yield [{ ...value, colour: 1 }, 'colour: There is no such field'];
  for (const [key, item] of Object.entries(value).filter(([, given]) => given !== undefined)) {
    for (const wrong of [null, typeof item === 'boolean' ? 'false' : true]) yield [{ ...value, [key]: wrong }, key];
    for (const [spoilt, name] of spoil(item)) yield [{ ...value, [key]: spoilt }, name];
  }
}

test.each(CALLS)('%s refuses each unknown or mistyped field by name', async (_, call, good) => {
  await call(good as never);
  for (const [spoilt, name] of spoil(good)) await expectRefusal(() => call(spoilt as never), new RegExp(name, 'i'));
  for (const notOptions of [null, 'night', new Date()]) await expectRefusal(() => call(notOptions as never), /./);
});

test.each<[RegExp, () => unknown]>([
  [
    /frame.exposre: There is no such field.*exposure/,
    () => renderer.encode(encoder(), { target: picture, camera, exposre: 2 } as never),
  ],
  [/camera.fov: There is no such field.*fieldOfView/, () => view.setCamera({ ...camera, fov: 70 } as never, [8, 8])],
  [/options.hour: There is no such field.*time/, () => new fulgur.Clock({ hour: 3 } as never)],
  [/tile.wall: There is no such field.*solid/, () => map.setTile([0, 0], { wall: true } as never)],
  [/light.colour: There is no such field.*color/, () => map.lights.add({ position: [0, 0], colour: '#fff' } as never)],
  [
    /frame.flash: There is no such field.*flashes/,
    () => flat.encode(encoder(), { target: picture, map, centre: [0, 0], flash: false } as never),
  ],
  [/depthDirection is "reverse"/, () => view.setCamera(camera, [8, 8], 'reverse' as never)],
  [/color is \[255, 128, 0\].* 0 to 1/, () => world.addBlockType({ name: 'orange', color: [255, 128, 0] })],
  [/light.color.*0 to 16/, () => map.lights.add({ position: [0, 0], color: [255, 128, 0] })],
  [/region is undefined/, () => world.watch(undefined as never)],
  [
    /clock is "night".*Clock/,
    () => flat.encode(encoder(), { target: picture, map, centre: [0, 0], clock: 'night' as never }),
  ],
  [/tile is true/, () => map.setTile([0, 0], true as never)],
  [/tile position is 3/, () => map.getTile(3 as never)],
  [/format is "rgba8"/, () => fulgur.Renderer.create(device, { world, bounds, format: 'rgba8' as never })],
  [
    /depthFormat is "depth24"/,
    () => fulgur.Lines.create(device, { target: { ...target, depthFormat: 'depth24' as never } }),
  ],
  [/cannot draw that into rgba32float/, () => fulgur.Lines.create(device, { target: { colorFormat: 'rgba32float' } })],
  [/map is of type Object/, () => fulgur.saveLightMap({} as never)],
  [/weather is "storm"/, () => fulgur.stormStrikes('storm' as never, { centre: [0, 0], radius: 1 })],
])('%s', (message, call) => expectRefusal(call, message));

test('a whole scene is taken where its world and bounds are', () => {
  const scene = { world, bounds, camera };
  expect(new cpu.CpuFloodLight(scene).bounds).toEqual(bounds);
});

test('nothing that the library hands out can rewrite what it keeps', () => {
  const data = Uint8Array.of(9, 9, 9, 255);
  const own = new fulgur.VoxelWorld({
    palette: [{ name: 'air' }, { name: 'stone', textures: { all: { width: 1, height: 1, data } } }],
  });
  const [flood, storm, town] = [
    new cpu.CpuFloodLight({ world, bounds }),
    new fulgur.Weather({ kind: 'storm' }),
    new fulgur.LightMap(),
  ];
  const handle = town.lights.add({ position: [1, 2], color: [1, 0, 0] });
  const handedOut = (): unknown[] => [
    own.palette,
    storm.state,
    fulgur.WEATHER_KINDS,
    fulgur.LIGHTING_MODES,
    flood.bounds,
    renderer.bounds,
    renderer.light.window,
    town.lights.get(handle),
    flat.lights.uvScale,
  ];
  const vandalise = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    for (const [key, item] of Object.entries(value)) {
      vandalise(item);
      Reflect.set(value, key, 7);
    }
  };
  const before = structuredClone(handedOut());
  vandalise([data, ...handedOut()]);
  expect(structuredClone(handedOut())).toEqual(before);
  expect(new fulgur.Weather({ kind: 'storm' }).state.rain).toBe(1);
});
