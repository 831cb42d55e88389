import { FulgurError, invalidArgument } from '../core/errors.js';

/** Depth counts as one channel of 32 bits. */
function texelBytes(format: GPUTextureFormat): number {
  const [, channels, bits] = /^([rgba]+)(\d+)/.exec(format) ?? ['', 'r', '32'];
  return (channels.length * Number(bits)) / 8;
}

interface Destroyable {
  /** A part says how much it holds. */
  readonly byteLength?: number;
  destroy(): void;
}

/** Everything that one part has allocated, so that it can be counted and freed together. */
export class Resources {
  readonly device: GPUDevice;
  isDestroyed = false;
  readonly #owner: string;
  readonly #bytes = new Map<Destroyable, number>();

  constructor(device: GPUDevice, owner: string) {
    this.device = device;
    this.#owner = owner;
  }

  /** GPU memory held in buffers and textures, those of adopted parts included. */
  get byteLength(): number {
    return [...this.#bytes].reduce((sum, [owned, bytes]) => sum + (owned.byteLength ?? bytes), 0);
  }

  buffer(name: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const { maxBufferSize, maxStorageBufferBindingSize } = this.device.limits;
    const limit = usage & GPUBufferUsage.STORAGE ? Math.min(maxStorageBufferBindingSize, maxBufferSize) : maxBufferSize;
    if (size > limit) {
      throw new FulgurError(
        'limit-exceeded',
        `${this.#owner} needs ${size} bytes for its ${name}, but the device allows ${limit}.`,
      );
    }
    return this.adopt(this.device.createBuffer({ label: `${this.#owner} ${name}`, size, usage }), size);
  }

  /** A storage buffer that the CPU writes. */
  storage(name: string, size: number): GPUBuffer {
    return this.buffer(name, size, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST);
  }

  /** A uniform buffer that the CPU writes. */
  uniform(name: string, size: number): GPUBuffer {
    return this.buffer(name, size, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
  }

  /** An index buffer that the CPU writes. */
  indices(name: string, size: number): GPUBuffer {
    return this.buffer(name, size, GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST);
  }

  texture(name: string, descriptor: GPUTextureDescriptor): GPUTexture {
    const texture = this.device.createTexture({ label: `${this.#owner} ${name}`, ...descriptor });
    const texels = texture.width * texture.height * texture.depthOrArrayLayers * texture.sampleCount;
    const withMips = texture.mipLevelCount > 1 ? Math.ceil((texels * 4) / 3) : texels;
    return this.adopt(texture, withMips * texelBytes(texture.format));
  }

  /** Takes over anything that must be destroyed with the part. */
  adopt<Owned extends Destroyable>(owned: Owned, bytes = 0): Owned {
    this.#bytes.set(owned, bytes);
    // Something that was still being made when its owner was destroyed.
    if (this.isDestroyed) this.release(owned);
    return owned;
  }

  /** Frees one resource ahead of the rest. */
  release(owned: Destroyable | undefined): void {
    if (owned && this.#bytes.delete(owned)) owned.destroy();
  }

  checkAlive(): void {
    if (this.isDestroyed) throw new FulgurError('destroyed', `This ${this.#owner} has been destroyed.`);
  }

  /** Runs `allocate`, and turns the device's late report of running out of memory into an error. */
  async watchMemory<Result>(allocate: () => Result): Promise<Result> {
    let result: Result;
    let report: Promise<GPUError | null>;
    this.device.pushErrorScope('out-of-memory');
    try {
      result = allocate();
    } finally {
      report = this.device.popErrorScope();
    }
    if (!(await report)) return result;
    const mebibytes = Math.ceil(this.byteLength / 2 ** 20);
    throw new FulgurError(
      'out-of-memory',
      `The device has no room for the ${mebibytes} MiB that this ${this.#owner} needs.`,
    );
  }

  destroy(): void {
    this.isDestroyed = true;
    for (const owned of this.#bytes.keys()) this.release(owned);
  }
}

export function checkDevice(device: GPUDevice): GPUDevice {
  if (typeof device?.createBuffer === 'function') return device;
  throw invalidArgument('device', device, 'a GPUDevice');
}

/** Older browsers lack the feature on any device, but only in compatibility mode is a texture bound to one kind of view. */
function isInCompatibilityMode(device: GPUDevice): boolean {
  if (device.features.has('core-features-and-limits')) return false;
  const probe = device.createTexture({ size: [1, 1], format: 'r8unorm', usage: GPUTextureUsage.TEXTURE_BINDING });
  probe.destroy();
  return probe.textureBindingViewDimension !== undefined;
}

type Build<Part> = (resources: Resources) => Promise<Part>;

/** Builds a part, and frees whatever it had allocated if that fails. */
export async function buildPart<Part>(device: GPUDevice, owner: string, build: Build<Part>): Promise<Part> {
  if (!isInCompatibilityMode(checkDevice(device))) return buildCompatiblePart(device, owner, build);
  throw new FulgurError(
    'invalid-argument',
    `${owner} cannot run on a device in compatibility mode. Request the adapter without featureLevel: "compatibility", or the device with the feature "core-features-and-limits".`,
  );
}

/** For a part that keeps within compatibility mode, in which a vertex shader reads no buffer and a workgroup is small. */
export async function buildCompatiblePart<Part>(device: GPUDevice, owner: string, build: Build<Part>): Promise<Part> {
  const resources = new Resources(checkDevice(device), owner);
  try {
    return await build(resources);
  } catch (error) {
    resources.destroy();
    throw error;
  }
}
