import { Clock, LIGHTING_MODES, Renderer, type LightingMode, type RayLight } from 'fulgur';
import { CameraRig } from '../shell/camera-rig.js';
import { addCameraControls, addQualityControl, addUndoControls } from '../shell/controls.js';
import { element } from '../shell/dom.js';
import { PLACEABLE, placeAt, removeAt } from '../shell/editing.js';
import { History } from '../shell/history.js';
import { SettingsSwitch } from '../shell/settings-switch.js';
import { Shell } from '../shell/shell.js';
import { createAtlasView } from './atlas-view.js';
import { hallScene } from './hall.js';
import { grabLamp } from './lamp-drag.js';

const shell = new Shell('Shadows', {
  mouse:
    'Drag the sun past the windows, the lantern, or the slider between the two modes. Drag elsewhere to turn, W A S D Q E to fly. Click to place a block, right-click to remove one, Ctrl+Z to undo. Edits last until the page is reloaded.',
  touch:
    'Drag the sun, the lantern, or the slider between the two modes. Drag elsewhere to turn. Tap to place a block, touch and hold to remove one. Edits last until the page is reloaded.',
});
const scene = hallScene();
const history = new History();
const settings = {
  left: 'flood' as LightingMode,
  right: 'bounced' as LightingMode,
  block: 'cobbles',
  texelsPerBlock: 4,
  soft: true,
  showAtlas: false,
  markRecast: false,
};
const slider = element(shell.picture, 'input', {
  type: 'range',
  id: 'split',
  min: '0',
  max: '1',
  step: '0.001',
  value: '0.36',
  ariaLabel: 'Where the two modes meet',
});
const sun = element(shell.picture, 'input', {
  type: 'range',
  id: 'sun',
  min: '5',
  max: '20',
  step: '0.01',
  value: '14.5',
  ariaLabel: 'Time of day',
});
/** Far north, where the sun stays low and reaches deep into a room. It passes the far wall, and then the left one. */
const clock = new Clock({ latitude: 64, heading: 180 });
const divider = element(shell.picture, 'div', { id: 'divider' });
const cast = element(shell.header, 'p', { id: 'cast' });

const rig: CameraRig = new CameraRig(shell, scene, {
  click(point, { isSecondary }) {
    const [{ block }, ray] = [settings, rig.rayAt(point)];
    shell.say(isSecondary || block === 'remove' ? removeAt(scene, ray, history) : placeAt(scene, ray, block, history));
  },
  grab(point, { button }) {
    const moveLamp = button === 0 ? grabLamp(scene, rig.rayAt(point), history) : undefined;
    if (!moveLamp) return undefined;
    return (moved) => {
      const cell = moveLamp(rig.rayAt(moved));
      if (cell) shell.say(`The lamp is at ${cell.join(', ')}.`);
    };
  },
});

const showsRays = (): boolean => [settings.left, settings.right].includes('rays');

/** For the controls that mean nothing in any other mode. */
function bringInRays(): void {
  if (showsRays()) return;
  rightControl.setValue('rays');
  shell.say('That belongs to the rays mode, so the right side now shows it.');
}

function recastAll(): void {
  bringInRays();
  shell.rebuild();
}

function dropRayViews(): void {
  if (showsRays()) return;
  if (settings.showAtlas || settings.markRecast) shell.say('Only the rays mode has an atlas and texels to show.');
  for (const control of rayViews) control.setValue(false);
}

async function countRays(rays: RayLight): Promise<void> {
  const counts = await rays.readCounts();
  if (counts.texels > 0)
    cast.textContent = `Last cast: ${counts.rays.toLocaleString('en-US')} rays for ${counts.texels.toLocaleString('en-US')} texels, ${rays.statistics.lights} lights.`;
}

const { gui } = shell;
for (const input of [slider, sun]) input.addEventListener('input', () => shell.redraw());
gui.add(settings, 'left', LIGHTING_MODES).name('Left').onChange(dropRayViews);
const rightControl = gui.add(settings, 'right', LIGHTING_MODES).name('Right').onChange(dropRayViews);
gui.add(settings, 'block', ['remove', ...PLACEABLE]).name('Block');
gui.add(settings, 'texelsPerBlock', [1, 2, 3, 4, 6, 8]).name('Texels per block').onChange(recastAll);
gui.add(settings, 'soft').name('Soft shadows').onChange(recastAll);
const rayViews = [
  gui.add(settings, 'showAtlas').name('Show the atlas'),
  gui.add(settings, 'markRecast').name('Mark recast texels'),
].map((control) => control.onChange((isOn: boolean) => isOn && bringInRays()));
const qualityOn = addQualityControl(shell);
addCameraControls(shell, rig);
addUndoControls(shell, (steps) => shell.say(history.travel(steps)));

shell.run(async ({ device, format, isSoftware }) => {
  const rays = {
    texelsPerBlock: settings.texelsPerBlock,
    emitterRadius: settings.soft ? 0.45 : 0,
    softSamples: isSoftware ? 6 : 16,
    atlasSize: 272 * Math.ceil(0.8 + settings.texelsPerBlock / 2),
  };
  const modes = [settings.left, settings.right];
  const quality = qualityOn(isSoftware);
  // A software adapter takes as long to draw a frame as to cast millions of rays.
  const bounce = isSoftware ? { raysPerFace: 128, raysPerFrame: 2 ** 21 } : {};
  const { world, bounds } = scene;
  const renderer = await Renderer.create(device, { world, bounds, format, quality, lighting: modes[0], rays, bounce });
  await renderer.setLighting(modes[0], modes[1]);
  const drawAtlas = await createAtlasView(device, format);
  const lighting = new SettingsSwitch(shell, renderer, modes);
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const [{ markRecast, showAtlas, left, right }, split] = [settings, slider.valueAsNumber];
      lighting.follow([left, right]);
      clock.hours = sun.valueAsNumber;
      renderer.encode(encoder, { target, camera: rig.camera, clock, elapsed, split, markRecast, shafts: 1 }, timer);
      const light = renderer.rays;
      if (light && showAtlas) drawAtlas(encoder, target, light, markRecast);
      // Read once the shell has submitted this frame. A lost device just leaves the old figure.
      if (light) queueMicrotask(() => void countRays(light).catch(() => {}));
      cast.hidden = !light;
      slider.hidden = divider.hidden = left === right || showAtlas;
      divider.style.left = `${100 * split}%`;
      return isFlying || lighting.isBusy;
    },
    destroy() {
      lighting.stop();
      renderer.destroy();
    },
  };
});
