/** The same real device, with some of its members replaced. */
export function deviceWith(device: GPUDevice, replaced: Readonly<Record<string, unknown>>): GPUDevice {
  return new Proxy(device, {
    get(real, key: string) {
      const value = Object.hasOwn(replaced, key) ? replaced[key] : (Reflect.get(real, key) as unknown);
      return typeof value === 'function' ? (value.bind(real) as unknown) : value;
    },
  });
}
