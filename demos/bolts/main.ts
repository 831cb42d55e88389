import { Bolts, cameraRay, HdrTarget, Lines, Sky, View, type Bolt, type Polyline, type Vec3 } from 'fulgur';
import { vec3d } from 'wgpu-matrix';
import { CameraRig } from '../shell/camera-rig.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { setToFit } from './coarsening.js';
import { boltsAt, ends, FIRST_ENDS, nextPeak, settings } from './show.js';
import { verdictOn } from './verdict.js';

const shell = new Shell('Lightning', {
  mouse:
    'Drag the two rings to move the ends. In 3D, drag elsewhere to turn, wheel to zoom, W A S D Q E to fly. An arc holds still while Flashes is off.',
  touch:
    'Drag the two rings to move the ends. In 3D, drag elsewhere to turn and pinch to zoom. An arc holds still while Flashes is off.',
});
const FLAT_CENTRE = [0, -50];
const FLAT_HEIGHT = 135;
const GRAB_RADIUS = 6;
let bolts: Bolts;
let shown = { bolts: [] as Bolt[], coarsening: 1 };
let shownSetup = '';
let time = 0;
/** Time stands still while any waits for its frame. */
let verifications = 0;

/** The point under the pointer, on the plane through `near` that faces the camera. */
function pointUnder(pixel: readonly number[], near: Vec3): Vec3 {
  const [width, height] = shell.size;
  const perPixel = FLAT_HEIGHT / height;
  if (settings.dimensions === '2D')
    return [
      FLAT_CENTRE[0] + (pixel[0] - width / 2) * perPixel,
      -FLAT_CENTRE[1] - (pixel[1] - height / 2) * perPixel,
      near[2],
    ];
  const { origin, direction } = cameraRay(rig.camera, pixel, shell.size);
  const forward = vec3d.subtract([...rig.camera.target], [...origin]);
  const reach = vec3d.dot(vec3d.subtract([...near], [...origin]), forward) / vec3d.dot([...direction], forward);
  return origin.map((start, axis) => start + direction[axis] * reach);
}

const rig: CameraRig = new CameraRig(
  shell,
  { camera: { position: [0, 14, 150], target: [0, 46, 0], fieldOfView: 48 }, maxDistance: 600 },
  {
    grab(pixel) {
      const index = ends.findIndex((end) => vec3d.distance([...pointUnder(pixel, end)], [...end]) < GRAB_RADIUS);
      return index < 0 ? undefined : (moved) => (ends[index] = pointUnder(moved, ends[index]));
    },
  },
);

function guides(): Polyline[] {
  const toEye =
    settings.dimensions === '2D'
      ? 0
      : Math.atan2(rig.camera.position[0] - rig.camera.target[0], rig.camera.position[2] - rig.camera.target[2]);
  return ends.map(([x, y, z]) => {
    const points = Array.from({ length: 33 }, (_, step) => {
      const [across, up] = [Math.cos, Math.sin].map((wave) => 2.2 * wave(((step % 32) * Math.PI) / 16));
      return settings.dimensions === '2D'
        ? [x + across, -y + up]
        : [x + across * Math.cos(toEye), y + up, z - across * Math.sin(toEye)];
    });
    return { points, width: 1.2, color: '#ffd48a', alpha: 0.6 };
  });
}

async function verify(): Promise<void> {
  shell.say('Subdividing on the CPU…');
  // Between two strikes there would be nothing to check.
  if (settings.show === 'strike') time = nextPeak(time);
  verifications++;
  await shell.nextFrame();
  verifications--;
  const [checked, setup] = [shown.bolts, shownSetup];
  const verdict = verdictOn(checked, await bolts.read());
  if (setup === shownSetup) shell.say(`${verdict} ${coarseningNotice()}`.trim());
}

function coarseningNotice(): string {
  if (shown.coarsening === 1) return '';
  const [detail, room] = [Number((settings.detail * shown.coarsening).toPrecision(3)), bolts.maxSegments];
  return `The bolts are coarser than asked, at a detail of ${detail}, to fit in ${room.toLocaleString('en-US')} segments.`;
}

/** Any change of the settings or the ends outdates what the status says. */
function show(wanted: readonly Bolt[]): void {
  const setup = JSON.stringify([settings, ends]);
  const [isNew, { coarsening }] = [setup !== shownSetup, shown];
  [shown, shownSetup] = [setToFit(bolts, wanted, isNew ? 1 : coarsening), setup];
  if (verifications === 0 && (isNew || shown.coarsening !== coarsening)) shell.say(coarseningNotice());
}

const { gui } = shell;
gui.add(settings, 'show', ['still', 'strike', 'arc']).name('Show');
gui
  .add(settings, 'dimensions', ['2D', '3D'])
  .name('Dimensions')
  .onChange(() => (rig.isLocked = settings.dimensions === '2D'));
const count = gui.add(settings, 'count', 1, 64, 1).name('Bolts');
gui.add(settings, 'detail', 0.01, 8, 0.01).name('Detail');
gui.add(settings, 'displacement', 0, 90).name('Displacement');
gui.add(settings, 'thickness', 0.3, 12).name('Thickness');
const branching = gui.add(settings, 'branching', 0, 1).name('Branching');
gui.addColor(settings, 'color').name('Colour');
gui.add(settings, 'seed', 0, 999, 1).name('Seed');
shell.enableWhile(() => settings.show !== 'still', gui.add(settings, 'speed', 0.01, 1).name('Slow motion'));
gui.add(settings, 'stress').name('Stress: 2,000 bolts');
shell.enableWhile(() => !settings.stress, count, branching);
const safety = addFlashControl(shell);
const isAnimated = (): boolean => settings.show === 'strike' || (settings.show === 'arc' && safety.flashes);
shell.button('Reset the view', () => {
  rig.reset();
  ends.splice(0, 2, ...FIRST_ENDS);
});
shell.button('Verify', verify);

shell.run(async ({ device, format, isSoftware }) => {
  const hdr = await HdrTarget.create(device, { format, sampleCount: 1 });
  const sky = await Sky.create(device, { target: hdr.drawTarget });
  const [glowing, plain] = await Promise.all(
    (['add', 'over'] as const).map((blend) => Lines.create(device, { target: hdr.drawTarget, blend })),
  );
  const view = new View(device);
  // A software adapter takes over a second to draw a million segments.
  bolts = await Bolts.create(device, { maxSegments: isSoftware ? 1 << 18 : 1 << 21 });
  glowing.setSegments(bolts);
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const size = [target.width, target.height];
      if (verifications === 0) time += Math.min(elapsed, 0.11) * settings.speed;
      const { bolts: wanted, flash } = boltsAt({ time, elapsed, flashes: safety.flashes, height: target.height });
      show(wanted);
      bolts.encode(encoder, timer);
      plain.set(guides());
      const is3D = settings.dimensions === '3D';
      if (is3D) {
        view.setCamera(rig.camera, size, 'reversed');
        const glow = flash && {
          direction: flash.from.map((value, axis) => value - view.position[axis]),
          color: [0.03, 0.025, 0.06].map((value) => value * flash.level),
        };
        sky.set({
          heavens: { sun: [0, -1, 0] },
          cloudCover: 0.95,
          cloudDarkness: 0.5,
          cloudSteps: isSoftware ? 12 : 32,
          flash: glow,
          exposure: 3,
        });
        sky.encode(encoder, timer);
      } else {
        view.set2D({ centre: FLAT_CENTRE, zoom: target.height / FLAT_HEIGHT }, size);
      }
      const pass = hdr.begin(encoder, target, [0.003, 0.003, 0.008], timer);
      for (const part of [...(is3D ? [sky] : []), glowing, plain]) part.draw(pass, view);
      pass.end();
      hdr.finish(encoder, target, { bloom: 0.14 }, timer);
      return isFlying || isAnimated();
    },
    destroy: () => [hdr, sky, glowing, plain, view, bolts].forEach((part) => part.destroy()),
  };
});
