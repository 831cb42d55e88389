import { Clock, contentWindow, flatteringHeading, frameWorld, Renderer } from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { MAX_FILE_BYTES, readWorld } from 'fulgur/formats';
import { villageScene } from 'fulgur/terrain';
import { CameraRig } from '../shell/camera-rig.js';
import { CalledStrikes } from '../shell/called-strikes.js';
import { addFlashControl, addQualityControl, addTimeControl } from '../shell/controls.js';
import { editAt, PLACEABLE } from '../shell/editing.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { Shell } from '../shell/shell.js';

const shell = new Shell(
  'Voxel light',
  'Drag to turn, wheel to zoom, W A S D Q E to fly. Click to place a block or call down a strike, right-click to remove. Drop a .vox file to open it.',
);
const settings = { tool: 'lantern', showLevels: false };
let scene = villageScene();
let renderer: Renderer;

const clock = new Clock({ time: '18:45', heading: flatteringHeading(scene.camera) });
const calledStrikes = new CalledStrikes(shell);

const rig: CameraRig = new CameraRig(shell, scene.camera, {
  click(point, { button, altKey }) {
    if (button === 0 && (altKey || settings.tool === 'lightning')) calledStrikes.callAt(scene.world, rig.rayAt(point));
    else shell.say(editAt(scene.world, scene.bounds, rig.rayAt(point), button === 0 ? settings.tool : undefined));
  },
});

async function openFile(file: File): Promise<void> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${MAX_FILE_BYTES} bytes.`);
  shell.say(`Reading ${file.name}…`);
  const world = await readWorld(await file.arrayBuffer());
  if (!world.contentBounds()) throw new Error(`${file.name} has no visible blocks.`);
  const shown = contentWindow(world);
  const camera = frameWorld(world, shown, shell.size[0] / shell.size[1]);
  // Leave room to build around the model.
  scene = {
    world,
    camera,
    bounds: { origin: shown.origin.map((start) => start - 8), size: shown.size.map((side) => side + 16) },
  };
  rig.camera = camera;
  clock.heading = flatteringHeading(camera);
  clock.setTime('10:30');
  shell.rebuild();
  await shell.nextFrame();
  shell.say(`Opened ${file.name}: ${shown.size.join('×')} cells.`);
}

async function verify(): Promise<void> {
  shell.say('Solving on the CPU…');
  await shell.nextFrame();
  // Both are taken before anything is awaited, so that a later edit cannot come between them.
  const [reading, expected] = [renderer.light.read(), new CpuFloodLight(scene).read()];
  const wrong = (await reading).reduce((count, levels, cell) => count + Number(levels !== expected[cell]), 0);
  const cells = expected.length.toLocaleString('en-US');
  shell.say(
    wrong === 0 ? `GPU and CPU agree in all ${cells} cells.` : `GPU and CPU differ in ${wrong} of ${cells} cells.`,
  );
}

shell.gui.add(rig, 'mode', ['orbit', 'fly']).name('Camera');
shell.gui.add(settings, 'tool', ['lightning', ...PLACEABLE]).name('Click for');
addTimeControl(shell.gui, clock);
shell.gui.add(settings, 'showLevels').name('Raw light levels');
const safety = addFlashControl(shell.gui);
const qualityOn = addQualityControl(shell);
shell.button('Open a file', () => pickFile(shell, '.vox', openFile));
shell.button('Verify', verify);
acceptDrops(shell, openFile);

shell.run(async ({ device, format, isSoftware }) => {
  renderer = await Renderer.create(device, {
    ...scene,
    format,
    quality: qualityOn(isSoftware),
    onImpact: calledStrikes.onImpact,
  });
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const lightning = calledStrikes.advance(elapsed);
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
