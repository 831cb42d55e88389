import { existsSync } from 'node:fs';
import { access, constants, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { boxContains, describeBox } from '../core/box.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { detectFormat, MAX_FILE_BYTES, readWorld } from '../formats/index.js';
import {
  contentWindow,
  describeAdapter,
  frameWorld,
  REGION_WINDOW,
  Renderer,
  type LightingMode,
  type TimeOfDay,
} from '../index.js';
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
  readonly centre?: readonly number[];
  readonly side?: number;
  readonly lighting: LightingMode;
}

async function loadScene(
  file: string,
  { size, centre, side }: RenderRequest,
  report: (step: string) => void,
): Promise<Scene> {
  const status = await stat(file);
  if (status.isDirectory()) throw invalidArgument('FILE', file, 'a file, not a folder');
  if (status.size > MAX_FILE_BYTES)
    throw new FulgurError('limit-exceeded', `${file} is larger than ${MAX_FILE_BYTES} bytes.`);
  const bytes = await readFile(file);
  const world = await readWorld(bytes, { onWarning: report });
  const content = world.contentBounds();
  if (!content) throw new FulgurError('invalid-argument', `${file} has no visible blocks.`);
  const usual = detectFormat(bytes) === 'mca' ? REGION_WINDOW : undefined;
  const bounds = contentWindow(world, { maxSize: side ? [side, usual?.[1] ?? 256, side] : usual, centre });
  if (!boxContains(bounds, content))
    report(`Showing a part of the file, which spans ${describeBox(content)}. --at and --window choose another.`);
  return { world, bounds, camera: frameWorld(world, bounds, size[0] / size[1]) };
}

/** Before the long work, not after it. */
async function checkWritable(out: string): Promise<void> {
  const exists = existsSync(out);
  if (exists && (await stat(out)).isDirectory()) throw invalidArgument('--out', out, 'a file, not a folder');
  if (!(await stat(dirname(out))).isDirectory()) throw invalidArgument('--out', out, 'in a folder');
  await access(exists ? out : dirname(out), constants.W_OK);
}

export async function renderToFile(request: RenderRequest, report: (step: string) => void): Promise<void> {
  const { file, out, size, seed } = request;
  await checkWritable(out);
  report(file === undefined ? 'Generating the built-in world' : `Reading ${file}`);
  const scene = file === undefined ? villageScene(seed) : await loadScene(file, request, report);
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
