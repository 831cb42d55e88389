import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { FloodLight, FulgurError, VoxelWorld } from 'fulgur';
import { BabylonFlood } from 'fulgur/babylon';
import { PixiLights } from 'fulgur/pixi';
import { applyFloodLight, ThreeBolts } from 'fulgur/three';
import { applyFloodLight as applyOnWebGl } from 'fulgur/three-webgl';
import { GlFloodLight } from 'fulgur/webgl';
import { Application, WebGLRenderer as PixiRenderer } from 'pixi.js';
import { WebGLRenderer } from 'three';
import {
  BoxGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  WebGPURenderer,
  type Material,
} from 'three/webgpu';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const place = { world: new VoxelWorld({ palette: [{ name: 'air' }] }), bounds: { origin: [0, 0, 0], size: [1, 1, 1] } };
const [light, bolts] = [await FloodLight.create(device, place), await ThreeBolts.create(device)];
const camera = new PerspectiveCamera().translateZ(5);
const canvas = (): HTMLCanvasElement => document.createElement('canvas');
const sceneOf = (material: Material): Scene => new Scene().add(new Mesh(new BoxGeometry(), material));
const lit = (material: Material = new MeshLambertMaterial()): Scene => sceneOf(applyFloodLight(material, light));
const onWebGl = await new WebGPURenderer({ forceWebGL: true }).init();
const onOwnDevice = await new WebGPURenderer().init();
const classic = new WebGLRenderer();
const app = new Application();
await app.init({ preference: 'webgl', width: 1, height: 1, autoStart: false });

const attempts: Record<string, () => unknown> = {
  'bolts on the WebGL backend': () => bolts.update(onWebGl, camera, []),
  'bolts on another device': () => bolts.update(onOwnDevice, camera, []),
  'a material on the WebGL backend': () => onWebGl.render(lit(), camera),
  'a material on another device': () => onOwnDevice.render(lit(new MeshBasicMaterial()), camera),
  'a material in WebGLRenderer': () => classic.render(lit(), camera),
  'a flood of another context': () => {
    const elsewhere = new GlFloodLight(canvas().getContext('webgl2')!, place);
    new WebGLRenderer().render(sceneOf(applyOnWebGl(new MeshLambertMaterial(), elsewhere)), camera);
  },
  'Babylon before its start': () => BabylonFlood.create(new WebGPUEngine(canvas()), place),
  'Babylon on WebGL 1': () => BabylonFlood.create(new Engine(canvas(), false, { disableWebGL2Support: true }), place),
  'a PixiJS application': () => PixiLights.create(app as never),
  'PixiJS before its start': () => PixiLights.create(new PixiRenderer()),
};

const outcomes: Record<string, string> = {};
for (const [name, attempt] of Object.entries(attempts)) {
  try {
    await attempt();
    outcomes[name] = 'accepted';
  } catch (error) {
    outcomes[name] = error instanceof FulgurError ? `${error.code}: ${error.message}` : String(error);
  }
}
document.body.dataset.outcomes = JSON.stringify(outcomes);
