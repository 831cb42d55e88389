import { isSoftwareAdapter } from 'fulgur';

/** The same real device, calling itself hardware if it is software and the reverse, so that parts take their other shape. */
export function asOtherKind(device: GPUDevice): GPUDevice {
  const adapterInfo = {
    architecture: '',
    device: '',
    description: '',
    isFallbackAdapter: !isSoftwareAdapter(device.adapterInfo),
  };
  return new Proxy(device, {
    get(real, key) {
      const value = key === 'adapterInfo' ? adapterInfo : (Reflect.get(real, key) as unknown);
      return typeof value === 'function' ? (value.bind(real) as unknown) : value;
    },
  });
}
