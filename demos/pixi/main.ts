import { FulgurError, loadLightMap, MAX_LIGHT_MAP_BYTES, type LightMap } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Container, WebGPURenderer } from 'pixi.js';
import { element } from '../shell/dom.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { addFlashControl } from '../shell/flashes.js';
import { watchPointer } from '../shell/pointer.js';
import { Shell } from '../shell/shell.js';
import { clamp } from '../shell/space.js';
import { Camera, type Shot } from './camera.js';
import { Cave, type Walk } from './cave.js';
import { caveMap, WALK, WIDTH } from './level.js';
import { makePlain } from './plain.js';

const WALKING_SPEED = 34;
const ZOOM = [1, 3] as const;
const SKY = [0.7, 0.72, 0.86];
const SUN = { position: [-60, -6], color: 0xffe2b8, radius: 1500, softness: 5, height: 420 };

const shell = new Shell('PixiJS', {
  mouse: 'Ordinary sprites under the light layer. Point where the walker should go, or drop a light map to open it.',
  touch: 'Ordinary sprites under the light layer. Touch where the walker should go.',
});
element(element(shell.header, 'p'), 'a', {
  href: 'stealth.html',
  textContent: 'A top-down game, which needs no WebGPU',
});
const settings = { daylight: 1, zoom: 1, isLit: true, bounces: true, hasNormals: true, frozen: false };
const ownMap = caveMap();
const walk: Walk = { x: 0.53 * WIDTH, facing: 1 };
let map = ownMap;
let camera = new Camera();
let time = 1.75;
/** In CSS pixels across the canvas. */
let pointer: number | undefined;

function show(next: LightMap): void {
  [map, camera] = [next, new Camera(next === ownMap ? undefined : next)];
}

async function open(file: File): Promise<void> {
  if (file.size > MAX_LIGHT_MAP_BYTES) throw new Error(`${file.name} is larger than ${MAX_LIGHT_MAP_BYTES} bytes.`);
  const opened = loadLightMap(await file.arrayBuffer());
  const note = makePlain(opened) ? " Its game's own textures and weather show as plain light." : '';
  show(opened);
  shell.say(`Opened ${file.name}. Drag to pan.${note}`);
}

/** Without a goal the walker goes to and fro. */
function stepWalker(elapsed: number, goal = WALK[Number(walk.facing > 0)], turns = true): void {
  const way = clamp(goal, WALK[0], WALK[1]) - walk.x;
  if (Math.abs(way) > 1) walk.facing = Math.sign(way);
  else if (turns) walk.facing *= -1;
  walk.x += Math.sign(way) * Math.min(Math.abs(way), WALKING_SPEED * elapsed);
}

function aim(part: Container, { centre, scale }: Shot, [width, height]: readonly number[], tilt: number): void {
  part.pivot.set(centre[0], centre[1]);
  part.position.set(width / 2, height / 2);
  part.scale.set(scale);
  part.rotation = tilt;
}

function pan(pixels: readonly number[]): void {
  if (map !== ownMap) camera.pan(camera.shot(walk.x, settings.zoom, shell.size), pixels);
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
const zoomControl = shell.gui
  .add(settings, 'zoom', ...ZOOM)
  .name('Zoom')
  .decimals(2);
shell.gui.add(settings, 'isLit').name('Light layer');
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);
shell.button('Open a light map', () => pickFile(shell, '.json', open));
shell.button('Back to the cave', () => {
  show(ownMap);
  shell.say('');
});
acceptDrops(shell, open);
watchPointer(shell.canvas, {
  drag: pan,
  slide: pan,
  zoom: (factor) => zoomControl.setValue(clamp(settings.zoom / factor, ...ZOOM)),
  changed: () => shell.redraw(),
});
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
      const { shake, lights: carried = [], occluders } = shown.cave.pose(time, walk);
      const shot = camera.shot(walk.x, settings.zoom, [width, height]);
      const sprites = shown.cave.show(shot.area);
      for (const part of [world, embers])
        aim(part, shot, [width, height], safety.flashes ? 0.004 * shake * Math.sin(45 * time) : 0);

      try {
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
      } catch (error) {
        // A map may ask for more than the lights can give, and must then still be there to pan or to leave.
        if (!(error instanceof FulgurError) || map === ownMap) throw error;
        shell.say(`This part of the map cannot be lit. ${error.message.slice(0, 200)}`);
        lights.sprite.visible = false;
      }
      renderer.render(stage);
      return !settings.frozen;
    },
    destroy: () => lights.destroy(),
  };
});
