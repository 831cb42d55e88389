import { FulgurError, Weather } from 'fulgur';
import { addTimeControl, addUndoControls, addWeatherControl } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import { addFlashControl } from '../shell/flashes.js';
import { watchKeys } from '../shell/keys.js';
import { Shell } from '../shell/shell.js';
import { Backdrop } from './backdrop.js';
import { boundsOf } from './bounds.js';
import { Daylight } from './daylight.js';
import { Form } from './form.js';
import { watchInput } from './input.js';
import { townLevel } from './level.js';
import { drawOverlay } from './overlay.js';
import { addActiveLayerRow, addLayerRows } from './panels/layers.js';
import { addLevelRows } from './panels/levels.js';
import { addLightRows } from './panels/lights.js';
import { addRegionRows } from './panels/regions.js';
import { addShapeRows } from './panels/shapes.js';
import { addTileRows } from './panels/tiles.js';
import { Preview } from './preview.js';
import { Scenery } from './scenery.js';
import { EditorState, type Tab } from './state.js';
import { openLevels } from './storage/browser-levels.js';
import { addTabs } from './tabs.js';
import type { Editor } from './tools/tool.js';
import { walkLantern } from './tools/walk.js';
import { TILE, TOWN_SIZE, WALKER_START } from './town.js';
import { travel } from './undo.js';
import { View } from './view.js';
import { Workspace } from './workspace.js';

const shell = new Shell('2D lights', {
  mouse: 'W A S D walks the lantern, the wheel zooms, Ctrl+Z undoes.',
  touch: 'Two fingers pan and zoom. Each tab has its own controls.',
});
const overlay = element(shell.picture, 'canvas', { className: 'stage overlay' });
const counts = element(shell.header, 'p', { id: 'counts' });
const workspace = new Workspace(townLevel());
const state = new EditorState(new View(() => shell.size, widthUnderPanel));
const editor: Editor = { workspace, state, say: shell.say };
const daylight = new Daylight(() => state.tab);
const weather = new Weather();
const backdrop = new Backdrop();
const scenery = new Scenery();
const form = Form.create(shell, workspace);
let fittedBackground: string | undefined;
const { levels, started } = openLevels(shell, workspace, refresh);

function widthUnderPanel(): number {
  const { left, top } = shell.gui.domElement.getBoundingClientRect();
  const { right, bottom } = shell.canvas.getBoundingClientRect();
  return left > 0 && top < bottom ? Math.max(0, right - left) : 0;
}

function fitView(): void {
  const [{ picture }, { view }] = [backdrop, state];
  if (picture) view.fit({ left: 0, top: 0, right: picture.width, bottom: picture.height });
  else if (workspace.level.showsTown)
    view.fill({ left: 0, top: 0, right: TOWN_SIZE[0] * TILE, bottom: TOWN_SIZE[1] * TILE });
  else view.fit(boundsOf(workspace.map));
}

function startLooking(): void {
  fitView();
  state.lantern.place(workspace.level.showsTown && !backdrop.picture ? WALKER_START : state.view.middle);
}

function showBackground(): Promise<void> {
  const { background } = workspace.level;
  return shell.attempt(async () => {
    // An undo that brings the background back leaves the view alone.
    if (!(await backdrop.show(background)) || background?.id === fittedBackground) return;
    fittedBackground = background?.id;
    startLooking();
  });
}

function refresh(): void {
  void showBackground();
  form.refresh();
}

function describeLevel({ candidates, visible }: { candidates: number; visible: number }): string {
  const count = (size: number, noun: string): string => `${size.toLocaleString('en')} ${noun}${size === 1 ? '' : 's'}`;
  const { lights, occluders } = workspace.map;
  const contents = `${levels.current.name}: ${count(lights.size, 'light')}, ${count(occluders.size, 'shape')}.`;
  return state.showsBuckets ? `${contents} ${candidates} in these buckets, ${visible} shining into view.` : contents;
}

workspace.onReplaced = (before) => {
  state.carryOver(before, workspace.map);
  if (before) return;
  fittedBackground = undefined;
  void showBackground();
  startLooking();
};

addActiveLayerRow(form, editor);
addUndoControls(shell, (steps) => {
  travel(editor, steps);
  refresh();
});
const folderOf = (tab: Tab): Form => form.folder(tab, () => state.tab === tab);
addLightRows(folderOf('Lights'), editor);
addShapeRows(folderOf('Shapes'), editor);
addTileRows(folderOf('Tiles'), editor);
addRegionRows(folderOf('Regions'), editor, weather);
folderOf('Walk').button('Bring the lantern here', () => state.lantern.place(state.view.middle));

const [layersFolder, levelsFolder] = [form.folder('Layers'), form.folder('Levels and files')];
addLayerRows(layersFolder, editor);
addLevelRows(levelsFolder, { shell, workspace, levels, backdrop });
for (const { gui } of [layersFolder, levelsFolder]) gui.close();

const look = form.folder('Preview');
look.checkbox(
  'Bounced light',
  () => workspace.level.bounce,
  (bounce) => workspace.commit({ bounce }),
);
look.checkbox(
  'Preview night',
  () => daylight.previewsNight,
  (previews) => (daylight.previewsNight = previews),
);
const timeRow = addTimeControl(look.gui, daylight).onChange(refresh).domElement;
// A typed time ends the preview of the night, which Escape must bring back too.
let putTimeBack = daylight.remember();
timeRow.addEventListener('focusin', () => (putTimeBack = daylight.remember()));
timeRow.addEventListener('cancel', () => {
  putTimeBack();
  refresh();
});
look.checkbox(
  'Hold the sun',
  () => daylight.isHeld,
  (isHeld) => (daylight.isHeld = isHeld),
);
const isWeatherChanging = addWeatherControl(look.gui, weather);
const safety = addFlashControl(shell, look.gui);
look.gui.add(state, 'showsBuckets').name('Buckets');
const timings = Object.assign(document.getElementById('timings')!, { hidden: true });
look.checkbox(
  'Timings',
  () => !timings.hidden,
  (shows) => (timings.hidden = !shows),
);
look.button('Fit the view', fitView);

addTabs(shell, state, refresh);
watchInput(shell, editor, refresh);
const readKeys = watchKeys(() => shell.redraw());
workspace.onReplaced();
refresh();

shell.run(async (gpu) => {
  await started;
  const preview = await Preview.create(gpu, workspace);
  return {
    frame(frame) {
      if (!preview.suits(workspace)) shell.rebuild();
      const { target, elapsed } = frame;
      const { layer } = state;
      const { held, seconds } = readKeys(elapsed);
      const isWalking = walkLantern(editor, held, seconds);
      if (state.layer !== layer) refresh();
      const { clock } = daylight;
      for (const controller of [clock, weather]) controller.advance(elapsed);
      scenery.paint(workspace, state, backdrop.picture, [target.width, target.height]);
      drawOverlay(overlay, workspace.map, state);
      const pixelRatio = target.width / shell.size[0];
      try {
        preview.encode(frame, editor, { scenery: scenery.canvas, pixelRatio, clock, weather, flashes: safety.flashes });
      } catch (error) {
        // A level that cannot be drawn must still be there to undo, save or leave.
        if (!(error instanceof FulgurError)) throw error;
        if (preview.suits(workspace)) shell.say(`This level cannot be drawn. ${error.message.slice(0, 200)}`);
        return false;
      }
      const { statistics, falling } = preview.renderer.lights;
      counts.textContent = describeLevel(statistics);
      // Flames and weather never stand still, unless flashes are off and nothing falls.
      return isWalking || !clock.paused || safety.flashes || Math.max(...falling) > 0 || isWeatherChanging();
    },
    destroy: () => preview.destroy(),
  };
});
