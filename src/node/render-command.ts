import { existsSync } from 'node:fs';
import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { cameraFrame } from '../core/camera.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { describeAdapter, Renderer, type Frame, type LightingMode, type Pixels, type TimeOfDay } from '../index.js';
import { villageScene } from '../terrain/index.js';
import { loadScene, type LoadedScene, type Report, type SceneRequest } from './load-scene.js';
import { budgetFor } from './ray-budget.js';
import { stageSkyless, stageStill } from './still.js';
import { requestDevice } from './device.js';
import { createPictureTarget, encodePng, readPicture } from './picture.js';
import { createStudio, layFloor } from './studio.js';
import { camerasFor, type ViewRequest } from './viewpoints.js';

const TOO_LARGE = 'This is large for bounced light, so the flood lights it.';

export const BACKGROUNDS = ['sky', 'studio', 'transparent'] as const;
type Background = (typeof BACKGROUNDS)[number];

export interface RenderRequest extends ViewRequest, SceneRequest {
  readonly file?: string;
  readonly out: string;
  readonly seed: number;
  readonly time: TimeOfDay;
  readonly weather: string;
  readonly lighting?: LightingMode;
  readonly exposure: number;
  readonly background?: Background;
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

function backgroundFor({ background, weather, eye, tilt = 0 }: RenderRequest, { isModel }: LoadedScene): Background {
  if (background === 'studio' && !isModel)
    throw invalidArgument('--background', background, 'sky or transparent, unless a whole model is shown');
  return background ?? (isModel && weather === 'clear' && !eye && tilt >= 0 ? 'studio' : 'sky');
}

/** A PNG's colours are not premultiplied. */
function withStraightAlpha({ width, height, data }: Pixels): Pixels {
  return {
    width,
    height,
    data: Uint8ClampedArray.from(data, (value, at) => (at % 4 === 3 ? value : (255 * value) / data[at | 3])),
  };
}

async function settle(renderer: Renderer, frame: Omit<Frame, 'target'>, report: Report): Promise<void> {
  let tenths = 0;
  await renderer.settle(frame, (share) => {
    if (Math.floor(10 * share) > tenths) report(`Bouncing light: ${10 * (tenths = Math.floor(10 * share))}%`);
  });
}

async function shoot(device: GPUDevice, renderer: Renderer, frame: Frame): Promise<Pixels> {
  device.pushErrorScope('validation');
  device.pushErrorScope('out-of-memory');
  const encoder = device.createCommandEncoder();
  renderer.encode(encoder, frame);
  device.queue.submit([encoder.finish()]);
  const picture = await readPicture(device, frame.target);
  if (await device.popErrorScope())
    throw new FulgurError(
      'out-of-memory',
      `The device has no room for a picture of ${picture.width}×${picture.height}.`,
    );
  const invalid = await device.popErrorScope();
  if (invalid) throw new Error(invalid.message);
  return frame.transparent ? withStraightAlpha(picture) : picture;
}

export async function renderToFile(request: RenderRequest, report: Report): Promise<void> {
  const { file, size, seed, exposure } = request;
  const paths = pathsFor(request);
  for (const path of paths) await checkWritable(path);
  report(file === undefined ? 'Generating the built-in world' : `Reading ${file}`);
  const scene: LoadedScene =
    file === undefined
      ? { ...villageScene(seed), isModel: false, subject: 'place', surroundings: {} }
      : await loadScene(file, { ...request, isTransparent: request.background === 'transparent' }, report);
  const background = backgroundFor(request, scene);
  const cameras = camerasFor(scene, { ...request, tilt: request.tilt ?? scene.tilt }, size[0] / size[1], scene.subject);
  for (const camera of cameras) cameraFrame(camera);
  const still =
    scene.surroundings.sky === false
      ? stageSkyless(cameras[0], scene.surroundings)
      : stageStill({ ...scene, camera: cameras[0] }, { ...request, isHazy: background === 'sky' });
  const { world } = scene;
  const bounds = background === 'studio' ? layFloor(world, scene.bounds) : scene.bounds;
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
    const draw = background === 'studio' ? await createStudio(device, renderer, scene.bounds) : undefined;
    report(`Lighting and drawing ${scene.bounds.size.join('×')} cells at [${scene.bounds.origin.join(', ')}]`);
    await settle(renderer, still, report).catch((error: unknown) => {
      // A sparse model has more probes than its faces suggest.
      if (request.lighting || !(error instanceof FulgurError) || error.code !== 'limit-exceeded') throw error;
      report(TOO_LARGE);
      return renderer.setLighting('flood');
    });
    const frame = {
      ...still,
      target: createPictureTarget(device, size),
      exposure,
      draw,
      transparent: background === 'transparent',
      shafts: Number(background === 'sky'),
    };
    for (const [at, camera] of cameras.entries()) {
      // A turntable keeps its first exposure, or it would pulse.
      const picture = await shoot(device, renderer, {
        ...frame,
        camera,
        elapsed: at === 0 ? undefined : Number.MIN_VALUE,
      });
      await writeFile(paths[at], encodePng(picture));
      report(`Wrote ${paths[at]}`);
    }
  } finally {
    device.destroy();
  }
}
