import { existsSync } from 'node:fs';
import { FulgurError } from '../core/errors.js';
import { isSoftwareAdapter, requestTimedDevice } from '../gpu/adapter.js';
import { findSwiftShader } from './chrome.js';

/** By default Dawn rounds timestamps to 65 µs, so that a short pass reads 0. */
const DAWN_FLAGS = ['disable-dawn-features=timestamp_quantization'];

// Dawn crashes if this is collected while a device is in use.
let instance: Promise<GPU> | undefined;

/** Linux reaches every GPU through one of these. Without any, its drivers only print errors when they are tried. */
const mayHaveGpu = (): boolean =>
  process.platform !== 'linux' ||
  ['/dev/dri', '/dev/nvidiactl', '/dev/dxg', '/dev/mali0', '/dev/kgsl-3d0'].some((path) => existsSync(path));

async function loadDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import('webgpu');
  } catch (cause) {
    throw new FulgurError(
      'no-adapter',
      'The optional "webgpu" package, which is WebGPU for Node, is not installed or does not load on this system. ' +
        `Install it with "npm install webgpu". It says: ${(cause as Error).message}`,
      { cause },
    );
  }
}

async function createInstance(): Promise<GPU> {
  const { create, globals } = await loadDawn();
  Object.assign(globalThis, globals);
  const { env } = process;
  // Mesa's layer for choosing a GPU asks the desktop, and complains where there is none.
  if (!env.XDG_RUNTIME_DIR) env.NODEVICE_SELECT ??= '1';
  const manifest = findSwiftShader();
  if (!manifest || env.VK_ICD_FILENAMES || env.VK_DRIVER_FILES || mayHaveGpu()) {
    const hardware = create(DAWN_FLAGS);
    if (!manifest || (await hardware.requestAdapter())) return hardware;
  }
  env.VK_ICD_FILENAMES = manifest;
  return create(DAWN_FLAGS);
}

/** Dawn polls in a tight loop while a promise is pending, which takes a core from a software adapter. */
function sleepWhileWaiting(device: GPUDevice): void {
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  let [waiting, napping] = [0, false];
  const nap = (): void => {
    napping = waiting > 0;
    if (!napping) return;
    Atomics.wait(neverSet, 0, 0, 0.2);
    setImmediate(nap);
  };
  const napUntil = <Result>(pending: Promise<Result>): Promise<Result> => {
    waiting++;
    if (!napping) setImmediate(nap);
    napping = true;
    return pending.finally(() => waiting--);
  };
  const { queue } = device;
  const workDone = queue.onSubmittedWorkDone.bind(queue);
  const compileCompute = device.createComputePipelineAsync.bind(device);
  const compileRender = device.createRenderPipelineAsync.bind(device);
  queue.onSubmittedWorkDone = () => napUntil(workDone());
  device.createComputePipelineAsync = (descriptor) => napUntil(compileCompute(descriptor));
  device.createRenderPipelineAsync = (descriptor) => napUntil(compileRender(descriptor));
}

/**
 * A headless device with default limits: on hardware if there is any, else on Chrome's SwiftShader.
 * It has `timestamp-query` where the adapter does. Also defines WebGPU's globals, such as `GPUBufferUsage`.
 */
export async function requestDevice(): Promise<GPUDevice> {
  instance ??= createInstance();
  const adapter = await (await instance).requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) {
    throw new FulgurError(
      'no-adapter',
      'There is no GPU and no software adapter. Install Chrome (or set CHROME_PATH) and the Vulkan loader; ' +
        'on Debian: sudo apt-get install chromium libvulkan1',
    );
  }
  const device = await requestTimedDevice(adapter);
  if (isSoftwareAdapter(adapter.info)) sleepWhileWaiting(device);
  return device;
}
