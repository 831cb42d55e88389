import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { MAX_FILE_BYTES, readWorld } from '../formats/index.js';
import { contentWindow, describeAdapter, frameWorld, Renderer, type LightingMode, type TimeOfDay } from '../index.js';
import { villageScene, type Scene } from '../terrain/index.js';
import { stageStill } from './still.js';
import { requestDevice } from './device.js';
import { createPictureTarget, encodePng, readPicture } from './picture.js';

export interface RenderRequest {
  readonly file?: string;
  readonly out: string;
  readonly size: readonly number[];
  readonly seed: number;
  readonly time: TimeOfDay;
  readonly weather: string;
  readonly lighting: LightingMode;
}

async function loadScene(file: string, aspect: number): Promise<Scene> {
  const status = await stat(file);
  if (status.isDirectory()) throw invalidArgument('FILE', file, 'a file, not a folder');
  if (status.size > MAX_FILE_BYTES)
    throw new FulgurError('limit-exceeded', `${file} is larger than ${MAX_FILE_BYTES} bytes.`);
  const world = await readWorld(await readFile(file));
  if (!world.contentBounds()) throw new FulgurError('invalid-argument', `${file} has no visible blocks.`);
  const bounds = contentWindow(world);
  return { world, bounds, camera: frameWorld(world, bounds, aspect) };
}

export async function renderToFile(request: RenderRequest, report: (step: string) => void): Promise<void> {
  const { file, out, size, seed } = request;
  await access(dirname(out), constants.W_OK);
  report(file === undefined ? 'Generating the built-in world' : `Reading ${file}`);
  const scene = file === undefined ? villageScene(seed) : await loadScene(file, size[0] / size[1]);
  const { world, bounds } = scene;
  const device = await requestDevice();
  try {
    report(`Compiling shaders for ${describeAdapter(device.adapterInfo)}`);
    const renderer = await Renderer.create(device, {
      world,
      bounds,
      format: 'rgba8unorm',
      quality: 'high',
      lighting: request.lighting,
    });
    report(`Lighting and drawing ${bounds.size.join('×')} cells at [${bounds.origin.join(', ')}]`);
    device.pushErrorScope('validation');
    device.pushErrorScope('out-of-memory');
    const target = createPictureTarget(device, size);
    const encoder = device.createCommandEncoder();
    renderer.encode(encoder, { ...stageStill(scene, request), target });
    device.queue.submit([encoder.finish()]);
    const picture = await readPicture(device, target);
    if (await device.popErrorScope())
      throw new FulgurError('out-of-memory', `The device has no room for a picture of ${size.join('×')}.`);
    const invalid = await device.popErrorScope();
    if (invalid) throw new Error(invalid.message);
    await writeFile(out, encodePng(picture));
    report(`Wrote ${out}`);
  } finally {
    device.destroy();
  }
}
