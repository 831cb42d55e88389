import { floodLevels } from 'fulgur/cpu';
import { addTimeControl } from '../shell/controls.js';
import { element, messageOf } from '../shell/dom.js';
import { addFlashControl, reducedMotion } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { addInput } from '../shell/walking/input.js';
import { isSteered } from '../shell/walking/steering.js';
import { Game, HOTBAR } from './game.js';
import { animate, isSoftware } from './loop.js';
import { queryOf, settingsFrom, type Settings } from './settings.js';
import type { StartView, View } from './view.js';

/** Each loads only its own engine. */
const ENGINES: Record<string, StartView> = {
  'three-webgl': async (stage) => (await import('./three-webgl.js')).start(stage),
  'three-webgpu': async (stage) => (await import('./three-webgpu.js')).start(stage),
  'three-webgpu-bounced': async (stage) => (await import('./three-webgpu.js')).start(stage, true),
  'babylon-webgl': async (stage) => (await import('./babylon.js')).start(stage, false),
  'babylon-webgpu': async (stage) => (await import('./babylon.js')).start(stage, true),
};
const HOME = { x: -2.5, y: 0, z: 15, yaw: 0.06, pitch: 0.07 };
const STORM_BLEND_SECONDS = 4;
const USUAL: Settings = {
  engine: 'three-webgl',
  hours: 16,
  dayRuns: true,
  storm: false,
  torch: true,
  shadows: true,
  frozen: reducedMotion.matches,
  flying: false,
  ...HOME,
};

const PLACE = 'The tunnel in the hill leads to a cave. Another engine keeps your place, but not what you have built.';
const shell = new Shell('Engines', {
  mouse:
    'Click to take the mouse (Esc frees it), or drag to look. W A S D walk, Space jumps, F flies, T is the torch. ' +
    `Click or Q breaks, right-click or E places, 1 to 8 choose. ${PLACE}`,
  touch: `The stick walks, and a drag looks around. Break and Place work on the block under the cross. ${PLACE}`,
});
const readout = element(shell.header, 'p', { id: 'light' });
const settings = settingsFrom(location.search, Object.keys(ENGINES), USUAL);
const game = new Game(shell.say);
const { player, torch, clock, weather } = game;
const takeSpells = addInput(shell, game, HOTBAR);
let view: View | undefined;

function standAt({ x, y, z, yaw, pitch }: typeof HOME): void {
  Object.assign(player, { yaw, pitch }).standAt(game.site, [x, y, z]);
}

function setWeather(seconds: number): void {
  weather.set(settings.storm ? 'storm' : 'clear', seconds);
}

function currentQuery(engine = settings.engine): string {
  const { yaw, pitch, body } = player;
  const [x, y, z] = body.position;
  const live = { engine, hours: clock.hours, torch: torch.isHeld, flying: body.isFlying, x, y, z, yaw, pitch };
  return queryOf({ ...settings, ...live }, USUAL);
}

const remember = (): void => history.replaceState(null, '', currentQuery());

Object.assign(clock, { hours: settings.hours, paused: !settings.dayRuns });
torch.isHeld = settings.torch;
player.body.isFlying = settings.flying;
standAt(settings);
setWeather(0);

const { gui } = shell;
const engineList = gui.add({ engine: settings.engine }, 'engine', Object.keys(ENGINES)).name('Engine');
engineList.onChange((engine: string) => {
  if (engine === settings.engine) return;
  // Back may show this page again just as it was left.
  engineList.reset();
  remember();
  location.assign(currentQuery(engine));
});
addTimeControl(gui, clock).onFinishChange(remember);
const boxes = [
  gui
    .add(settings, 'dayRuns')
    .name('Day runs')
    .onChange(() => (clock.paused = !settings.dayRuns)),
  gui
    .add(settings, 'storm')
    .name('Storm')
    .onChange(() => setWeather(settings.frozen ? 0 : STORM_BLEND_SECONDS)),
  gui.add(torch, 'isHeld').name('Torch').listen(),
  gui
    .add(settings, 'shadows')
    .name('Ray shadows')
    .onChange(() => view?.setShadows(settings.shadows)),
  gui.add(settings, 'frozen').name('Freeze'),
];
for (const box of boxes) box.onFinishChange(remember);
const safety = addFlashControl(shell);
shell.button('Back to the meadow', () => standAt(HOME));
if (matchMedia('(pointer: coarse)').matches) gui.close();

function play(shown: View, elapsed: number): boolean {
  const { frozen } = settings;
  const { cell } = game;
  const spells = takeSpells();
  const light = shown.lightAt(cell);
  game.advance(spells, light, { elapsed, frozen, ...safety });
  const [sky, ...lamps] = floodLevels(light);
  readout.textContent = `Light at ${cell.join(', ')}: sky ${sky}, lamps ${lamps.join(' ')}`;
  // A flash that stood still would light a frozen picture for good.
  const isUnfinished = shown.draw(game.show(shell.size[0] / shell.size[1], safety.flashes && !frozen));
  return !frozen || isUnfinished || isSteered(spells) || player.body.isMoving || torch.isSwinging;
}

try {
  shell.say('Loading…');
  const isSlow = isSoftware();
  const stage = { canvas: shell.canvas, game, antialias: !isSlow, redraw: () => shell.redraw() };
  const started = await ENGINES[settings.engine](stage);
  view = started;
  started.setShadows(settings.shadows);
  shell.say('');
  void animate(shell, isSlow, {
    resize: (width, height) => started.resize(width, height),
    frame: (elapsed) => play(started, elapsed),
  });
} catch (error) {
  shell.say(messageOf(error));
  document.body.dataset.ready = 'true';
}
