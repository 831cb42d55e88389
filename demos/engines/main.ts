import { Clock } from 'fulgur';
import GUI from 'lil-gui';
import { cancelTypingOnEscape } from '../shell/cancelling.js';
import { addTimeControl } from '../shell/controls.js';
import { addHeading, element, messageOf } from '../shell/dom.js';
import { reducedMotion } from '../shell/flashes.js';
import '../shell/style.css';
import { bounds, caveWorld, SPARE_LAMP_CELL } from './cave.js';
import type { StartGame } from './game.js';
import { MAX_SHIFT, queryOf, settingsFrom } from './settings.js';

/** Each loads only its own engine. */
const ENGINES: Record<string, StartGame> = {
  'three-webgl': async (stage) => (await import('./three-webgl.js')).start(stage),
  'three-webgpu': async (stage) => (await import('./three-webgpu.js')).start(stage),
  'three-webgpu-bounced': async (stage) => (await import('./three-webgpu.js')).start(stage, true),
  'babylon-webgl': async (stage) => (await import('./babylon.js')).start(stage, false),
  'babylon-webgpu': async (stage) => (await import('./babylon.js')).start(stage, true),
};
/** The cave is twice as wide as it is high, and must fit any window. */
const ASPECT = 2;

const usual = { engine: 'three-webgl', hours: 12, hasBlueLamp: false, shift: 0, frozen: reducedMotion.matches };
const settings = settingsFrom(location.search, Object.keys(ENGINES), usual);
const [world, clock] = [caveWorld(), new Clock({ time: 'day' })];
document.body.classList.add('demo');
const picture = element(document.body, 'div', { className: 'picture' });
const canvas = element(picture, 'canvas', { className: 'stage' });
canvas.style.objectFit = 'contain';
const header = element(document.body, 'header', { className: 'panel' });
addHeading(header, 'Engines');
element(header, 'p', {
  textContent:
    'A yard, a lamplit chamber and a sealed room. Their front wall is not drawn, and only the flood keeps the sun out.',
});
const status = element(header, 'p', { id: 'status', textContent: 'Loading…' });

function applySettings(): void {
  clock.hours = settings.hours;
  world.setBlock(SPARE_LAMP_CELL, settings.hasBlueLamp ? world.idOf('blue light') : 0);
}

const gui = new GUI();
const engineList = gui.add({ engine: settings.engine }, 'engine', Object.keys(ENGINES)).name('Engine');
engineList.onChange((engine: string) => {
  if (engine === settings.engine) return;
  // Back may show this page again just as it was left.
  engineList.reset();
  location.assign(queryOf({ ...settings, engine }, usual));
});
const controls = [
  addTimeControl(gui, settings),
  gui.add(settings, 'hasBlueLamp').name('Blue lamp'),
  gui.add(settings, 'shift', -MAX_SHIFT, MAX_SHIFT, 1).name('Move the bounds'),
  gui.add(settings, 'frozen').name('Freeze'),
];
for (const control of controls)
  control.onChange(applySettings).onFinishChange(() => history.replaceState(null, '', queryOf(settings, usual)));
cancelTypingOnEscape(gui);
applySettings();
if (innerWidth < 700) gui.close();

try {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const game = await ENGINES[settings.engine]({ canvas, world, clock, worker });
  const fit = (): void => {
    const width = Math.min(picture.clientWidth, ASPECT * picture.clientHeight);
    game.resize(Math.round(width), Math.round(width / ASPECT));
  };
  new ResizeObserver(fit).observe(picture);
  fit();
  let time = 0;
  requestAnimationFrame(function draw(now) {
    if (!settings.frozen) time = now / 1000;
    game.moveBounds(bounds.origin.with(0, bounds.origin[0] + settings.shift));
    game.draw(time);
    requestAnimationFrame(draw);
  });
  status.textContent = '';
} catch (error) {
  status.textContent = messageOf(error);
}
document.body.dataset.ready = 'true';
