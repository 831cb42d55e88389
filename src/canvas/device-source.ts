/** Where a light layer gets its device, and another after a loss. */
export interface DeviceSource {
  /** Whether the engine draws with the same device, and so can take textures. */
  readonly isShared: boolean;
  /** Undefined if the browser has none. */
  request(): Promise<GPUDevice | undefined>;
  /** Whether a device can still be painted with. */
  isCurrent(device: GPUDevice): boolean;
  destroy(): void;
}

/** The game's device if it gives one, and otherwise or after that one of its own. */
export class OwnDevices implements DeviceSource {
  readonly isShared = false;
  #given: GPUDevice | undefined;
  #own: GPUDevice | undefined;
  #current: GPUDevice | undefined;
  #isDestroyed = false;

  constructor(given?: GPUDevice) {
    this.#given = given;
  }

  async request(): Promise<GPUDevice | undefined> {
    const device = this.#given ?? (await this.#requestOwn());
    this.#given = undefined;
    this.#current = device;
    void device?.lost.then(() => {
      if (device === this.#current) this.#current = undefined;
    });
    return device;
  }

  isCurrent(device: GPUDevice): boolean {
    return device === this.#current;
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#own?.destroy();
  }

  async #requestOwn(): Promise<GPUDevice | undefined> {
    this.#own?.destroy();
    const adapter = await navigator.gpu?.requestAdapter();
    this.#own = await adapter?.requestDevice();
    if (this.#isDestroyed) this.#own?.destroy();
    return this.#own;
  }
}
