import { existsSync } from 'node:fs';
import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cameraFrame } from '../core/camera.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import {
  describeAdapter,
  isSoftwareAdapter,
  Renderer,
  type Frame,
  type FrameSample,
  type LightingMode,
  type Pixels,
  type TimeOfDay,
} from '../index.js';
import { villageScene } from '../terrain/index.js';
import { backgroundFor, isCutOut, withBackground, type BackgroundRequest } from './background.js';
import { loadScene, type LoadedScene, type Report, type SceneRequest } from './load-scene.js';
import type { Progress } from './progress.js';
import { budgetFor } from './ray-budget.js';
import { castsRays, samplingFor, type SamplingRequest } from './sampling.js';
import { stageSkyless, stageStill } from './still.js';
import { requestDevice } from './device.js';
import { createPictureTarget, encodePng, readPicture } from './picture.js';
import { createStudio, layFloor } from './studio.js';
import { camerasFor, type ViewRequest } from './viewpoints.js';

const TOO_LARGE = 'This is large for bounced light, so the flood lights it.';

export interface RenderRequest extends ViewRequest, SceneRequest, BackgroundRequest, SamplingRequest {
  readonly file?: string;
  readonly out: string;
  readonly seed: number;
  readonly time: TimeOfDay;
  readonly lighting?: LightingMode;
  readonly exposure: number;
}

/** Before the long work, not after it. */
async function checkWritable(out: string): Promise<void> {
  const exists = existsSync(out);
  if (exists && (await stat(out)).isDirectory()) throw invalidArgument('--out', out, 'a file, not a folder');
  if (!(await stat(dirname(out))).isDirectory()) throw invalidArgument('--out', out, 'in a folder');
  await access(exists ? out : dirname(out), constants.W_OK);
}

function pathsFor({ out, turntable }: RenderRequest): string[] {
  if (turntable === undefined) return [out];
  const digits = Math.max(3, String(turntable - 1).length);
  return Array.from(
    { length: turntable },
    (_, frame) => `${out.slice(0, -4)}-${String(frame).padStart(digits, '0')}${out.slice(-4)}`,
  );
}

/** Draws each sample, in a submit of its own, so that progress is true and no GPU's watchdog is woken. */
async function shoot(
  device: GPUDevice,
  renderer: Renderer,
  frame: Frame,
  sampling: Omit<FrameSample, 'index'>,
  onProgress: (share: number) => void,
): Promise<Pixels> {
  const { target } = frame;
  for (let index = 0; index < sampling.count; index++) {
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    const encoder = device.createCommandEncoder();
    renderer.encode(encoder, { ...frame, sample: { ...sampling, index } });
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
    if (await device.popErrorScope())
      throw new FulgurError(
        'out-of-memory',
        `The device has no room for a picture of ${target.width}×${target.height}.`,
      );
    const invalid = await device.popErrorScope();
    if (invalid) throw new Error(invalid.message);
    onProgress((index + 1) / sampling.count);
  }
  return readPicture(device, target);
}

export async function renderToFile(request: RenderRequest, progress: Progress): Promise<void> {
  const { file, size, seed, exposure, backdrop } = request;
  const report: Report = (line) => progress.say(line);
  const paths = pathsFor(request);
  for (const path of paths) await checkWritable(path);
  report(file === undefined ? 'Generating the built-in world' : `Reading ${file}`);
  // For land, which has no studio, a backdrop is a plain background.
  const standsOnNothing = isCutOut(request.background ?? (backdrop && 'plain'));
  const scene: LoadedScene =
    file === undefined
      ? { ...villageScene(seed), isModel: false, subject: 'place', surroundings: {} }
      : await loadScene(file, { ...request, standsOnNothing }, report);
  const background = backgroundFor(request, scene.isModel);
  const cameras = camerasFor(scene, { ...request, tilt: request.tilt ?? scene.tilt }, size[0] / size[1], scene.subject);
  for (const camera of cameras) cameraFrame(camera);
  const still =
    scene.surroundings.sky === false
      ? stageSkyless(cameras[0], scene.surroundings)
      : stageStill({ ...scene, camera: cameras[0] }, { ...request, isHazy: background === 'sky' });
  const { world } = scene;
  const bounds = background === 'studio' ? layFloor(world, scene.bounds, backdrop) : scene.bounds;
  const device = await requestDevice();
  try {
    report(`Compiling shaders for ${describeAdapter(device.adapterInfo)}`);
    const { bounce, isAffordable } = budgetFor(device, world, bounds, scene.surroundings.sky !== false);
    const { lighting = isAffordable ? 'bounced' : 'flood' } = request;
    if (!request.lighting && !isAffordable) report(`${TOO_LARGE} --lighting bounced insists.`);
    const renderer = await Renderer.create(device, {
      world,
      bounds,
      format: 'rgba8unorm',
      quality: 'high',
      lighting,
      bounce,
    });
    const draw = background === 'studio' ? await createStudio(device, renderer, scene.bounds, backdrop) : undefined;
    report(`Lighting and drawing ${scene.bounds.size.join('×')} cells at [${scene.bounds.origin.join(', ')}]`);
    await renderer.settle(still, (share) => progress.show('Bouncing light', share));
    // A sparse model has more probes than its faces suggest.
    if (!request.lighting && (renderer.bounce?.reach ?? Infinity) < Infinity) {
      report(TOO_LARGE);
      await renderer.setLighting('flood');
    }
    const frame = {
      ...still,
      target: createPictureTarget(device, size),
      exposure,
      draw,
      transparent: isCutOut(background),
      shafts: Number(background === 'sky'),
    };
    const softwareCost = scene.isModel && background !== 'sky' && !castsRays(scene) ? 'softwareModel' : 'softwareScene';
    const cost = isSoftwareAdapter(device.adapterInfo) ? softwareCost : 'hardware';
    const sampling = samplingFor(request, { ...scene, camera: cameras[0] }, cost);
    if (sampling.lens) report(`Focusing at ${Number(sampling.lens.focus.toPrecision(4))} blocks`);
    const task = `Drawing ${sampling.count} ${sampling.count === 1 ? 'sample' : 'samples'} a pixel`;
    progress.show(task, 0);
    for (const [at, camera] of cameras.entries()) {
      // A turntable keeps its first exposure, or it would pulse.
      const elapsed = at === 0 ? undefined : Number.MIN_VALUE;
      const onProgress = (share: number): void => progress.show(task, (at + share) / cameras.length);
      const picture = await shoot(device, renderer, { ...frame, camera, elapsed }, sampling, onProgress);
      await writeFile(paths[at], encodePng(withBackground(picture, background, backdrop)));
      report(`Wrote ${paths[at]}`);
    }
  } finally {
    progress.clear();
    device.destroy();
  }
}
