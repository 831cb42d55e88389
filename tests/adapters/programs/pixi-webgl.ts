import { LightMap } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Application, Container, Sprite, Texture } from 'pixi.js';
import { loseForGood } from '../../layers/programs/pictures.js';

function plain(color: string, side = 60): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  Object.assign(canvas.getContext('2d')!, { fillStyle: color }).fillRect(0, 0, side, side);
  return Texture.from(canvas);
}

const requestDevice = Reflect.get(GPUAdapter.prototype, 'requestDevice');
GPUAdapter.prototype.requestDevice = async function () {
  const device = await requestDevice.call(this);
  addEventListener('click', () => void loseForGood(device));
  return device;
};

const app = new Application();
const canvas = document.querySelector('canvas')!;
await app.init({ canvas, width: 200, height: 200, preference: 'webgl', backgroundAlpha: 0 });
// The map's x runs down the screen, so the three stand in a column on the left.
const texture = plain('#646464');
const [towards, away, glowing] = [0, 180, 0].map(
  (angle, at) => new Sprite({ texture, anchor: 0.5, x: 30 + 70 * at, y: -50, angle }),
);
const over = new Container({ children: [towards, away, glowing], angle: 90 });
const lights = await PixiLights.create(app.renderer, { maxSize: [200, 200] });
app.stage.addChild(over, lights.sprite);

// The lamp is far along the map's x, and as high. The normals lean the same way: (0.6, 0, 0.8).
const map = new LightMap();
map.lights.add({ position: [1e5, 0], height: 1e5, radius: 1e9, shadows: false });
const normals = plain('rgb(204 128 230)');
try {
  lights.update({ map, over, sprites: [{ sprite: towards, normals: plain('#88f', 2) }] });
} catch (error) {
  document.body.dataset.refusal = String(error);
}
// The first is replaced, to show that each update reaches the screen.
for (const ambient of [0xffffff, 0]) {
  const sprites = [
    { sprite: towards, normals },
    { sprite: away, normals },
    { sprite: glowing, glow: plain('#00f') },
  ];
  lights.update({ map, over, ambient, sprites });
  app.render();
}
