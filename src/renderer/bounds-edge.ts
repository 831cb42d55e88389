import shader, { group } from '../../wgsl/renderer/bounds_edge.wgsl';
import { type Box } from '../core/box.js';
import { Bindings, type BindingsOf } from '../gpu/bindings.js';
import { PipelineFamily } from '../gpu/pipeline-family.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import { BLEND_OVER, describeDraw, type DrawTarget } from '../gpu/target.js';
import { VIEW_GROUP, type View } from '../gpu/view.js';
import type { Grid } from '../grid/grid.js';
import { hasFloor, layerUnder } from '../world/floor.js';
import { SlidingWatcher } from '../world/sliding-watcher.js';
import { ENVIRONMENT_GROUP, type Environment } from './environment.js';

export function edgePipeline(device: GPUDevice, target: DrawTarget): PipelineFamily<[]> {
  return new PipelineFamily<[]>(device, () =>
    describeDraw(device, target, {
      module: device.createShaderModule(shader),
      vertex: 'placeEdge',
      fragment: 'shadeEdge',
      groups: [VIEW_GROUP, group, ENVIRONMENT_GROUP],
      blend: BLEND_OVER,
      primitive: { cullMode: 'back' },
    }),
  );
}

/** Keeps the sky from showing through the sides of the bounds where they lie underground. */
export class BoundsEdge {
  readonly #grid: Grid;
  readonly #indices: GPUBuffer;
  readonly #hasNoFloor: GPUBuffer;
  readonly #bindings: BindingsOf<typeof group>;
  /** Over the layer of cells just below the bounds. */
  readonly #floor: SlidingWatcher;

  constructor(grid: Grid) {
    const { resources, world } = grid;
    this.#grid = grid;
    this.#indices = quadIndexBuffer(resources, 6);
    this.#hasNoFloor = resources.uniform('floor', 4);
    this.#bindings = new Bindings(resources.device, group, 'draw');
    this.#floor = new SlidingWatcher(world);
  }

  update(bounds: Box): void {
    const { resources, world } = this.#grid;
    const { entered, edits } = this.#floor.take(layerUnder(bounds));
    if (entered.length + edits.length === 0) return;
    resources.device.queue.writeBuffer(this.#hasNoFloor, 0, Float32Array.of(Number(!hasFloor(world, bounds))));
  }

  /** After the opaque blocks, and before the sky. */
  draw(pass: GPURenderPassEncoder, pipeline: GPURenderPipeline, view: View, environment: Environment): void {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, view.bindGroup);
    this.#bindings.set(pass, { hasNoFloor: this.#hasNoFloor });
    environment.bind(pass);
    pass.setIndexBuffer(this.#indices, 'uint16');
    pass.drawIndexed(36);
  }
}
