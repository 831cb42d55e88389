// The twin in a worker. The page sends it the chunks that light depends on, and gets back the texels that changed.
import { forEachCell, growBox, NOWHERE, tilesOf, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { CpuFloodLight, type FloodUpdate } from '../flood/cpu.js';
import { HALO } from '../flood/layout.js';
import type { BlockDefinition } from '../world/block.js';
import { CHUNK_SIDE, CHUNK_SIZE, chunkKey, chunkOriginOf, type Chunk } from '../world/chunk.js';
import { columnsOf } from '../world/column-heights.js';
import { VoxelWorld } from '../world/voxel-world.js';
import type { WorldWatcher } from '../world/watcher.js';

/** A `Worker`, a worker's `self`, or a started `MessagePort`. */
export interface FloodPort extends Pick<EventTarget, 'addEventListener' | 'removeEventListener'> {
  postMessage(message: unknown, options: { transfer: ArrayBuffer[] }): void;
}

/** The worker may serve other messages too, and several floods. */
interface Order {
  readonly fulgurFlood: number;
  /** Left out to close the flood. */
  readonly work?: {
    readonly bounds: Box;
    readonly newBlocks: readonly BlockDefinition[];
    readonly edits: readonly (readonly [Box, ids: Uint16Array])[];
    readonly chunks: readonly (readonly [origin: Vec3, ids: Chunk])[];
    readonly sendsAll: boolean;
  };
}

interface Answer {
  readonly fulgurFlood: number;
  readonly update?: FloodUpdate;
  readonly failure?: string;
}

/** Call it once in a worker, with `self`, and give that worker to `GlFloodLight`. */
export function serveFlood(port: FloodPort): void {
  const floods = new Map<number, { world: VoxelWorld; light: CpuFloodLight }>();
  const carryOut = (
    id: number,
    { bounds, newBlocks, edits, chunks, sendsAll }: NonNullable<Order['work']>,
  ): FloodUpdate => {
    const known = floods.get(id);
    const world = known?.world ?? new VoxelWorld({ palette: newBlocks });
    const light = known?.light ?? new CpuFloodLight({ world, bounds });
    floods.set(id, { world, light });
    if (known) for (const block of newBlocks) world.addBlockType(block);
    for (const [box, ids] of edits) world.setBlocks(box, ids);
    for (const [origin, ids] of chunks) {
      if (typeof ids === 'number') world.fill({ origin, size: CHUNK_SIZE }, ids);
      else world.setBlocks({ origin, size: CHUNK_SIZE }, ids);
    }
    light.moveTo(bounds.origin);
    if (sendsAll) light.invalidate();
    return light.takeWritten();
  };
  port.addEventListener('message', (event) => {
    const { data } = event as MessageEvent<Order | undefined>;
    if (data?.fulgurFlood === undefined) return;
    const { fulgurFlood, work } = data;
    if (!work) return void floods.delete(fulgurFlood);
    try {
      const update = carryOut(fulgurFlood, work);
      port.postMessage({ fulgurFlood, update } satisfies Answer, {
        transfer: update.pieces.map(({ texels }) => texels.buffer),
      });
    } catch (error) {
      port.postMessage({ fulgurFlood, failure: String(error) } satisfies Answer, { transfer: [] });
    }
  });
}

let floodCount = 0;

export class RemoteFlood {
  readonly #id = floodCount++;
  readonly #world: VoxelWorld;
  readonly #port: FloodPort;
  readonly #watcher: WorldWatcher;
  /** By column of chunks: the floors of those that the worker has. */
  #sent = new Map<string, { origin: Vec3; floors: Set<number> }>();
  #sentBlocks = 0;
  #sentOrigin = '';
  #sendsAll = false;
  #isWaiting = false;
  #answer: FloodUpdate | undefined;
  #failure: string | undefined;

  constructor(world: VoxelWorld, port: FloodPort) {
    this.#world = world;
    this.#port = port;
    this.#watcher = world.watch(NOWHERE);
    port.addEventListener('message', this.#receive);
    port.addEventListener('error', this.#fail);
  }

  /** Whether the worker owes an answer. */
  get isWaiting(): boolean {
    return this.#isWaiting;
  }

  invalidate(): void {
    this.#sendsAll = true;
  }

  /** Returns the answer that has come, and sends what has changed. One order at a time, so no backlog builds up. */
  exchange(bounds: Box): FloodUpdate | undefined {
    if (this.#failure !== undefined)
      throw new FulgurError('invalid-argument', `The flood's worker failed: ${this.#failure}`);
    const answer = this.#answer;
    this.#answer = undefined;
    if (!this.#isWaiting) this.#order(bounds);
    return answer;
  }

  destroy(): void {
    this.#port.removeEventListener('message', this.#receive);
    this.#port.removeEventListener('error', this.#fail);
    this.#port.postMessage({ fulgurFlood: this.#id } satisfies Order, { transfer: [] });
  }

  readonly #receive = (event: Event): void => {
    const { data } = event as MessageEvent<Answer | undefined>;
    if (data?.fulgurFlood !== this.#id) return;
    [this.#answer, this.#failure, this.#isWaiting] = [data.update, data.failure, false];
  };

  readonly #fail = (event: Event): void => {
    if (this.#isWaiting) this.#failure = (event as Partial<ErrorEvent>).message ?? 'its script did not load.';
  };

  #order(bounds: Box): void {
    const [world, chunks] = [this.#world, new Map<string, readonly [Vec3, Chunk]>()];
    const send = (origin: Vec3, ids = world.chunkAt(origin[0], origin[1], origin[2])): unknown =>
      chunks.set(chunkKey(origin), [origin, ids]);
    const edits = this.#watcher.take().map((box) => [box, world.idsIn(box)] as const);
    for (const [edit] of edits) {
      const origin = chunkOriginOf(edit.origin);
      this.#sent.get(chunkKey(origin.with(1, 0)))!.floors.add(origin[1]);
    }
    const hasMoved = bounds.origin.join() !== this.#sentOrigin;
    if (hasMoved) this.#followColumns(bounds, send);
    if (edits.length === 0 && !hasMoved && !this.#sendsAll) return;
    const newBlocks = world.palette
      .slice(this.#sentBlocks)
      .map(({ name, opacity, emission, filter, closedFaces }) => ({ name, opacity, emission, filter, closedFaces }));
    const work = { bounds, newBlocks, edits, chunks: [...chunks.values()], sendsAll: this.#sendsAll };
    this.#port.postMessage({ fulgurFlood: this.#id, work } satisfies Order, { transfer: [] });
    [this.#sentBlocks, this.#sentOrigin, this.#sendsAll, this.#isWaiting] = [
      world.palette.length,
      bounds.origin.join(),
      false,
      true,
    ];
  }

  /** Whole columns, since a block at any height shades what is below it. */
  #followColumns(bounds: Box, send: (origin: Vec3, ids?: Chunk) => unknown): void {
    const [before, tiles] = [this.#sent, tilesOf(growBox(bounds, HALO), CHUNK_SIZE)];
    this.#sent = new Map();
    forEachCell({ origin: tiles.origin.with(1, 0), size: tiles.size.with(1, 1) }, (x, _, z) => {
      const origin = [x * CHUNK_SIDE, 0, z * CHUNK_SIDE];
      const known = before.get(chunkKey(origin));
      const column = known ?? { origin, floors: new Set(this.#world.chunkFloorsAt(origin[0], origin[2])) };
      if (!known) for (const floor of column.floors) send(origin.with(1, floor));
      this.#sent.set(chunkKey(origin), column);
      before.delete(chunkKey(origin));
    });
    for (const { origin, floors } of before.values()) for (const floor of floors) send(origin.with(1, floor), 0);
    this.#watcher.region = columnsOf({
      origin: tiles.origin.map((tile) => tile * CHUNK_SIDE),
      size: tiles.size.map((count) => count * CHUNK_SIDE),
    });
  }
}
