import { Clock, flatteringHeading, Renderer, Weather, type Camera, type Vec3 } from 'fulgur';
import { Terrain } from 'fulgur/terrain';
import { addQualityControl, addTimeControl, addWeatherControl } from '../shell/controls.js';
import { addFlashControl, reducedMotion } from '../shell/flashes.js';
import { Shell } from '../shell/shell.js';
import { Landscape } from './landscape.js';
import { STEP } from './streamer.js';

const shell = new Shell('Flight', { mouse: 'Endless terrain, generated and meshed in a worker, and unloaded behind.' });
const terrain = new Terrain();
const settings = { speed: 14, frozen: reducedMotion.matches };
/** Along +x, over the village first. */
let travelled = -96;
let landscape: Landscape | undefined;

function cameraAt(x: number): Camera {
  const z = 4 + 14 * Math.sin(x / 90);
  // The ground's height, smoothed over the way ahead, and leaning to its peaks.
  const heights = Array.from({ length: 97 }, (_, step) => {
    const at = Math.floor(x) + step - 40;
    return {
      weight: Math.max(0, 1 - Math.abs(at - x - 8) / 48),
      height: terrain.heightAt(at, 4 + 14 * Math.sin(at / 90)),
    };
  });
  const y =
    30 + (heights.reduce((sum, { weight, height }) => sum + weight * Math.max(height, 18) ** 4, 0) / 48) ** 0.25;
  return { position: [x, y, z], target: [x + 60, y - 14, z + 6 * Math.cos(x / 90)] };
}

const clock = new Clock({ time: '16:40', heading: flatteringHeading(cameraAt(0)) + 25 });
const weather = new Weather();
addTimeControl(shell.gui, clock);
addWeatherControl(shell.gui, weather, settings);
shell.enableWhile(() => !settings.frozen, shell.gui.add(settings, 'speed', 0, 200).name('Blocks a second'));
shell.gui.add(settings, 'frozen').name('Freeze');
shell.button('Jump a million blocks', () => (travelled += 1_000_000));
const safety = addFlashControl(shell);
const qualityOn = addQualityControl(shell);

shell.run(async ({ device, format, isSoftware }) => {
  const size = isSoftware ? [256, 96, 256] : [512, 96, 512];
  const land = (landscape ??= new Landscape(size));
  const originFor = (x: number): Vec3 => [STEP * Math.floor(x / STEP), 0, -land.bounds.size[2] / 2];
  shell.say('Generating terrain…');
  await land.moveTo(originFor(travelled));
  const { world, bounds } = land;
  const options = { world, bounds, format, meshes: land.meshSource(), quality: qualityOn(isSoftware) };
  const renderer = await Renderer.create(device, options);
  let shown = travelled;
  return {
    frame({ encoder, target, timer, elapsed }) {
      const passed = settings.frozen ? 0 : elapsed;
      const lead = travelled - land.bounds.origin[0];
      // The flight waits for the worker rather than outrun it.
      if (lead < 2 * STEP) shown = travelled += Math.min(settings.speed * passed, STEP);
      if (lead >= STEP) void land.moveTo(originFor(travelled)).catch((error: Error) => shell.say(error.message));
      weather.advance(passed);
      renderer.moveTo(land.bounds.origin);
      const horizon = land.bounds.size[0] - 2.5 * STEP;
      renderer.encode(encoder, { target, camera: cameraAt(shown), clock, weather, elapsed, horizon, ...safety }, timer);
      const mebibytes = (renderer.byteLength / 2 ** 20).toFixed(1);
      shell.say(
        `At ${Math.round(shown).toLocaleString('en-US')}: ${land.columnCount} columns, ${mebibytes} MiB on the GPU.`,
      );
      return !settings.frozen || lead >= STEP;
    },
    destroy: () => renderer.destroy(),
  };
});
