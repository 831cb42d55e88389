// The worker's side: a copy of the columns in a page's window, and the twin that lights it.
import { boxVolume, NOWHERE, type Box } from '../core/box.js';
import type { FloodUpdate } from '../flood/cpu-texels.js';
import { CpuFloodLight } from '../flood/cpu.js';
import { copyFromChunk } from '../world/chunk.js';
import { VoxelWorld } from '../world/voxel-world.js';
import type { Answer, Delivery, FloodPort, Order } from './flood-messages.js';
import { takeSteps } from './upload-steps.js';

function cutFromChunk(chunk: Uint16Array<ArrayBuffer>, box: Box): Uint16Array {
  const ids = new Uint16Array(boxVolume(box));
  copyFromChunk(chunk, box, box, ids);
  return ids;
}

class ServedFlood {
  #world: VoxelWorld | undefined;
  #light: CpuFloodLight | undefined;
  /** The page's window, once it has taken all the steps that it has been sent. */
  #shown = NOWHERE;

  take({ newBlocks, edits, solve }: Delivery): FloodUpdate[] | undefined {
    if (this.#world) for (const block of newBlocks) this.#world.addBlockType(block);
    const world = (this.#world ??= new VoxelWorld({ palette: newBlocks }));
    for (const [box, ids] of edits) {
      if (typeof ids === 'number') world.fill(box, ids);
      else world.setBlocks(box, ids.length === boxVolume(box) ? ids : cutFromChunk(ids, box));
    }
    if (!solve) return undefined;
    this.#light ??= new CpuFloodLight({ world, bounds: solve.bounds });
    this.#light.moveTo(solve.bounds.origin);
    const steps = takeSteps(this.#light, this.#shown, solve.sendsAll);
    this.#shown = steps.at(-1)!.window;
    return steps;
  }
}

/** Call it once in a worker, with `self`, and give that worker to `GlFloodLight`. */
export function serveFlood(port: FloodPort): void {
  const floods = new Map<number, ServedFlood>();
  port.addEventListener('message', (event) => {
    const { data } = event as MessageEvent<Order | undefined>;
    if (data?.fulgurFlood === undefined) return;
    const { fulgurFlood, delivery } = data;
    if (!delivery) return void floods.delete(fulgurFlood);
    const flood = floods.get(fulgurFlood) ?? new ServedFlood();
    floods.set(fulgurFlood, flood);
    try {
      const steps = flood.take(delivery);
      if (!steps) return;
      // A step's pieces share one buffer.
      const transfer = steps.flatMap(({ pieces }) => pieces[0]?.texels.buffer ?? []);
      port.postMessage({ fulgurFlood, steps } satisfies Answer, { transfer });
    } catch (error) {
      port.postMessage({ fulgurFlood, failure: String(error) } satisfies Answer, { transfer: [] });
    }
  });
}
