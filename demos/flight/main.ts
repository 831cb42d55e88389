import { Clock, Renderer, Weather, type LightingMode, type Model } from 'fulgur';
import { addQualityControl, addTimeControl, addWeatherControl } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import { addFlashControl, reducedMotion } from '../shell/flashes.js';
import { SettingsSwitch } from '../shell/settings-switch.js';
import { Shell } from '../shell/shell.js';
import { clamp } from '../shell/space.js';
import { airAt } from './cavern-air.js';
import { startWorker } from './courier.js';
import type { Look } from '../shell/walking/figure.js';
import { Game, HOTBAR } from './game.js';
import { addInput } from '../shell/walking/input.js';
import { isSteered } from '../shell/walking/steering.js';
import { Landscape } from './landscape.js';
import { palette } from './palette.js';
import { STEP } from './streamer.js';

const LASTING = 'What you build lasts until this page is reloaded or closed.';
const SIGHTS =
  'The brick stairs left of the street lead down to a cavern of lava, and farther left a stream runs down to the lake.';
const shell = new Shell('Explore', {
  mouse:
    'Click to take the mouse (Esc frees it), or drag to look. W A S D walk, Space jumps or rises, Shift runs or sinks. ' +
    `Click or Q breaks, right-click or E places, 1 to 9 choose. F flies, T is the torch. ${SIGHTS} ${LASTING}`,
  touch: `The stick walks, or runs beyond its rim. A drag looks around. Break and Place work on the block under the cross. ${SIGHTS} ${LASTING}`,
});
const counts = element(shell.header, 'p', { id: 'counts' });
const game = new Game(shell.say);
const { player } = game;
const takeSpells = addInput(shell, game, HOTBAR, palette());
const settings = {
  frozen: reducedMotion.matches,
  timed: false,
  isDayPassing: false,
  lighting: 'flood' as LightingMode,
};
// The sun shines up the street, from over the lake.
const clock = new Clock({ time: '16:20', heading: 75 });
const weather = new Weather();
let landscape: Landscape | undefined;

addTimeControl(shell.gui, clock);
shell.gui.add(settings, 'isDayPassing').name('The day passes');
addWeatherControl(shell.gui, weather, settings);
shell.gui.add(settings, 'lighting', ['flood', 'bounced']).name('Lighting');
shell.gui.add(game.torch, 'isHeld').name('Torch').listen();
shell.gui.add(player.body, 'isFlying').name('Fly').listen();
shell.gui.add(player, 'flyingSpeed', 4, 100, 1).name('Flying speed');
shell.button('Jump a million blocks', () => game.jump(1_000_000));
shell.button('Down to the cavern', () => game.goToCavern());
shell.button('Back to the village', () => game.goHome());
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);
const qualityOn = addQualityControl(shell, { rebuilds: false });
shell.gui
  .add(settings, 'timed')
  .name('Timings')
  .onChange((isOn: boolean) => document.body.classList.toggle('timed', isOn));

if (matchMedia('(pointer: coarse)').matches) shell.gui.close();

/** `?distance=64` sets how far the land reaches each way, in blocks. */
function landSide(isSoftware: boolean): number {
  const distance = Number(new URLSearchParams(location.search).get('distance')) || (isSoftware ? 128 : 256);
  return 2 * STEP * clamp(Math.round(distance / STEP), 1, 8);
}

shell.run(async ({ device, format, isSoftware }) => {
  if (!landscape) shell.say('Generating terrain…');
  const land = (landscape ??= new Landscape(landSide(isSoftware), startWorker()));
  await game.enter(land);
  const { world, bounds, horizon } = land;
  const options = { world, bounds, format, meshes: land.meshSource(), quality: qualityOn(isSoftware) };
  // A software adapter takes as long to draw a frame as to cast a million rays.
  const bounce = isSoftware ? { raysPerFace: 96, raysPerFrame: 2 ** 21 } : {};
  const renderer = await Renderer.create(device, {
    ...options,
    lighting: settings.lighting,
    bounce,
    movingLights: true,
  });
  const switches = new SettingsSwitch(shell, renderer, [settings.lighting]);
  const made = new Map<Look, Model>();
  const modelOf = (look: Look): Model => made.get(look) ?? made.set(look, renderer.createModel(look)).get(look)!;
  return {
    frame({ encoder, target, timer, elapsed }) {
      const spells = takeSpells();
      switches.follow([settings.lighting]);
      switches.followQuality(qualityOn(isSoftware));
      game.advance(spells, { elapsed, frozen: settings.frozen, ...safety });
      clock.advance(settings.frozen || !settings.isDayPassing ? 0 : elapsed);
      weather.advance(settings.frozen ? 0 : elapsed);
      const { figures, lights } = game.show(target.width, target.height);
      const models = figures.map(({ look, ...placement }) => ({ model: modelOf(look), ...placement }));
      const { camera } = player;
      renderer.moveTo(land.bounds.origin);
      const air = { clock, weather, horizon, ...airAt(player.eye, Number(renderer.quality !== 'low')) };
      renderer.encode(encoder, { target, camera, elapsed, models, lights, ...air, ...safety }, timer);
      const place = player.body.position.map((value) => Math.floor(value + 1e-4)).join(', ');
      const mebibytes = (renderer.byteLength / 2 ** 20).toFixed(1);
      counts.textContent = `At ${place}: ${land.columnCount} columns, ${mebibytes} MiB on the GPU.`;
      return !settings.frozen || game.isMoving || isSteered(spells) || switches.isBusy;
    },
    destroy() {
      switches.stop();
      renderer.destroy();
    },
  };
});
