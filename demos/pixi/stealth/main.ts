import { Clock, Weather } from 'fulgur';
import { PixiLights } from 'fulgur/pixi';
import { Container, WebGLRenderer } from 'pixi.js';
import { addTimeControl, addWeatherControl } from '../../shell/controls.js';
import { element } from '../../shell/dom.js';
import { addFlashControl, reducedMotion } from '../../shell/flashes.js';
import { onKey, watchKeys } from '../../shell/keys.js';
import { Shell } from '../../shell/shell.js';
import { clamp } from '../../shell/space.js';
import { Game, headingOf, VISIBLE } from './game.js';
import { Scene } from './scene.js';
import { HEIGHT, WIDTH, yardMap } from './yard.js';

const KEYS = {
  left: ['KeyA', 'ArrowLeft'],
  right: ['KeyD', 'ArrowRight'],
  up: ['KeyW', 'ArrowUp'],
  down: ['KeyS', 'ArrowDown'],
};
const ENDINGS = { caught: 'Caught! Try again.', won: 'The treasure is yours. Try again in other weather.' };
const LONGEST_FRAME = 0.25;
/** In the picture's pixels. */
const LONGEST_SIDE = 1920;

const GOAL = 'Reach the chest in the house. The guard sees only what is lit.';
const shell = new Shell('Stealth', {
  mouse: `${GOAL} W A S D or the arrows walk, and so does holding the mouse button. F is the flashlight, which the mouse aims.`,
  touch: `${GOAL} Hold a finger where you want to go.`,
});
const routeLine = element(shell.header, 'p', { id: 'route' });
const map = yardMap();
const [game, scene] = [new Game(map), new Scene()];
const clock = new Clock({ time: '23:00' });
const weather = new Weather({ kind: reducedMotion.matches ? 'clear' : 'rain' });
const settings = { usesWebGpu: true, frozen: false };
/** In CSS pixels. It aims until the keys are next used to walk. */
let pointer: { x: number; y: number; isDown: boolean } | undefined;

shell.gui.add(game, 'hasFlashlightOn').name('Flashlight').listen();
addTimeControl(shell.gui, clock);
addWeatherControl(shell.gui, weather, settings);
const routeControl = shell.gui.add(settings, 'usesWebGpu').name('Use WebGPU');
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);

const readKeys = watchKeys(() => {});
onKey(({ code, repeat, ctrlKey, metaKey }) => {
  if (code === 'KeyF' && !repeat && !ctrlKey && !metaKey) game.hasFlashlightOn = !game.hasFlashlightOn;
});
for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const)
  shell.canvas.addEventListener(
    type,
    ({ offsetX, offsetY, buttons }) => (pointer = { x: offsetX, y: offsetY, isDown: buttons === 1 }),
  );
shell.canvas.addEventListener('pointerleave', () => (pointer = undefined));

const renderer = new WebGLRenderer();
await renderer.init({ canvas: shell.canvas, background: 0x08090c });
const stage = new Container({ children: [scene.world] });

async function createLights(): Promise<PixiLights> {
  const made = await PixiLights.create(renderer, { route: settings.usesWebGpu ? 'automatic' : 'cpu' });
  stage.addChild(made.sprite);
  return made;
}

let lights = await createLights();
const hasWebGpu = lights.route === 'webgpu';
routeControl.setValue(hasWebGpu).enable(hasWebGpu);
routeControl.onChange(async () => {
  routeControl.disable();
  const next = await createLights();
  lights.destroy();
  lights = next;
  routeControl.enable();
});

/** The yard fills the picture, and follows the thief where it is larger. */
function frameYard(): void {
  const ratio = Math.min(devicePixelRatio, LONGEST_SIDE / Math.max(...shell.size));
  const [width, height] = shell.size.map((side) => Math.ceil(side * ratio));
  if (width !== renderer.width || height !== renderer.height) renderer.resize(width, height);
  const scale = Math.max(width / WIDTH, height / HEIGHT);
  const [x, y] = game.thief.feet;
  scene.world.scale.set(scale);
  scene.world.x = Math.round(clamp(width / 2 - scale * x, width - scale * WIDTH, 0));
  scene.world.y = Math.round(clamp(height / 2 - scale * y, height - scale * HEIGHT, 0));
}

function wayToPointer(): number[] | undefined {
  if (!pointer) return undefined;
  const ratio = renderer.width / shell.size[0];
  const { x, y } = scene.world.toLocal({ x: ratio * pointer.x, y: ratio * pointer.y });
  return [x - game.thief.feet[0], y - game.thief.feet[1]];
}

function play(elapsed: number): void {
  const { held } = readKeys(elapsed);
  const isHeld = (name: keyof typeof KEYS): number => Number(KEYS[name].some((code) => held.has(code)));
  const byKeys = [isHeld('right') - isHeld('left'), isHeld('down') - isHeld('up')];
  if (byKeys.some(Boolean) && !game.hasFlashlightOn) pointer = undefined;
  const toPointer = wayToPointer();
  const followsPointer = pointer?.isDown && Math.hypot(...toPointer!) > 6;
  game.advance(elapsed, followsPointer ? toPointer! : byKeys);
  if (toPointer) game.thief.heading = headingOf(toPointer);
  weather.advance(elapsed);
}

function report(): string {
  if (game.isSeen) return 'The guard sees you!';
  if (game.ending) return ENDINGS[game.ending];
  return game.light > VISIBLE ? 'You are in the light.' : 'You are in the dark.';
}

for (let [frames, last] = [1, performance.now()]; ; frames++) {
  const now = await new Promise(requestAnimationFrame);
  const elapsed = clamp((now - last) / 1000, 0, LONGEST_FRAME);
  last = now;
  if (!settings.frozen) play(elapsed);
  frameYard();
  const [sprites, { occluders }] = [scene.show(game), game];
  lights.update({ map, over: scene.world, sprites, occluders, lights: game.lights, clock, weather, ...safety });
  game.look(lights);
  renderer.render(stage);
  shell.say(report());
  routeLine.textContent = lights.route === 'webgpu' ? 'Lit by WebGPU.' : 'Lit by the CPU, without WebGPU.';
  Object.assign(document.body.dataset, { ready: 'true', frames });
}
