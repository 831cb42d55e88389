import { Clock, flatteringHeading, Renderer } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import type GUI from 'lil-gui';
import { CalledStrikes } from '../shell/called-strikes.js';
import { CameraRig } from '../shell/camera-rig.js';
import { addCameraControls, addQualityControl, addTimeControl, addUndoControls } from '../shell/controls.js';
import { PLACEABLE, placeAt, removeAt } from '../shell/editing.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { addFlashControl } from '../shell/flashes.js';
import { History } from '../shell/history.js';
import { Shell } from '../shell/shell.js';
import { addPack, readPlace, village, type Place } from './places.js';
import { addWindowControls } from './window-controls.js';

const shell = new Shell('Voxel light', {
  mouse:
    'Drag to turn, wheel to zoom, W A S D Q E to fly. Click to place a block or call down a strike, right-click to remove, Ctrl+Z to undo. Drop a .vox, .schem, .litematic or .mca file, after any resource packs for it. Edits last until the page is reloaded.',
  touch:
    'Drag to turn, pinch to zoom. Tap to place a block or call down a strike, touch and hold to remove. Edits last until the page is reloaded.',
});
const settings = { tool: 'lantern', showLevels: false };
const home = village();
const clock = new Clock({ time: home.hours });
const history = new History();
const calledStrikes = new CalledStrikes(shell.say);
let place = home;
let renderer: Renderer;
let windowControls: GUI | undefined;

const rig: CameraRig = new CameraRig(shell, home.scene, {
  click(point, { isSecondary, altKey }) {
    const [{ scene }, { tool }, ray] = [place, settings, rig.rayAt(point)];
    if (!isSecondary && (altKey || tool === 'lightning')) calledStrikes.callAt(scene, ray);
    else if (isSecondary || tool === 'remove') shell.say(removeAt(scene, ray, history));
    else void shell.attempt(() => shell.say(placeAt(scene, ray, tool, history)));
  },
});

function showScene(): void {
  const { scene, isLandscape } = place;
  rig.reset({ ...scene, isLandscape });
  clock.heading = flatteringHeading(scene.camera);
  shell.rebuild();
}

/** Goes to another place, as a step that can be undone. */
function goTo(next: Place, name: string): void {
  let other = next;
  const swap = (): void => {
    windowControls?.destroy();
    place.hours = clock.hours;
    [place, other] = [other, place];
    clock.hours = place.hours;
    windowControls = place.whole && addWindowControls(shell, place, place.whole, showScene);
    showScene();
  };
  history.take({ name, swap, isHeavy: true });
}

async function openFile(file: File): Promise<void> {
  shell.say(`Reading ${file.name}…`);
  if (/\.(zip|jar)$/i.test(file.name)) return shell.say(await addPack(file));
  const opened = await readPlace(file, shell.size[0] / shell.size[1]);
  goTo(opened.place, `opening ${file.name}`);
  await shell.nextFrame();
  if (place === opened.place) shell.say(opened.report);
}

function goHome(): void {
  if (place === home) return shell.say('This is the village.');
  goTo(home, 'going back to the village');
  shell.say('Back in the village, as you left it.');
}

async function verify(): Promise<void> {
  shell.say('Solving on the CPU…');
  await shell.nextFrame();
  // Both are taken before anything is awaited, so that a later edit cannot come between them.
  const [reading, expected] = [renderer.light.read(), new CpuFloodLight(place.scene).read()];
  const wrong = (await reading).reduce((count, levels, cell) => count + Number(levels !== expected[cell]), 0);
  const cells = expected.length.toLocaleString('en-US');
  shell.say(
    wrong === 0 ? `GPU and CPU agree in all ${cells} cells.` : `GPU and CPU differ in ${wrong} of ${cells} cells.`,
  );
}

shell.gui.add(settings, 'tool', ['lightning', 'remove', ...PLACEABLE]).name('Click for');
addTimeControl(shell.gui, clock);
shell.gui.add(settings, 'showLevels').name('Raw light levels');
const safety = addFlashControl(shell);
const qualityOn = addQualityControl(shell);
addCameraControls(shell, rig);
addUndoControls(shell, (steps) => shell.say(history.travel(steps)));
shell.button('Open a file', () => pickFile(shell, '.vox,.schem,.litematic,.mca,.zip,.jar', openFile));
shell.button('Back to the village', goHome);
shell.button('Verify', verify);
acceptDrops(shell, openFile);
showScene();

shell.run(async ({ device, format, isSoftware }) => {
  renderer = await Renderer.create(device, {
    ...place.scene,
    format,
    quality: qualityOn(isSoftware),
    onImpact: calledStrikes.onImpact,
  });
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      // The page draws only on demand, so its water stands still too.
      const lightning = calledStrikes.advance(calledStrikes.isIdle ? 0 : elapsed);
      renderer.encode(
        encoder,
        {
          ...lightning,
          target,
          camera: rig.camera,
          clock,
          elapsed,
          flashes: safety.flashes,
          showLevels: settings.showLevels,
        },
        timer,
      );
      return isFlying || lightning.strikes.length > 0;
    },
    destroy: () => renderer.destroy(),
  };
});
