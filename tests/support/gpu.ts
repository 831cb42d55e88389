import { requestDevice } from 'fulgur/node';
import { onTestFinished, vi } from 'vitest';
import { compileOnce } from './compile-once.js';
import { deviceErrors, watchedDevices } from './watched-devices.js';

/** A real device, which the test files of a process share with all that it has compiled. */
export const device: GPUDevice = await requestDevice();
compileOnce(device);

watchedDevices.add(device);
device.addEventListener('uncapturederror', (event) => deviceErrors.push(event.error.message));

export function submit(record: (encoder: GPUCommandEncoder) => void): void {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

/** Encodes parts into one submit. */
export function encode(...parts: { encode(encoder: GPUCommandEncoder): void }[]): void {
  submit((encoder) => parts.forEach((part) => part.encode(encoder)));
}

/** The real calls to some methods of an object while `action` runs, by method name. */
export function countCalls<Target extends object>(
  target: Target,
  methods: (keyof Target)[],
  action: () => void,
): string[] {
  const calls: string[] = [];
  const originals = methods.map((method) => target[method] as (...args: unknown[]) => unknown);
  methods.forEach((method, index) => {
    const value = function (this: Target, ...args: unknown[]): unknown {
      calls.push(String(method));
      return originals[index].apply(this, args);
    };
    Object.defineProperty(target, method, { value, configurable: true, writable: true });
  });
  try {
    action();
  } finally {
    methods.forEach((method, index) => Object.assign(target, { [method]: originals[index] }));
  }
  return calls;
}

/** The GPU objects that `action` creates. */
export function creationsDuring(action: () => void): string[] {
  const kinds = [
    'Buffer',
    'Texture',
    'BindGroup',
    'Sampler',
    'ShaderModule',
    'ComputePipeline',
    'RenderPipeline',
  ] as const;
  return countCalls(
    device,
    kinds.map((kind) => `create${kind}` as const),
    action,
  );
}

/** For one test, programs that ask for a device of their own get this one, with all that it has compiled. */
export function lendDevice(): void {
  const spies = [
    vi.spyOn(GPUAdapter.prototype, 'requestDevice').mockResolvedValue(device),
    vi.spyOn(device, 'destroy').mockReturnValue(undefined),
  ];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
}
