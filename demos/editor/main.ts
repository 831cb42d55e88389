import { BUILT_IN_LIGHT_TEXTURES, Renderer2D, type Light2DInput, type Pixels } from 'fulgur';
import type GUI from 'lil-gui';
import { addUndoControls, addWeatherControl } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { addFileControls } from './documents.js';
import { drawOverlay } from './overlay.js';
import { PANELS } from './panels.js';
import { Scenery } from './scenery.js';
import { EditorState, TABS, type Tab } from './state.js';
import { Tools } from './tools.js';
import { Workspace } from './workspace.js';

const HELP: Record<Tab, string> = {
  Lights: 'Drag a light to move it, right-click to remove it. Drag elsewhere to pan.',
  Regions: 'Drag to paint the region, right-drag to erase. Shift-drag to pan.',
  Tiles: 'Drag to paint, right-drag to erase. Shift-drag to pan.',
};
const LANTERN = { color: '#ffe2b0', radius: 210, luminosity: 1.6, flicker: 0.08 };
const WHITE: Pixels = { width: 1, height: 1, data: Uint8Array.of(255, 255, 255, 255) };

const shell = new Shell('2D lights', {
  mouse: 'W A S D walks the lantern, the wheel zooms, Ctrl+Z undoes.',
  touch: 'Drag to move a light, to paint or to pan. Pinch to zoom. Touch and hold a light to remove it.',
});
const overlay = element(shell.picture, 'canvas', { className: 'stage overlay' });
const workspace = new Workspace((problem) => shell.say(problem));
const state = new EditorState(() => shell.size);
const tools = new Tools(shell, workspace, state);
const scenery = new Scenery();
const tabBar = element(shell.header, 'nav', { role: 'tablist' });
document.querySelector('h1')!.after(tabBar);
const counts = element(shell.header, 'p', { id: 'counts' });
const tabFolder = shell.gui.addFolder('');
let panel: GUI | undefined;
let foreignTextures: string[] = [];

function rebuild(): void {
  panel?.destroy();
  panel = tabFolder.title(state.tab).addFolder('');
  panel.$title.remove();
  panel
    .add(state, 'layer', workspace.map.layers)
    .name('Active layer')
    .onChange(() => {
      state.selected = undefined;
      rebuild();
    });
  PANELS[state.tab](panel, { shell, workspace, state, tools, rebuild });
  for (const button of tabBar.children) button.ariaSelected = String(button.textContent === state.tab);
  shell.redraw();
}

function takeInMap(): void {
  state.fitTo(workspace.map);
  // A game's map may name textures of its own. They show as plain here, and are saved as they are.
  const named = new Set(
    Array.from(workspace.map.lights.entries(), ([, { texture }]) => texture ?? BUILT_IN_LIGHT_TEXTURES[0]),
  );
  const foreign = [...named].filter((name) => !BUILT_IN_LIGHT_TEXTURES.includes(name));
  if (foreign.some((name) => !foreignTextures.includes(name))) {
    foreignTextures = foreign;
    shell.rebuild();
  }
  rebuild();
}

/** Under the preview of night, the clock's controls would seem to do nothing. */
function showTheClock(): void {
  if (state.tab !== 'Lights' || !state.previewsNight) return;
  state.previewsNight = false;
  rebuild();
}

for (const tab of TABS) {
  element(tabBar, 'button', { role: 'tab', textContent: tab }).addEventListener('click', () => {
    Object.assign(state, { tab, carried: undefined, selected: undefined });
    shell.say(HELP[tab]);
    rebuild();
  });
}
const hour = { hours: 12 };
const worldFolder = shell.gui.addFolder('Time and weather');
worldFolder
  .add(hour, 'hours', 0, 24, 0.01)
  .name('Time of day')
  .decimals(2)
  .listen()
  .onChange((hours: number) => {
    state.clock.setTime(hours);
    showTheClock();
  });
worldFolder.add(state.clock, 'paused').name('Hold the sun').onChange(showTheClock);
const isWeatherChanging = addWeatherControl(worldFolder, state.weather);
const safety = addFlashControl(shell, worldFolder);
shell.gui.add(state, 'showsBuckets').name('Buckets');
addUndoControls(shell, (steps) => tools.travel(steps));
addFileControls(shell, workspace, state);
workspace.onReplaced = takeInMap;
tools.onChange = rebuild;
takeInMap();

shell.run(async ({ device, format, isSoftware }) => {
  const textures = Object.fromEntries(foreignTextures.map((name) => [name, WHITE]));
  const renderer = await Renderer2D.create(device, { format, textures, resolution: isSoftware ? 0.5 : 1 });
  let scene: GPUTexture | undefined;
  return {
    frame({ encoder, target, timer, elapsed }) {
      const [{ map }, { clock, weather }, size] = [workspace, state, [target.width, target.height]];
      const isWalking = tools.walk(elapsed);
      clock.override = undefined;
      for (const controller of [clock, weather]) controller.advance(elapsed);
      hour.hours = clock.hours;
      if (state.tab === 'Lights' && state.previewsNight) clock.override = 'night';

      if (scene?.width !== size[0] || scene.height !== size[1]) {
        scene?.destroy();
        scene = device.createTexture({
          size,
          format: 'rgba8unorm',
          usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
        });
      }
      scenery.paint(map, state, size);
      device.queue.copyExternalImageToTexture({ source: scenery.canvas }, { texture: scene }, size);
      const lights: Light2DInput[] = [
        { ...LANTERN, position: state.walker, onAtDusk: !map.getTile(map.tileAt(state.walker), state.layer).region },
        ...(state.carried ? [state.carried] : []),
      ];
      const view = { centre: state.centre, zoom: (state.zoom * target.width) / shell.size[0] };
      renderer.encode(
        encoder,
        { ...view, target, scene, map, layer: state.layer, lights, clock, weather, elapsed, flashes: safety.flashes },
        timer,
      );
      drawOverlay(overlay, map, state);
      const { candidates, visible } = renderer.lights.statistics;
      counts.textContent = `${map.lights.size} lights in the map, ${candidates} in these buckets, ${visible} shining into view.`;
      // Flames and weather never stand still, unless flashes are off and nothing falls.
      const isFalling = Math.max(...renderer.lights.falling) > 0;
      return isWalking || !clock.paused || safety.flashes || isFalling || isWeatherChanging();
    },
    destroy: () => [renderer, scene].forEach((owned) => owned?.destroy()),
  };
});
