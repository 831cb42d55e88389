import { FulgurError } from '../core/errors.js';
import { isSoftwareAdapter } from '../gpu/adapter.js';
import { findSwiftShader } from './chrome.js';

// Dawn crashes if this is collected while a device is in use.
let instance: Promise<GPU> | undefined;

async function createInstance(): Promise<GPU> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  const hardware = create([]);
  if (await hardware.requestAdapter()) return hardware;
  const manifest = findSwiftShader();
  if (!manifest) return hardware;
  process.env.VK_ICD_FILENAMES = manifest;
  return create([]);
}

/** Dawn polls in a tight loop while a promise is pending, which takes a core from a software adapter. */
function sleepWhileWaiting(queue: GPUQueue): void {
  const workDone = queue.onSubmittedWorkDone.bind(queue);
  const neverSet = new Int32Array(new SharedArrayBuffer(4));
  let [waiting, napping] = [0, false];
  const nap = (): void => {
    napping = waiting > 0;
    if (!napping) return;
    Atomics.wait(neverSet, 0, 0, 0.2);
    setImmediate(nap);
  };
  queue.onSubmittedWorkDone = () => {
    waiting++;
    if (!napping) setImmediate(nap);
    napping = true;
    return workDone().finally(() => waiting--);
  };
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
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
  });
  if (isSoftwareAdapter(adapter.info)) sleepWhileWaiting(device.queue);
  return device;
}
