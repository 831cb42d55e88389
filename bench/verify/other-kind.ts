import { isSoftwareAdapter } from 'fulgur';
import { deviceWith } from '../device-with.js';

/** The same real device, calling itself hardware if it is software and the reverse, so that parts take their other shape. */
export function asOtherKind(device: GPUDevice): GPUDevice {
  const adapterInfo = {
    vendor: '',
    architecture: '',
    device: '',
    description: '',
    isFallbackAdapter: !isSoftwareAdapter(device.adapterInfo),
  };
  return deviceWith(device, { adapterInfo });
}
