import { LIGHTING_MODES, raycast, Renderer, type LightingMode, type Vec3 } from 'fulgur';
import { CameraRig } from '../shell/camera-rig.js';
import { addQualityControl } from '../shell/controls.js';
import { editAt, PLACEABLE } from '../shell/editing.js';
import { element, Shell } from '../shell/shell.js';
import { createAtlasView } from './atlas-view.js';
import { hallScene, LAMP_START } from './hall.js';

const shell = new Shell(
  'Shadows',
  'Drag the lantern, or the slider between the two modes. Click to place a block, right-click to remove one.',
);
const scene = hallScene();
const { world } = scene;
const settings = {
  left: 'flood' as LightingMode,
  right: 'rays' as LightingMode,
  block: 'cobbles',
  texelsPerBlock: 4,
  soft: true,
  showAtlas: false,
  markRecast: false,
};
const slider = element(document.body, 'input', {
  type: 'range',
  id: 'split',
  min: '0',
  max: '1',
  step: '0.001',
  value: '0.36',
  ariaLabel: 'Where the two modes meet',
});
const divider = element(document.body, 'div', { id: 'divider' });
let lamp: Vec3 = LAMP_START;
let renderer: Renderer;

/** Moves the lantern within its own layer, to the free cell under the pointer. */
function dragLamp(point: number[]): void {
  const { origin, direction } = rig.rayAt(point);
  const reach = (lamp[1] + 0.3 - origin[1]) / direction[1];
  const cell = origin.map((start, axis) => (axis === 1 ? lamp[1] : Math.floor(start + direction[axis] * reach)));
  if (
    !(reach > 0 && reach < 60) ||
    Math.abs(cell[0]) > 16 ||
    Math.abs(cell[2] - 1.5) > 16 ||
    world.getBlock(cell) !== 0
  )
    return;
  world.setBlock(cell, world.getBlock(lamp));
  world.setBlock(lamp, 0);
  lamp = cell;
  shell.say(`The lamp is at ${cell.join(', ')}.`);
}

const rig: CameraRig = new CameraRig(shell, scene.camera, {
  click: (point, { button }) =>
    shell.say(editAt(world, scene.bounds, rig.rayAt(point), button === 0 ? settings.block : undefined)),
  grab(point, { button }) {
    const hit = raycast(world, rig.rayAt(point));
    if (button !== 0 || !hit || Math.max(...world.palette[hit.id].emission) === 0) return undefined;
    lamp = hit.cell;
    return dragLamp;
  },
});

function applyModes(): void {
  void shell.attempt(() => renderer.setLighting(settings.left, settings.right));
}

function placeDivider(): void {
  divider.style.left = `${100 * slider.valueAsNumber}%`;
  shell.redraw();
}

async function countRays(): Promise<void> {
  const rays = renderer.rays!;
  const counts = await rays.readCounts();
  if (counts.texels > 0)
    cast.textContent = `Last cast: ${counts.rays.toLocaleString('en-US')} rays for ${counts.texels.toLocaleString('en-US')} texels, ${rays.statistics.lights} lights.`;
}

const cast = element(document.querySelector('header')!, 'p', { id: 'cast' });
slider.addEventListener('input', placeDivider);
placeDivider();
shell.gui.add(settings, 'left', LIGHTING_MODES).name('Left').onChange(applyModes);
shell.gui.add(settings, 'right', LIGHTING_MODES).name('Right').onChange(applyModes);
shell.gui.add(settings, 'block', PLACEABLE).name('Block');
shell.gui
  .add(settings, 'texelsPerBlock', [1, 2, 3, 4, 6, 8])
  .name('Texels per block')
  .onChange(() => shell.rebuild());
shell.gui
  .add(settings, 'soft')
  .name('Soft shadows')
  .onChange(() => shell.rebuild());
shell.gui.add(settings, 'showAtlas').name('Show the atlas');
shell.gui.add(settings, 'markRecast').name('Mark recast texels');
const qualityOn = addQualityControl(shell);

shell.run(async ({ device, format, isSoftware }) => {
  const rays = {
    texelsPerBlock: settings.texelsPerBlock,
    emitterRadius: settings.soft ? 0.45 : 0,
    softSamples: isSoftware ? 6 : 16,
    atlasSize: 272 * Math.ceil(0.8 + settings.texelsPerBlock / 2),
  };
  const made = await Renderer.create(device, {
    ...scene,
    format,
    quality: qualityOn(isSoftware),
    lighting: settings.left,
    rays,
  });
  await made.setLighting(settings.left, settings.right);
  const drawAtlas = await createAtlasView(device, format);
  renderer = made;
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const { markRecast, showAtlas } = settings;
      made.encode(encoder, { target, camera: rig.camera, elapsed, split: slider.valueAsNumber, markRecast }, timer);
      if (made.rays && showAtlas) drawAtlas(encoder, target, made.rays, markRecast);
      // Read once the shell has submitted this frame. A lost device just leaves the old figure.
      if (made.rays) queueMicrotask(() => void countRays().catch(() => {}));
      return isFlying;
    },
    destroy: () => made.destroy(),
  };
});
