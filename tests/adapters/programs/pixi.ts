import { LightMap } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Application, Container, Sprite, Texture, type WebGPURenderer } from 'pixi.js';

const app = new Application();
await app.init({
  canvas: document.querySelector('canvas')!,
  width: 200,
  height: 200,
  preference: 'webgpu',
  backgroundAlpha: 0,
});
const world = new Container({ children: [new Sprite({ texture: Texture.WHITE, width: 100, height: 200 })] });
const lights = await PixiLights.create(app.renderer);
app.stage.addChild(world, lights.sprite);

// Lit once only, as a still scene would be.
const map = new LightMap();
map.lights.add({ position: [50, 100], radius: 1e4, color: '#f00' });
lights.update({ map, over: world, ambient: '#000' });

const { device } = (app.renderer as WebGPURenderer).gpu;
app.ticker.add(
  () => (document.body.dataset.hasNewDevice = String((app.renderer as WebGPURenderer).gpu.device !== device)),
);
addEventListener('click', () => device.destroy());
