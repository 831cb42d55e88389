import { Clock, loadLightMap, MAX_LIGHT_MAP_BYTES, saveLightMap, type LightMap } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Container, Graphics, Sprite, Texture, WebGPURenderer } from 'pixi.js';
import { paintGround } from '../editor/scenery.js';
import { groundAt, TILE, TOWN_SIZE, townMap } from '../editor/town.js';
import { addTimeControl } from '../shell/controls.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';

const shell = new Shell('PixiJS', {
  mouse: 'Ordinary sprites under a light map from the editor. Drop one of your own to open it.',
  touch: 'Ordinary sprites under a light map from the editor. The controls open one of your own.',
});
const clock = new Clock({ time: 22 });
const settings = { frozen: false, isLit: true, zoom: 1 };
const [WIDTH, HEIGHT] = TOWN_SIZE.map((tiles) => tiles * TILE);
// The editor's built-in town, by way of the text that its Save button writes.
let map = loadLightMap(saveLightMap(townMap()));
let time = 0;

async function open(file: File): Promise<void> {
  if (file.size > MAX_LIGHT_MAP_BYTES) throw new Error(`${file.name} is larger than ${MAX_LIGHT_MAP_BYTES} bytes.`);
  map = loadLightMap(await file.arrayBuffer());
  shell.say(`Opened ${file.name}.`);
}

function drawWalls(walls: Graphics, { tileSize, layers }: LightMap): void {
  walls.clear().scale.set(tileSize);
  const area = { left: 0, top: 0, right: WIDTH / tileSize, bottom: HEIGHT / tileSize };
  for (const { left, top, right, bottom } of map.tilesOf(layers[0]).solid.patches(area))
    walls.rect(left, top, right - left, bottom - top);
  walls.fill('#77706c');
}

shell.enableWhile(() => settings.isLit, addTimeControl(shell.gui, clock));
shell.gui.add(settings, 'zoom', 1, 3).name('Zoom');
shell.gui.add(settings, 'isLit').name('Light layer');
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);
shell.button('Open a light map', () => pickFile(shell, '.json', open));
acceptDrops(shell, open);

shell.run(async ({ adapter, device }) => {
  const renderer = new WebGPURenderer();
  await renderer.init({ canvas: shell.canvas, gpu: { adapter, device } });
  const lights = await PixiLights.create(renderer);

  const ground = new Sprite({ texture: Texture.from(paintGround(groundAt, true)), width: WIDTH, height: HEIGHT });
  ground.texture.source.scaleMode = 'nearest';
  const figure = new Graphics().circle(0, 0, 9).fill('#c9cfe8').circle(0, 0, 5).fill('#f0cfa0');
  const texture = renderer.generateTexture({ target: figure, resolution: 4 });
  const walkers = ['#ff9d8a', '#9ab8ff', '#b9ff9e'].map((tint) => new Sprite({ texture, tint, anchor: 0.5 }));
  const walls = new Graphics();
  const world = new Container({ children: [ground, walls, ...walkers] });
  const stage = new Container({ children: [world, lights.sprite] });
  let walled: LightMap | undefined;

  return {
    frame({ target: { width, height }, elapsed }) {
      if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
      if (walled !== map) drawWalls(walls, (walled = map));
      time += settings.frozen ? 0 : elapsed;
      walkers.forEach((walker, index) =>
        walker.position.set(WIDTH * (0.42 + 0.3 * Math.sin(time / 7 + 2.1 * index)), (12.1 + 0.4 * index) * TILE),
      );
      world.pivot.set(WIDTH / 2, HEIGHT / 2);
      world.position.set(width / 2, height / 2);
      world.scale.set(settings.zoom * Math.max(width / WIDTH, height / HEIGHT));

      const lanterns = walkers.map(({ x, y }) => ({
        position: [x, y],
        radius: 150,
        luminosity: 1.4,
        color: '#ffd9a0',
        onAtDusk: true,
      }));
      lights.update({ map, over: world, clock, time, lights: lanterns, flashes: safety.flashes, elapsed });
      lights.sprite.visible = settings.isLit;
      renderer.render(stage);
      return !settings.frozen;
    },
    destroy: () => lights.destroy(),
  };
});
