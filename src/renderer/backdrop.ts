import shader from '../../wgsl/renderer/backdrop.wgsl';
import { BLEND_UNDER, describeDraw, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import { ENVIRONMENT_GROUP, type Environment } from './environment.js';

/** Fills what the opaque things have left with fog, or with black in a place that has neither fog nor sky. */
export class Backdrop {
  readonly #device: GPUDevice;
  readonly #target: DrawTarget;
  /** Stands between the view's group and the environment's. Not every browser lets a group be left out. */
  readonly #gap: { layout: GPUBindGroupLayout; group: GPUBindGroup };
  /** It is small, and most games never need it. */
  #pipeline: GPURenderPipeline | undefined;

  constructor(device: GPUDevice, target: DrawTarget) {
    this.#device = device;
    this.#target = target;
    const layout = device.createBindGroupLayout({ entries: [] });
    this.#gap = { layout, group: device.createBindGroup({ layout, entries: [] }) };
  }

  /** After the opaque things, and before the sky. */
  draw(pass: GPURenderPassEncoder, view: View, environment: Environment): void {
    this.#pipeline ??= this.#compile();
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, view.bindGroup);
    pass.setBindGroup(1, this.#gap.group);
    environment.bind(pass);
    pass.draw(3);
  }

  #compile(): GPURenderPipeline {
    const descriptor = describeDraw(this.#device, this.#target, {
      module: this.#device.createShaderModule(shader),
      vertex: 'coverScreen',
      fragment: 'shadeBackdrop',
      groups: [VIEW_GROUP, this.#gap.layout, ENVIRONMENT_GROUP],
      blend: BLEND_UNDER,
      depthCompare: 'always',
    });
    return this.#device.createRenderPipeline(descriptor);
  }
}
