import { loadLightMap, MAX_LIGHT_MAP_BYTES, type LightMap } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Container, WebGPURenderer } from 'pixi.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { clamp } from '../shell/space.js';
import { Cave, type Walk } from './cave.js';
import { caveMap, FLOOR, HEIGHT, WALK, WIDTH } from './level.js';

const WALKING_SPEED = 34;
const SKY = [0.7, 0.72, 0.86];
const SUN = { position: [-60, -6], color: 0xffe2b8, radius: 1500, softness: 5, height: 420 };
/** The picture reaches this much beyond the screen, so that a shake shows no border. */
const OVERSCAN = 1.02;

const shell = new Shell('PixiJS', {
  mouse: 'Ordinary sprites under the light layer. Point where the walker should go, or drop a light map to open it.',
  touch: 'Ordinary sprites under the light layer. Touch where the walker should go.',
});
const settings = { daylight: 1, zoom: 1, isLit: true, bounces: true, hasNormals: true, frozen: false };
const ownMap = caveMap();
const walk: Walk = { x: 0.53 * WIDTH, facing: 1 };
let map = ownMap;
let time = 1.75;
/** In CSS pixels across the canvas. */
let pointer: number | undefined;

async function open(file: File): Promise<void> {
  if (file.size > MAX_LIGHT_MAP_BYTES) throw new Error(`${file.name} is larger than ${MAX_LIGHT_MAP_BYTES} bytes.`);
  map = loadLightMap(await file.arrayBuffer());
  shell.say(`Opened ${file.name}.`);
}

/** Without a goal the walker goes to and fro. */
function stepWalker(elapsed: number, goal = WALK[Number(walk.facing > 0)], turns = true): void {
  const way = clamp(goal, WALK[0], WALK[1]) - walk.x;
  if (Math.abs(way) > 1) walk.facing = Math.sign(way);
  else if (turns) walk.facing *= -1;
  walk.x += Math.sign(way) * Math.min(Math.abs(way), WALKING_SPEED * elapsed);
}

/** The camera follows the walker, and stays within the level. */
function aim(world: Container, width: number, height: number, tilt: number): void {
  const scale = OVERSCAN * settings.zoom * Math.max(width / WIDTH, height / HEIGHT);
  const within = (wanted: number, shown: number, side: number): number => {
    const half = (OVERSCAN * shown) / scale / 2;
    return clamp(wanted, half, side - half);
  };
  world.pivot.set(within(walk.x, width, WIDTH), within(FLOOR - 20, height, HEIGHT));
  world.position.set(width / 2, height / 2);
  world.scale.set(scale);
  world.rotation = tilt;
}

shell.enableWhile(
  () => settings.isLit,
  shell.gui.add(settings, 'daylight', 0, 1).name('Daylight'),
  shell.gui
    .add(settings, 'bounces')
    .name('Bounced light')
    .onChange(() => shell.rebuild()),
  shell.gui.add(settings, 'hasNormals').name('Normal maps'),
);
shell.gui.add(settings, 'zoom', 1, 3).name('Zoom');
shell.gui.add(settings, 'isLit').name('Light layer');
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);
shell.button('Open a light map', () => pickFile(shell, '.json', open));
acceptDrops(shell, open);
shell.canvas.addEventListener('pointerdown', ({ offsetX }) => (pointer = offsetX));
shell.canvas.addEventListener('pointermove', ({ offsetX }) => (pointer = offsetX));
shell.canvas.addEventListener('pointerleave', () => (pointer = undefined));

/** Its textures outlive a renderer, and take a moment to paint. */
let shown: { map: LightMap; cave: Cave } | undefined;
const renderers = new WeakMap<GPUDevice, WebGPURenderer>();

shell.run(async ({ adapter, device, isSoftware }) => {
  const renderer = renderers.get(device) ?? new WebGPURenderer();
  if (!renderers.has(device)) await renderer.init({ canvas: shell.canvas, gpu: { adapter, device } });
  renderers.set(device, renderer);
  const lights = await PixiLights.create(renderer, {
    bounce: settings.bounces && (isSoftware ? { cells: 136, reflections: 1 } : { cells: 272, reflections: 4 }),
  });
  const stage = new Container();

  return {
    frame({ target: { width, height }, elapsed }) {
      if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
      if (shown?.map !== map) {
        shown?.cave.destroy();
        shown = { map, cave: new Cave(map, map === ownMap) };
      }
      const { world, embers } = shown.cave;
      if (world.parent !== stage) stage.addChild(world, lights.sprite, embers);
      if (!settings.frozen) {
        time += elapsed;
        const goal =
          pointer === undefined ? undefined : world.toLocal({ x: (pointer * width) / shell.size[0], y: 0 }).x;
        stepWalker(elapsed, goal, goal === undefined);
      }
      const { shake, lights: carried = [], occluders, sprites = [] } = shown.cave.pose(time, walk);
      for (const part of [world, embers])
        aim(part, width, height, safety.flashes ? 0.004 * shake * Math.sin(45 * time) : 0);

      lights.update({
        map,
        over: world,
        ambient: SKY.map((channel) => channel * (0.04 + 0.96 * settings.daylight)),
        lights: map === ownMap ? [...carried, { ...SUN, luminosity: 2.2 * settings.daylight }] : carried,
        occluders,
        sprites: settings.hasNormals ? sprites : sprites.map((each) => ({ ...each, normals: undefined })),
        time,
        elapsed,
        flashes: safety.flashes,
      });
      lights.sprite.visible = settings.isLit;
      renderer.render(stage);
      return !settings.frozen;
    },
    destroy: () => lights.destroy(),
  };
});
