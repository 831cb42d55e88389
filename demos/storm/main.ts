import { Clock, flatteringHeading, Renderer, Weather } from 'fulgur';
import { villageScene } from 'fulgur/terrain';
import { CalledStrikes } from '../shell/called-strikes.js';
import { CameraRig } from '../shell/camera-rig.js';
import { addCameraControls, addQualityControl, addTimeControl, addWeatherControl } from '../shell/controls.js';
import { addFlashControl } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';

const shell = new Shell('Storm', {
  mouse: 'Drag to turn, wheel to zoom, W A S D Q E to fly. Click to call down a strike.',
  touch: 'Drag to turn, pinch to zoom. Tap to call down a strike.',
});
const scene = villageScene();
const clock = new Clock({ time: '19:20', heading: flatteringHeading(scene.camera) });
const weather = new Weather({ kind: 'storm', seed: 2 });
const calledStrikes = new CalledStrikes(shell.say);
const rig: CameraRig = new CameraRig(
  shell,
  { ...scene, isLandscape: true, maxDistance: 220 },
  {
    click: (point) => calledStrikes.callAt(scene, rig.rayAt(point)),
  },
);
const settings = { frozen: false };
/** The village and the hills behind it. */
const strikeArea = { centre: [14, -36], radius: 62 };
clock.paused = true;

addWeatherControl(shell.gui, weather, settings);
addTimeControl(shell.gui, clock);
shell.enableWhile(() => !settings.frozen, shell.gui.add(clock, 'paused').name('Hold the sun'));
shell.gui.add(settings, 'frozen').name('Freeze');
const safety = addFlashControl(shell);
const qualityOn = addQualityControl(shell);
addCameraControls(shell, rig);

shell.run(async ({ device, format, isSoftware }) => {
  const renderer = await Renderer.create(device, {
    ...scene,
    format,
    quality: qualityOn(isSoftware),
    onImpact: calledStrikes.onImpact,
  });
  return {
    frame({ encoder, target, timer, elapsed }) {
      const passed = settings.frozen ? 0 : elapsed;
      const isFlying = rig.update(elapsed);
      clock.advance(passed);
      weather.advance(passed);
      const lightning = calledStrikes.advance(elapsed, settings.frozen);
      renderer.encode(
        encoder,
        { ...lightning, target, camera: rig.camera, clock, weather, strikeArea, elapsed, flashes: safety.flashes },
        timer,
      );
      return isFlying || !settings.frozen || calledStrikes.isFalling;
    },
    destroy: () => renderer.destroy(),
  };
});
