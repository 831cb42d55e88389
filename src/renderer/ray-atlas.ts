import { group, RAY_SHADING } from '../../wgsl/renderer/ray_atlas.wgsl';
import type { Box } from '../core/box.js';
import { Bindings, type BindingGroup, type BindingsOf } from '../gpu/bindings.js';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { PassTimer } from '../gpu/pass-timer.js';
import type { Resources } from '../gpu/resources.js';
import type { Grid } from '../grid/grid.js';
import type { RayLightOptions } from '../rays/options.js';
import { RayLight } from '../rays/ray-light.js';
import type { Geometry } from './geometry.js';
import type { QuadStore, StoredMesh } from './quad-store.js';

export type RayAtlasOptions = Omit<RayLightOptions, 'world' | 'bounds'>;

export const RAY_ATLAS_GROUP: BindingGroup = group;

/** What the `rays` mode adds: a `RayLight` over the renderer's own grid and quads, and where each quad's patch lies. */
export class RayAtlas {
  readonly light: RayLight;
  readonly #queue: GPUQueue;
  readonly #store: QuadStore;
  readonly #shading: GPUBuffer;
  readonly #places: GrowingBuffer;
  readonly #linear: GPUSampler;
  readonly #bindings: BindingsOf<typeof group>;
  #placed = new WeakSet<StoredMesh>();

  static async create(grid: Grid, geometry: Geometry, bounds: Box, options: RayAtlasOptions = {}): Promise<RayAtlas> {
    const { resources, world } = grid;
    const { emitterRadius = 0.3, softSamples = 6 } = options;
    const settings = { ...options, emitterRadius, softSamples, world, bounds };
    // The atlas is sized for the meshes that there are.
    geometry.meshes.update(bounds);
    const light = await RayLight.create(resources.device, settings, grid, geometry.meshes.follow());
    resources.adopt(light);
    resources.checkAlive();
    return new RayAtlas(resources, light, geometry.store);
  }

  private constructor(resources: Resources, light: RayLight, store: QuadStore) {
    this.light = light;
    this.#queue = resources.device.queue;
    this.#store = store;
    this.#shading = resources.uniform('ray shading', RAY_SHADING.size);
    this.#places = new GrowingBuffer(resources, 'patch places', 'storage', 1 << 18);
    this.#linear = resources.device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#bindings = new Bindings(resources.device, group, 'draw');
  }

  /** After the geometry's `update`. */
  encode(encoder: GPUCommandEncoder, bounds: Box, markRecast: boolean, timer?: PassTimer): void {
    const { light } = this;
    light.moveTo(bounds.origin);
    light.encode(encoder, timer);
    if (this.#places.reserve(4 * this.#store.quadEnd)) this.#placed = new WeakSet();
    for (const [key, mesh] of this.#store.meshes) {
      if (this.#placed.has(mesh)) continue;
      this.#queue.writeBuffer(this.#places.buffer, 4 * mesh.firstQuad, light.meshes.get(key)!.places);
      this.#placed.add(mesh);
    }
    const shading = { texelsPerBlock: light.texelsPerBlock, markedStamp: markRecast ? light.stamp : 0 };
    this.#queue.writeBuffer(this.#shading, 0, RAY_SHADING.pack(shading));
  }

  bind(pass: GPURenderPassEncoder): void {
    this.#bindings.set(pass, {
      rayShading: this.#shading,
      atlas: this.light.texture,
      linear: this.#linear,
      places: this.#places.buffer,
    });
  }
}
