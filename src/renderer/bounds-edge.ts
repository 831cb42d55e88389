import viewWgsl from '../../wgsl/gpu/view.wgsl?raw';
import airWgsl from '../../wgsl/renderer/air.wgsl?raw';
import edgeWgsl from '../../wgsl/renderer/bounds-edge.wgsl?raw';
import { splitBox, type Box } from '../core/box.js';
import { shaderModule } from '../gpu/pipelines.js';
import { quadIndexBuffer } from '../gpu/quad-indices.js';
import type { Resources } from '../gpu/resources.js';
import { BLEND_OVER, drawPipeline, type DrawTarget } from '../gpu/target.js';
import { viewLayout, type View } from '../gpu/view.js';
import { CHUNK_SIZE } from '../world/chunk.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';
import { environmentLayout, environmentWgsl } from './environment.js';

/** Keeps the sky from showing through the sides of the bounds where they lie underground. */
export class BoundsEdge {
  readonly #world: VoxelWorld;
  readonly #pipeline: GPURenderPipeline;
  readonly #indices: GPUBuffer;
  /** Over the layer of cells just below the bounds. */
  #floor: WorldWatcher | undefined;
  #hasFloor = false;

  static async create(resources: Resources, world: VoxelWorld, target: DrawTarget): Promise<BoundsEdge> {
    const { device } = resources;
    const pipeline = await drawPipeline(device, target, {
      module: shaderModule(device, 'edge of the bounds', [viewWgsl, environmentWgsl, airWgsl, edgeWgsl]),
      vertex: 'placeEdge',
      fragment: 'shadeEdge',
      layouts: [viewLayout(device), device.createBindGroupLayout({ entries: [] }), environmentLayout(device)],
      blend: BLEND_OVER,
      primitive: { cullMode: 'back' },
    });
    return new BoundsEdge(world, pipeline, quadIndexBuffer(resources, 6));
  }

  private constructor(world: VoxelWorld, pipeline: GPURenderPipeline, indices: GPUBuffer) {
    this.#world = world;
    this.#pipeline = pipeline;
    this.#indices = indices;
  }

  /** Whether the world has any block just below the bounds. */
  hasFloorUnder({ origin, size }: Box): boolean {
    const layer = { origin: origin.with(1, origin[1] - 1), size: size.with(1, 1) };
    const hasMoved = this.#floor?.region.origin.join() !== layer.origin.join();
    this.#floor ??= this.#world.watch(layer);
    if (this.#floor.take().length === 0 && !hasMoved) return this.#hasFloor;
    this.#floor.region = layer;
    return (this.#hasFloor = splitBox(layer, CHUNK_SIZE).some((part) => this.#world.idsIn(part).some(Boolean)));
  }

  /** After the opaque blocks, and before the sky. */
  draw(pass: GPURenderPassEncoder, view: View, environment: GPUBindGroup): void {
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, view.bindGroup);
    pass.setBindGroup(2, environment);
    pass.setIndexBuffer(this.#indices, 'uint16');
    pass.drawIndexed(36);
  }
}
