import { Bolts, cameraRay, HdrTarget, Lines, Sky, View, type Bolt, type Polyline, type Vec3 } from 'fulgur';
import { subdivideBolts } from 'fulgur/cpu';
import { vec3d } from 'wgpu-matrix';
import { CameraRig } from '../shell/camera-rig.js';
import { addFlashControl } from '../shell/controls.js';
import { messageOf, Shell } from '../shell/shell.js';
import { boltsAt, ends, settings } from './show.js';

const shell = new Shell(
  'Lightning',
  'Drag the two rings to move the ends. In 3D, drag elsewhere to turn and wheel to zoom.',
);
const FLAT_CENTRE = [0, -50];
const FLAT_HEIGHT = 135;
const GRAB_RADIUS = 6;
let bolts: Bolts;
let shown: Bolt[] = [];
let time = 0;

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
  { position: [0, 14, 150], target: [0, 46, 0], fieldOfView: 48 },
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
  await shell.nextFrame();
  const [reading, expected] = [bolts.read(), subdivideBolts(shown)];
  const actual = await reading;
  const farthest = actual.reduce(
    (most, { to }, index) => Math.max(most, vec3d.distance([...to], [...(expected[index]?.to ?? [NaN])])),
    0,
  );
  const agree =
    actual.length === expected.length && farthest <= 1e-4 * Math.max(1, vec3d.distance([...ends[0]], [...ends[1]]));
  shell.say(
    `GPU and CPU ${agree ? 'agree' : 'differ'} on ${actual.length.toLocaleString('en-US')} segments, to within ${farthest.toExponential(1)}.`,
  );
}

const { gui } = shell;
gui.add(settings, 'show', ['still', 'strike', 'arc']).name('Show');
gui.add(settings, 'dimensions', ['2D', '3D']).name('Dimensions');
gui.add(settings, 'count', 1, 64, 1).name('Bolts');
gui.add(settings, 'detail', 0.01, 8, 0.01).name('Detail');
gui.add(settings, 'displacement', 0, 90).name('Displacement');
gui.add(settings, 'thickness', 0.3, 12).name('Thickness');
gui.add(settings, 'branching', 0, 1).name('Branching');
gui.addColor(settings, 'color').name('Colour');
gui.add(settings, 'seed', 0, 999, 1).name('Seed');
gui.add(settings, 'speed', 0.01, 1).name('Slow motion');
gui.add(settings, 'stress').name('Stress: 2,000 bolts');
const safety = addFlashControl(gui);
shell.button('Verify', verify);

shell.run(async ({ device, format, isSoftware }) => {
  const hdr = await HdrTarget.create(device, { format, sampleCount: 1 });
  const sky = await Sky.create(device, { target: hdr.drawTarget });
  const [glowing, plain] = await Promise.all(
    (['add', 'over'] as const).map((blend) => Lines.create(device, { target: hdr.drawTarget, blend })),
  );
  const view = new View(device);
  bolts = await Bolts.create(device, { maxSegments: 1 << 21 });
  glowing.setSegments(bolts);
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const size = [target.width, target.height];
      time += Math.min(elapsed, 0.11) * settings.speed;
      const { bolts: wanted, flash } = boltsAt({ time, elapsed, flashes: safety.flashes, height: target.height });
      try {
        bolts.set(wanted);
        shown = wanted;
      } catch (error) {
        shell.say(messageOf(error));
      }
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
      return isFlying || settings.show !== 'still';
    },
    destroy: () => [hdr, sky, glowing, plain, view, bolts].forEach((part) => part.destroy()),
  };
});
