// The page's side of the flight: the blocks that the flood reads, and the meshes that the renderer draws.
import { VoxelWorld, type Box, type MeshChanges, type MeshSource, type Vec3 } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';
import { applyBlocks, type Delivery } from './streamer.js';

export class Landscape {
  readonly world = new VoxelWorld({ palette: terrainPalette() });
  bounds: Box;
  columnCount = 0;
  readonly #worker = new Worker(new URL('worker.ts', import.meta.url), { type: 'module' });
  readonly #meshes: MeshChanges = new Map();
  #undrawn: MeshChanges = new Map();
  #moving: Promise<void> | undefined;

  constructor(size: Vec3) {
    this.bounds = { origin: [0, 0, 0], size };
  }

  /** Asks the worker for other bounds, unless it is still busy. `bounds` changes once they have arrived. */
  moveTo(origin: Vec3): Promise<void> {
    return (this.#moving ??= new Promise<Delivery>((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<Delivery>) => resolve(data);
      this.#worker.onerror = ({ message }) => reject(new Error(`The terrain worker failed. ${message ?? ''}`));
      this.#worker.postMessage({ origin, size: this.bounds.size });
    }).then((delivery) => this.#receive(delivery)));
  }

  /** For a new renderer, which has none of the meshes yet. */
  meshSource(): MeshSource {
    this.#undrawn = new Map(this.#meshes);
    return {
      update: () => {
        const changes = this.#undrawn;
        this.#undrawn = new Map();
        return changes;
      },
    };
  }

  #receive(delivery: Delivery): void {
    applyBlocks(this.world, delivery);
    for (const [key, mesh] of delivery.meshes) {
      this.#undrawn.set(key, mesh);
      if (mesh) this.#meshes.set(key, mesh);
      else this.#meshes.delete(key);
    }
    this.bounds = { origin: delivery.origin, size: this.bounds.size };
    this.columnCount += delivery.loaded.length - delivery.unloaded.length;
    this.#moving = undefined;
  }
}
