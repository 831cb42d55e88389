// Takes the flood's scratch memory by need, and gives it back.
//
// Nothing tells whether an encoder has been submitted. So a set of buffers is never replaced: work of another size gets
// another set beside it, and each is freed once it has long gone unused.
import { clamp } from '../core/scalar.js';
import type { Resources } from '../gpu/resources.js';
import { MIN_SLOTS } from './batches.js';
import { createScratch, type Scratch } from './scratch.js';

/** Scratch memory is freed when this many encodes in a row have not used it. That is over a second at 240 Hz. */
export const SCRATCH_IDLE_ENCODES = 256;

/** What a load leaves of the limit, so that the edits and moves after it do not keep its set in use. A small limit is not split. */
const reserveOf = (limit: number): number => (limit < 4 * MIN_SLOTS ? 0 : Math.max(MIN_SLOTS, Math.ceil(limit / 10)));

/** A new set has room for this much more than is needed. */
const HEADROOM = 1.5;
/** A set that is more than this much too large is passed over, so that it comes to be freed. */
const MOST_EXCESS = 3;

const suits = (size: number, needed: number): boolean => size <= Math.max(MOST_EXCESS * needed, HEADROOM * MIN_SLOTS);

interface Held {
  readonly scratch: Scratch;
  idleEncodes: number;
  /** The last to use it. */
  encoder?: GPUCommandEncoder;
}

export class ScratchPool {
  readonly #resources: Resources;
  readonly #largest: number;
  /** From the smallest up. */
  #held: Held[] = [];
  /** The slots that the limit still allows. */
  #room: number;

  /** It starts with the largest set that it can need, so that a device without room for that is found out at once. */
  constructor(resources: Resources, limitSlots: number, windowSlots: number) {
    this.#resources = resources;
    this.#room = limitSlots;
    this.#largest = clamp(windowSlots, MIN_SLOTS, limitSlots - reserveOf(limitSlots));
    this.#add(this.#largest);
  }

  /** The most slots that a batch may take in a plan that solves so many bricks. */
  mostSlotsFor(bricks: number): number {
    // The first load may have the first set, however large it is.
    const usable = this.#held.filter(({ scratch, encoder }) => !encoder || suits(scratch.slots, bricks));
    const most = Math.max(this.#room, ...usable.map(({ scratch }) => scratch.slots));
    return most < MIN_SLOTS ? this.#held[0].scratch.slots : Math.min(most, this.#largest);
  }

  /** Counts an encode, and frees the sets whose time is up. */
  age(encoder: GPUCommandEncoder): void {
    this.#held = this.#held.filter((held) => {
      if (held.encoder === encoder || ++held.idleEncodes < SCRATCH_IDLE_ENCODES) return true;
      this.#resources.release(held.scratch.resources);
      this.#room += held.scratch.slots;
      return false;
    });
  }

  /** A set of at least `slots`. One that is far too large serves only if there is no room for another. */
  take(encoder: GPUCommandEncoder, slots: number): Scratch {
    const wanted = clamp(Math.ceil(HEADROOM * slots), MIN_SLOTS, this.#largest);
    const hasRoom = this.#room >= Math.max(slots, MIN_SLOTS);
    const held =
      this.#held.find(({ scratch }) => scratch.slots >= slots && (suits(scratch.slots, slots) || !hasRoom)) ??
      this.#add(Math.min(wanted, this.#room));
    held.idleEncodes = 0;
    held.encoder = encoder;
    return held.scratch;
  }

  #add(slots: number): Held {
    const added = { scratch: createScratch(this.#resources, slots), idleEncodes: 0 };
    this.#room -= slots;
    this.#held = [...this.#held, added].toSorted((a, b) => a.scratch.slots - b.scratch.slots);
    return added;
  }
}
