// Every argument of the library's functions and methods, and all that it holds, each given a value of the wrong type.
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import * as fulgur from 'fulgur';
import * as babylon from 'fulgur/babylon';
import * as cpu from 'fulgur/cpu';
import * as formats from 'fulgur/formats';
import * as node from 'fulgur/node';
import * as terrain from 'fulgur/terrain';
import * as threeWebgl from 'fulgur/three-webgl';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { blockFiles, cubeAll, GREY, packZip, PARENTS, png } from '../formats/pack-writer.js';
import { cubeFile } from '../formats/vox-writer.js';
import { device } from '../support/gpu.js';
import { NONE, spoil } from './spoil.js';

const newWorld = (): fulgur.VoxelWorld => new fulgur.VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone' }] });
const world = newWorld();
const bounds = { origin: [0, 0, 0], size: [4, 4, 4] };
const cell = [1, 1, 1];
const pack = packZip({ ...PARENTS, ...blockFiles('stone', cubeAll('grey')), 'textures/grey.png': png(GREY) });
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
world.setBlock(cell, 1);
const picture = node.createPictureTarget(device, [8, 8]);
const { format } = picture;
const target = { colorFormat: format };
const pixels = { width: 1, height: 1, data: Uint8Array.of(9, 9, 9, 255) };
const camera = { position: [0, 0, 9], target: [0, 0, 0] };
const bolt = { from: [0, 9, 0], to: [0, 0, 0] };
const light = { position: [0, 0, 0] };
const face = { cell, face: '+y' };
const [clock, weather, map] = [new fulgur.Clock(), new fulgur.Weather(), new fulgur.LightMap()];
const heavens = { sun: [0, 1, 0], moon: [0, -1, 0] };
const mapState = { map, view: { centre: [0, 0], size: [8, 8] } };
const sun = { direction: [0, 1, 0], color: '#fff' };
const [lamp, occluder] = [map.lights.add({ position: [0, 0] }), map.addOccluder({ centre: [0, 0], radius: 1 })];
map.addRegion({ name: 'cave' });

const day = {
  clock,
  weather,
  atmosphere: { aerosols: 1 },
  flash: { ...bolt, key: 'a', color: [1, 1, 1], level: 1 },
  minLight: 0,
};
const place = { sky: false, ambient: '#543', fog: { color: '#300', distance: 96 } };
const babylonScene = new Scene(new NullEngine());

const renderer = await fulgur.Renderer.create(device, { world, bounds, format, quality: 'low' });
const flat = await fulgur.Renderer2D.create(device, { format });
const lights2D = await fulgur.Lights2D.create(device, { target, maxSize: [16, 16] });
const flood = await fulgur.FloodLight.create(device, { world, bounds });
const rays = await fulgur.RayLight.create(device, { world, bounds });
const bounce = await fulgur.BouncedLight.create(device, { world, bounds });
const bolts = await fulgur.Bolts.create(device);
const lines = await fulgur.Lines.create(device, { target });
const sky = await fulgur.Sky.create(device, { target });
const rain = await fulgur.Precipitation.create(device, { target, world, bounds, count: 1 });
const flatRain = await fulgur.Precipitation2D.create(device, { target, lights: lights2D });
const hdr = await fulgur.HdrTarget.create(device, { format });
const cpuFlood = new cpu.CpuFloodLight({ world, bounds });
const cpuRays = new cpu.CpuRayLight({ world, bounds });
const cpuBounce = new cpu.CpuBouncedLight({ world, bounds });
const cpuSky = new cpu.CpuSky({ heavens });
const cpuLights = new cpu.CpuLights2D(mapState);
const view = new fulgur.View(device);
const triangle = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], normals: [0, 0, 1, 0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };
const model = renderer.createModel(triangle);
view.setCamera(camera, [8, 8]);
lights2D.set(mapState);
sky.set({ heavens });
rain.set({ eye: cell, time: 0, rain: 1 });
flatRain.set({ view: mapState.view, time: 0 });

// Neither is ever finished.
const encoder = device.createCommandEncoder();
const pass = device
  .createCommandEncoder()
  .beginRenderPass({ colorAttachments: [{ view: picture.createView(), loadOp: 'clear', storeOp: 'store' }] });
hdr.begin(encoder, picture).end();

type Calls<Owner> = { [Name in keyof Owner]?: unknown[] };
type Case = [name: string, call: (...given: unknown[]) => unknown, good: unknown[]];

function methodsOf<Owner extends object>(name: string, owner: Owner, calls: Calls<Owner>): Case[] {
  return Object.entries(calls).map(([key, good]) => {
    const method = Reflect.get(owner, key) as (...given: unknown[]) => unknown;
    const isClass = /^[A-Z]/.test(key);
    const call = (...given: unknown[]): unknown =>
      isClass ? Reflect.construct(method, given) : method.apply(owner, given);
    return [`${name}.${key}`, call, good as unknown[]];
  });
}

const maps = { normalMap: pixels, roughnessMap: pixels, glowMap: pixels };
const dressed = {
  name: 'dressed',
  model: {
    ...triangle,
    ...maps,
    uvs: [0, 0, 0, 0, 0, 0],
    colors: triangle.positions,
    glow: 0,
    tinted: true,
    animation: { frames: [pixels] },
  },
  tint: { name: 'grass', color: '#fff', faces: ['+y'], masks: { side: pixels } },
  normalMaps: { all: pixels },
};

const CASES: Case[] = [
  ...methodsOf('fulgur', fulgur, {
    VoxelWorld: [
      {
        palette: [
          {
            name: 'air',
            shape: 'none',
            closedFaces: [],
            textures: { all: pixels },
            animation: { frames: [{ side: pixels }], seconds: 1 },
          },
        ],
      },
    ],
    turnBlock: [dressed, { x: 90, y: 0, z: 0 }],
    setTint: [world, 'grass', bounds, '#fff'],
    tintAt: [world, 'grass', cell],
    MeshSet: [world, bounds, 16],
    View: [device],
    cameraRay: [camera, [1, 1], [8, 8]],
    contentWindow: [world, { maxSize: [9, 9, 9], centre: [1, 1] }],
    daylightOf: [day],
    describeAdapter: [device.adapterInfo],
    domeMesh: [{ radius: 1, rings: 2 }],
    electricArc: [bolt, 0],
    flatteringHeading: [camera],
    frameWorld: [world, bounds, 1],
    loadLightMap: [fulgur.saveLightMap(map)],
    naturalBolt: [bolt],
    raycast: [world, { origin: [0, 0, 0], direction: [1, 0, 0] }, { bounds }],
    stormStrikes: [weather, { centre: [0, 0], radius: 1 }, 0, 1],
    strikeAt: [{ ...bolt, time: 0 }, 0],
    sunlightOf: [{ clock, weather, atmosphere: { aerosols: 1 } }],
    traceOccluder: [pixels, { threshold: 0.5, tolerance: 1 }],
    unpackQuad: [new Uint32Array(8), 0],
  }),
  ...methodsOf('cpu', cpu, {
    CpuBouncedLight: [{ world, bounds, raysPerFace: 64 }],
    CpuLights2D: [mapState, { textures: { own: pixels }, culls: true }],
    CpuTracer: [{ world, bounds }],
    CpuSky: [{ heavens }],
    Lightning: [{ onImpact: () => {} }],
    fallingParticles: ['rain', { count: 1, world, bounds }, { eye: cell, time: 0, wind: [0, 0] }],
    floodBrightness: [cpu.floodLevels(0)],
    floodLevels: [0],
    floodOcclusion: [1],
    floodSample: [cpuFlood, cell],
    floodSampleFace: [cpuFlood, cell, [0, 0, 0], 1],
    subdivideBolts: [[bolt]],
  }),
  ...methodsOf('threeWebgl', threeWebgl, {
    applyDaylight: [
      new THREE.Scene(),
      { ...day, elapsed: 0, sun: new THREE.DirectionalLight(), ambient: new THREE.AmbientLight() },
    ],
    ThreeBolts: [{ maxSegments: 1, glow: 1 }],
  }),
  ...methodsOf('threeBolts', new threeWebgl.ThreeBolts(), { update: [[bolt]] }),
  ...methodsOf('babylon', babylon, {
    applyDaylight: [
      babylonScene,
      {
        ...day,
        elapsed: 0,
        sun: new DirectionalLight('sun', Vector3.Down(), babylonScene),
        ambient: new HemisphericLight('sky', Vector3.Up(), babylonScene),
      },
    ],
    BabylonBolts: [babylonScene, { maxSegments: 1, glow: 1 }],
  }),
  ...methodsOf('babylonBolts', new babylon.BabylonBolts(babylonScene), { update: [[bolt]] }),
  ...methodsOf('formats', formats, {
    detectFormat: [cubeFile(1, 1)],
    readWorld: [cubeFile(1, 1), { onWarning: () => {}, packs: [pack], dimension: 'end', centre: [0, 0], side: 16 }],
    minecraftBlock: ['stone', { packs: [pack], onWarning: () => {} }],
    modelBlock: ['block/stone', { name: 'rock', packs: [pack], tint: { name: 'moss', color: '#0f0' } }],
    readPacks: [[pack]],
    settingOf: [world],
  }),
  ...methodsOf('terrain', terrain, { Terrain: [1] }),
  ...methodsOf('land', new terrain.Terrain(1), { generate: [bounds] }),
  ...methodsOf('node', node, {
    createPictureTarget: [device, [1, 1]],
    encodePng: [pixels],
    openFolder: [import.meta.dirname],
    readPicture: [device, picture],
  }),
  ...methodsOf('world', newWorld(), {
    addBlockType: [{ name: 'step', shape: [{ min: [0, 0, 0], max: [1, 0.5, 1] }], emission: [1, 1, 1] }],
    idOf: ['stone'],
    getBlock: [cell],
    setBlock: [cell, 1],
    getBlocks: [bounds],
    setBlocks: [bounds, new Uint16Array(64)],
    fill: [bounds, 1],
    watch: [bounds],
  }),
  ...methodsOf('meshes', new fulgur.MeshSet(world, bounds), { update: [{ origin: cell }] }),
  ...methodsOf('clock', new fulgur.Clock(), { ambientAt: [3], darknessAt: [3], setTime: [3], advance: [1] }),
  ...methodsOf('weather', new fulgur.Weather(), {
    define: ['own', { rain: 1 }],
    stateOf: ['rain'],
    set: ['rain', 1],
    stateAt: [0],
    advance: [1],
  }),
  ...methodsOf('map', map, {
    addOccluder: [
      {
        points: [
          [0, 0],
          [1, 0],
          [0, 1],
        ],
        layer: 'ground',
      },
    ],
    updateOccluder: [occluder, { radius: 2 }],
    updateRegion: ['cave', { ambient: '#000' }],
    addLayer: ['cellar'],
    addRegion: [{ name: 'hall', time: 'night', weather: 'rain' }],
    tileAt: [[0, 0]],
    getTile: [[0, 0], 'ground'],
    setTile: [[0, 0], { solid: true }, 'ground'],
    layerAt: [[0, 0], 'ground'],
  }),
  ...methodsOf('map.lights', map.lights, {
    get: [lamp],
    update: [lamp, { radius: 9 }],
    move: [lamp, [1, 1]],
    pick: [[0, 0], 1, 'ground'],
  }),
  ...methodsOf('map.occluders', map.occluders, { get: [occluder], pick: [[0, 0], 1, 'ground'] }),
  ...methodsOf('view', view, { setCamera: [camera, [8, 8], 'standard'] }),
  ...methodsOf('renderer', renderer, {
    createModel: [
      {
        ...triangle,
        ...maps,
        texture: pixels,
        uvs: [0, 0, 0, 0, 0, 0],
        colors: triangle.normals,
        color: '#fff',
        alpha: 1,
      },
    ],
    setLighting: ['flood', 'flood'],
    settle: [{ clock, ...place }, () => {}],
    moveTo: [[0, 0, 0]],
    encode: [
      encoder,
      {
        target: picture,
        camera,
        ...place,
        models: [{ model, transform: IDENTITY, alpha: 1, held: false }],
        lights: [{ ...light, held: true }],
      },
      NONE,
    ],
  }),
  ...methodsOf('flat', flat, { encode: [encoder, { target: picture, map, centre: [0, 0] }, NONE] }),
  ...methodsOf('lights2D', lights2D, { encode: [encoder, NONE], draw: [pass] }),
  ...methodsOf('flood', flood, { encode: [encoder, NONE], moveTo: [[0, 0, 0]], read: [bounds] }),
  ...methodsOf('rays', rays, { encode: [encoder, NONE], moveTo: [[0, 0, 0]], setLights: [[light]] }),
  ...methodsOf('bounce', bounce, {
    set: [{ sky: '#fff', sun, focus: cell }],
    moveTo: [[0, 0, 0]],
    encode: [encoder, NONE],
    readFaces: [[face]],
  }),
  ...methodsOf('tracer', renderer.tracer, { moveTo: [[0, 0, 0]], encode: [encoder] }),
  ...methodsOf('hdr', hdr, { finish: [encoder, picture, { bloom: 0 }, NONE] }),
  ...methodsOf('bolts', bolts, { set: [[bolt]], encode: [encoder, NONE] }),
  ...methodsOf('lines', lines, {
    setSegments: [{ segmentBuffer: bolts.segmentBuffer, count: 1, origin: cell }],
    draw: [pass, view],
  }),
  ...methodsOf('sky', sky, {
    setDome: [{ rings: 2 }],
    encode: [encoder, NONE],
    draw: [pass, view],
    readTable: ['transmittance'],
  }),
  ...methodsOf('rain', rain, {
    set: [{ eye: cell, time: 0, rain: 1, drift: [0, 0] }],
    moveTo: [[0, 0, 0]],
    encode: [encoder, NONE],
    draw: [pass, view, NONE],
    read: ['rain'],
  }),
  ...methodsOf('flatRain', flatRain, { draw: [pass] }),
  ...methodsOf('cpuFlood', cpuFlood, { moveTo: [[0, 0, 0]], lightAt: [cell], read: [bounds] }),
  ...methodsOf('cpuRays', cpuRays, { moveTo: [[0, 0, 0]], setLights: [[light]] }),
  ...methodsOf('cpuBounce', cpuBounce, {
    set: [{ sun }],
    moveTo: [[0, 0, 0]],
    readFaces: [[face]],
    sampleFaces: [[face]],
  }),
  ...methodsOf('cpuSky', cpuSky, { set: [{ heavens }], clearSky: [[0, 1, 0]], readTable: ['transmittance'] }),
  ...methodsOf('cpuLights', cpuLights, { set: [mapState], sumLight: [1, 1] }),
  ...methodsOf('Lights2D', fulgur.Lights2D, { create: [device, { maxSize: [16, 16], textures: { own: pixels } }] }),
  ...methodsOf('Precipitation2D', fulgur.Precipitation2D, { create: [device, { target, lights: lights2D }] }),
  ...methodsOf('Precipitation', fulgur.Precipitation, { create: [device, { target, count: 1, lighting: NONE }] }),
  ...methodsOf('RayLight', fulgur.RayLight, { create: [device, { world, bounds }] }),
  ...methodsOf('BouncedLight', fulgur.BouncedLight, { create: [device, { world, bounds, raysPerFace: 64 }] }),
];

test.each(CASES)('%s refuses each wrong argument', async (_, call, good) => {
  await call(...good);
  const missed: string[] = [];
  for (const [at, argument] of good.entries()) {
    for (const [spoilt, what] of spoil(argument, `argument ${at}`)) {
      const error = await (async () => call(...good.with(at, spoilt)))().then(
        () => 'nothing',
        (thrown: unknown) => thrown,
      );
      if (!(error instanceof fulgur.FulgurError && error.code === 'invalid-argument'))
        missed.push(`${what} throws ${String(error)}`);
    }
  }
  expect(missed).toEqual([]);
});

test('a box of a shape is refused for a field that it does not have', () => {
  const shape = [{ min: [0, 0, 0], max: [1, 1, 1], rotation: 22.5 }];
  expect(() => newWorld().addBlockType({ name: 'sign', shape })).toThrow(/shape\[0\].rotation: There is no such field/);
});
