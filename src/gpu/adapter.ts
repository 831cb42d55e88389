import { invalidArgument } from '../core/errors.js';

/** Whether the adapter runs on the CPU. */
export function isSoftwareAdapter(info: GPUAdapterInfo): boolean {
  if (typeof info?.vendor !== 'string') throw invalidArgument('info', info, 'a GPUAdapterInfo');
  return (
    info.isFallbackAdapter ||
    /swiftshader|llvmpipe|basic render/i.test(`${info.architecture} ${info.device} ${info.description}`)
  );
}

/** The adapter's name, saying whether it is software. */
export function describeAdapter(info: GPUAdapterInfo): string {
  const isSoftware = isSoftwareAdapter(info);
  const parts = [info.vendor, info.architecture, isSoftware ? '' : info.device];
  // Some implementations give only numbers there, and the name as the description.
  const name = (/^\d*$/.test(info.vendor) ? info.description : parts.filter(Boolean).join(' ')) || 'unnamed adapter';
  return isSoftware ? `${name} (software, on the CPU)` : name;
}

/** A device with default limits, on which a `PassTimer` works if the adapter allows. */
export async function requestTimedDevice(adapter: GPUAdapter): Promise<GPUDevice> {
  if (typeof adapter?.requestDevice !== 'function') throw invalidArgument('adapter', adapter, 'a GPUAdapter');
  return adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
  });
}
