// The page's side of the twin in a worker. It sends the blocks that light depends on, and gets back the texels that
// changed. Both go a frame's worth at a time, and there is one order at a time, so that no backlog builds up.
import { boxVolume, growBox, holdsCell, NOWHERE, type Box } from '../core/box.js';
import { FulgurError } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { checkCellIn, texelIndex, writePiece, type FloodUpdate } from '../flood/cpu-texels.js';
import { HALO, TEXEL_OPEN_SKY } from '../flood/layout.js';
import type { VoxelWorld } from '../world/voxel-world.js';
import { BlockSender } from './block-sender.js';
import type { Answer, Delivery, FloodPort, Order } from './flood-messages.js';

let floodCount = 0;

export class RemoteFlood {
  readonly #id = floodCount++;
  readonly #port: FloodPort;
  readonly #sender: BlockSender;
  /** The levels of the steps that have been taken, for `lightAt`. */
  readonly #levels: Uint16Array;
  readonly #size: Vec3;
  #window = NOWHERE;
  #bounds: Box;
  /** The order that is being sent, solved or taken. */
  #order: Delivery['solve'];
  #isSending = false;
  #steps: FloodUpdate[] = [];
  /** Whether the next order must ask for every texel, and whether the texture lacks any. */
  #needsAll = false;
  #isTextureWhole = true;
  #failure: string | undefined;

  constructor(world: VoxelWorld, bounds: Box, port: FloodPort) {
    const window = growBox(bounds, HALO);
    this.#port = port;
    this.#sender = new BlockSender(world);
    this.#levels = new Uint16Array(boxVolume(window));
    this.#size = window.size;
    this.#bounds = bounds;
    port.addEventListener('message', this.#receive);
    port.addEventListener('error', this.#fail);
  }

  /** Whether an order is under way. */
  get isPending(): boolean {
    return this.#order !== undefined && !this.hasFailed;
  }

  get hasFailed(): boolean {
    return this.#failure !== undefined;
  }

  moveTo(origin: Vec3): void {
    this.#bounds = { origin, size: this.#bounds.size };
  }

  /** For a new texture. Its window stays empty until all the light has come again. */
  invalidate(): void {
    [this.#needsAll, this.#isTextureWhole] = [true, false];
  }

  lightAt(cell: Vec3): number {
    if (!holdsCell(this.#window, checkCellIn(this.#bounds, cell))) return TEXEL_OPEN_SKY;
    return this.#levels[texelIndex(this.#size, cell[0], cell[1], cell[2])];
  }

  /** One frame's work: returns the next step that has come, and sends the next share of what has changed. */
  takeWritten(): FloodUpdate {
    if (this.hasFailed) throw new FulgurError('invalid-argument', `The flood's worker failed: ${this.#failure}`);
    const pieces = this.#takeStep();
    if (!this.#order && (this.#sender.startOrder(this.#bounds) || this.#needsAll)) {
      this.#order = { bounds: this.#bounds, sendsAll: this.#needsAll };
      [this.#isSending, this.#needsAll] = [true, false];
    }
    if (this.#isSending) this.#deliver();
    return { window: this.#isTextureWhole ? this.#window : NOWHERE, pieces };
  }

  destroy(): void {
    [this.#order, this.#steps] = [undefined, []];
    this.#port.removeEventListener('message', this.#receive);
    this.#port.removeEventListener('error', this.#fail);
    this.#port.postMessage({ fulgurFlood: this.#id } satisfies Order, { transfer: [] });
  }

  readonly #receive = (event: Event): void => {
    const { data } = event as MessageEvent<Answer | undefined>;
    if (data?.fulgurFlood !== this.#id) return;
    this.#steps = [...(data.steps ?? [])];
    this.#failure ??= data.failure;
  };

  readonly #fail = (event: Event): void => {
    if (this.#order && this.#steps.length === 0)
      this.#failure ??= (event as Partial<ErrorEvent>).message ?? 'its script did not load.';
  };

  #takeStep(): FloodUpdate['pieces'] {
    const step = this.#steps.shift();
    if (!step) return [];
    for (const piece of step.pieces) writePiece(this.#levels, this.#size, piece);
    this.#window = step.window;
    if (this.#steps.length === 0) {
      if (this.#order!.sendsAll && !this.#needsAll) this.#isTextureWhole = true;
      this.#order = undefined;
    }
    return step.pieces;
  }

  #deliver(): void {
    const { delivery, transfer } = this.#sender.deliver();
    this.#isSending = !this.#sender.isDone;
    const solve = this.#isSending ? undefined : this.#order;
    this.#port.postMessage({ fulgurFlood: this.#id, delivery: { ...delivery, solve } } satisfies Order, { transfer });
  }
}
