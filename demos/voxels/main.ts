import {
  Clock,
  contentWindow,
  flatteringHeading,
  frameWorld,
  REGION_WINDOW,
  Renderer,
  type Box,
  type VoxelWorld,
} from 'fulgur';
import { CpuFloodLight } from 'fulgur/cpu';
import { detectFormat, MAX_FILE_BYTES, readWorld } from 'fulgur/formats';
import { villageScene } from 'fulgur/terrain';
import type GUI from 'lil-gui';
import { CameraRig } from '../shell/camera-rig.js';
import { CalledStrikes } from '../shell/called-strikes.js';
import { addFlashControl, addQualityControl, addTimeControl } from '../shell/controls.js';
import { editAt, PLACEABLE } from '../shell/editing.js';
import { acceptDrops, pickFile } from '../shell/files.js';
import { Shell } from '../shell/shell.js';

const shell = new Shell(
  'Voxel light',
  'Drag to turn, wheel to zoom, W A S D Q E to fly. Click to place a block or call down a strike, right-click to remove. Drop a .vox, .schem or .mca file.',
);
const settings = { tool: 'lantern', showLevels: false };
let scene = villageScene();
let renderer: Renderer;
let windowControls: GUI | undefined;

const clock = new Clock({ time: '18:45', heading: flatteringHeading(scene.camera) });
const calledStrikes = new CalledStrikes(shell);

const rig: CameraRig = new CameraRig(shell, scene.camera, {
  click(point, { button, altKey }) {
    if (button === 0 && (altKey || settings.tool === 'lightning')) calledStrikes.callAt(scene.world, rig.rayAt(point));
    else shell.say(editAt(scene.world, scene.bounds, rig.rayAt(point), button === 0 ? settings.tool : undefined));
  },
});

/** Shows a part of a world, framed anew. */
function show(world: VoxelWorld, shown: Box, margin: number): void {
  const camera = frameWorld(world, shown, shell.size[0] / shell.size[1]);
  scene = {
    world,
    camera,
    bounds: { origin: shown.origin.map((start) => start - margin), size: shown.size.map((side) => side + 2 * margin) },
  };
  rig.camera = camera;
  clock.heading = flatteringHeading(camera);
  shell.rebuild();
}

/** Sliders that move the window over a world that is larger than it. */
function addWindowControls(world: VoxelWorld, content: Box, shown: Box): GUI {
  const folder = shell.gui.addFolder('Window');
  const [x, y, z] = shown.origin.map((start, axis) => start + (axis === 1 ? shown.size[1] - 1 : shown.size[axis] >> 1));
  const place = { x, y, z };
  (['x', 'y', 'z'] as const).forEach((name, axis) => {
    folder
      .add(place, name, content.origin[axis], content.origin[axis] + content.size[axis] - 1, 1)
      .name(axis === 1 ? 'Cut at y' : `Centre ${name}`);
  });
  const move = (): void => {
    show(world, contentWindow(world, { maxSize: REGION_WINDOW, centre: [place.x, place.y, place.z] }), 0);
    shell.say(`The window starts at ${scene.bounds.origin.join(', ')}.`);
  };
  return folder.onFinishChange(() => void shell.attempt(move));
}

async function openFile(file: File): Promise<void> {
  if (file.size > MAX_FILE_BYTES) throw new Error(`${file.name} is larger than ${MAX_FILE_BYTES} bytes.`);
  shell.say(`Reading ${file.name}…`);
  const [bytes, warnings] = [await file.arrayBuffer(), [] as string[]];
  const world = await readWorld(bytes, { onWarning: (warning) => warnings.push(warning) });
  const content = world.contentBounds();
  if (!content) throw new Error(`${file.name} has no visible blocks.`);
  const shown = contentWindow(world, { maxSize: detectFormat(bytes) === 'mca' ? REGION_WINDOW : undefined });
  const isWhole = shown.size.every((side, axis) => side === content.size[axis]);
  // A margin leaves room to build around a model.
  show(world, shown, isWhole ? 8 : 0);
  windowControls?.destroy();
  windowControls = isWhole ? undefined : addWindowControls(world, content, shown);
  clock.setTime('10:30');
  await shell.nextFrame();
  shell.say([`Opened ${file.name}: ${content.size.join('×')} cells.`, ...warnings].join(' '));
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
shell.button('Open a file', () => pickFile(shell, '.vox,.schem,.mca', openFile));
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
