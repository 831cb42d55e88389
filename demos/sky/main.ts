import { domeMesh, flatteringHeading, Lines, Renderer, VoxelWorld, Weather, type Polyline, type Vec3 } from 'fulgur';
import { Terrain, terrainPalette } from 'fulgur/terrain';
import { CameraRig } from '../shell/camera-rig.js';
import { addCameraControls, addQualityControl, addTimeControl } from '../shell/controls.js';
import { Shell } from '../shell/shell.js';
import { Almanac } from './almanac.js';

const shell = new Shell('Sky', {
  mouse: 'Drag to look around, wheel to zoom, W A S D Q E to fly. Fix the dome and fly out to see it from outside.',
  touch: 'Drag to look around, pinch to zoom. Fix the dome and zoom out to see it from outside.',
});
const bounds = { origin: [-56, 8, -48], size: [128, 56, 128] };
const world = new VoxelWorld({ palette: terrainPalette() });
world.setBlocks(bounds, new Terrain().generate(bounds));
const camera = { position: [-22, 44, 72], target: [8, 60, 0], fieldOfView: 68 };
const rig = new CameraRig(shell, { world, bounds, camera, isLandscape: true });
const almanac = new Almanac({ time: '18:12', heading: flatteringHeading(camera), speed: 600 });
const weather = new Weather();
const dome = { radius: 400, height: 400, rings: 8, segments: 24 };
const settings = { holdsSun: true, wireframe: false, followsCamera: true, aerosols: 3, haze: 0.035, cloudCover: 0.24 };
const FIXED_CENTRE = [0, 20, 0];
let isDomeStale = true;
let wasDomeChanged = false;
rig.mode = 'fly';

function applyWeather(): void {
  weather.define('chosen', { haze: settings.haze, cloudCover: settings.cloudCover });
  weather.set('chosen', 0);
}

/** Each edge of the strip's upper half, once. */
function wireframe(centre: Vec3): Polyline[] {
  const { points, indices, upperCount } = domeMesh(dome);
  const edges = new Map<string, number[]>();
  for (let at = 2; at < upperCount; at++) {
    for (const back of [1, 2]) {
      const ends = [indices[at], indices[at - back]].sort((a, b) => a - b);
      if (ends[0] !== ends[1]) edges.set(ends.join(), ends);
    }
  }
  const placed = points.map((point) => point.map((value, axis) => value + centre[axis]));
  return [...edges.values()].map((ends) => ({ points: ends.map((end) => placed[end]), width: 1, alpha: 0.6 }));
}

addTimeControl(shell.gui, almanac);
shell.gui.add(settings, 'holdsSun').name('Hold the sun');
shell.gui.add(almanac, 'day', 1, 365, 1).name('Day of the year').listen();
shell.gui.add(almanac, 'latitude', -90, 90, 0.5).name('Latitude');
shell.gui.add(settings, 'aerosols', 0, 60).name('Aerosols');
shell.gui.add(settings, 'haze', 0, 0.8).name('Haze').onChange(applyWeather);
shell.gui.add(settings, 'cloudCover', 0, 1).name('Cloud cover').onChange(applyWeather);
const qualityOn = addQualityControl(shell);
addCameraControls(shell, rig);
const domeFolder = shell.gui.addFolder('Dome').onChange(() => (isDomeStale = wasDomeChanged = true));
domeFolder.add(dome, 'radius', 20, 1000).name('Radius');
domeFolder.add(dome, 'height', 20, 1000).name('Height');
domeFolder.add(dome, 'rings', 0, 32, 1).name('Rings');
domeFolder.add(dome, 'segments', 0, 64, 1).name('Segments');
domeFolder.add(settings, 'followsCamera').name('Follows the camera');
domeFolder.add(settings, 'wireframe').name('Wireframe');
applyWeather();

shell.run(async ({ device, format, isSoftware }) => {
  const renderer = await Renderer.create(device, { world, bounds, format, dome, quality: qualityOn(isSoftware) });
  const lines = await Lines.create(device, { target: renderer.drawTarget });
  return {
    frame({ encoder, target, timer, elapsed }) {
      const isFlying = rig.update(elapsed);
      const [{ clock }, passed] = [almanac, settings.holdsSun ? 0 : elapsed];
      clock.advance(passed);
      weather.advance(8 * passed);
      if (isDomeStale) renderer.sky.setDome(dome);
      isDomeStale = false;
      const domeCentre = settings.followsCamera ? undefined : FIXED_CENTRE;
      lines.set(settings.wireframe ? wireframe(domeCentre ?? rig.camera.position) : []);
      const atmosphere = { aerosols: settings.aerosols };
      renderer.encode(
        encoder,
        {
          target,
          camera: rig.camera,
          clock,
          weather,
          atmosphere,
          domeCentre,
          elapsed,
          draw: (pass, view) => lines.draw(pass, view),
        },
        timer,
      );
      const hint =
        wasDomeChanged && !settings.wireframe ? ' From inside, any dome looks the same: tick Wireframe to see it.' : '';
      shell.say(`It is ${clock.phase}, with the sun at ${clock.sun.elevation.toFixed(1)}°.${hint}`);
      return isFlying || !settings.holdsSun;
    },
    destroy: () => [lines, renderer].forEach((part) => part.destroy()),
  };
});
