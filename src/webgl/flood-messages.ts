// What a page and its flood's worker say to each other. The worker may serve other messages too, and several floods.
import type { Box } from '../core/box.js';
import type { FloodUpdate } from '../flood/cpu-texels.js';
import type { BlockDefinition } from '../world/block.js';

/** A `Worker`, a worker's `self`, or a started `MessagePort`. */
export interface FloodPort extends Pick<EventTarget, 'addEventListener' | 'removeEventListener'> {
  postMessage(message: unknown, options: { transfer: ArrayBuffer[] }): void;
}

/** One frame's share of an order. */
export interface Delivery {
  readonly newBlocks: readonly BlockDefinition[];
  /** Boxes within one chunk, each with its ids, those of its whole chunk, or the one id that fills it. */
  readonly edits: readonly (readonly [Box, ids: Uint16Array<ArrayBuffer> | number])[];
  /** In the last delivery of an order, which alone is answered. */
  readonly solve?: { readonly bounds: Box; readonly sendsAll: boolean };
}

export interface Order {
  readonly fulgurFlood: number;
  /** Left out to close the flood. */
  readonly delivery?: Delivery;
}

export interface Answer {
  readonly fulgurFlood: number;
  /** At least one, each for one frame. */
  readonly steps?: readonly FloodUpdate[];
  readonly failure?: string;
}
