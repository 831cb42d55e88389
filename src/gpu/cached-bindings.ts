import { bindGroup, type Bindable } from './pipelines.js';

/** A bind group over resources that are now and then replaced. It is made again only when one of them was. */
export class CachedBindings {
  readonly #device: GPUDevice;
  readonly #layout: GPUBindGroupLayout;
  readonly #viewDescriptor: GPUTextureViewDescriptor;
  #items: readonly (Bindable | GPUTexture)[] = [];
  #group: GPUBindGroup | undefined;

  /** Textures are bound through a view with `viewDescriptor`. */
  constructor(device: GPUDevice, layout: GPUBindGroupLayout, viewDescriptor: GPUTextureViewDescriptor = {}) {
    this.#device = device;
    this.#layout = layout;
    this.#viewDescriptor = viewDescriptor;
  }

  of(...items: readonly (Bindable | GPUTexture)[]): GPUBindGroup {
    if (!this.#group || items.some((item, index) => item !== this.#items[index])) {
      const bindables = items.map((item) => ('createView' in item ? item.createView(this.#viewDescriptor) : item));
      this.#group = bindGroup(this.#device, this.#layout, bindables);
      this.#items = items;
    }
    return this.#group;
  }
}
