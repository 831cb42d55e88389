// Several cameras in one encoder. Uploads run ahead of an encoder's commands, so each camera needs buffers of its own,
// and the world that they share is brought up to date by the first alone.
import { checkInteger } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { IDLE_FRAMES } from '../gpu/idle.js';
import { Resources } from '../gpu/resources.js';

const MAX_CAMERAS = 16;

interface Held<Parts> {
  readonly parts: Parts;
  readonly resources: Resources;
  lastEncoder: number;
}

/** One camera's turn in an encoder. */
export interface Turn<Parts> {
  readonly parts: Parts;
  /** Whether no camera has been recorded into the encoder yet. */
  readonly isFirst: boolean;
  /** Once its frame is recorded. Until then the turn may be taken again. */
  end(): void;
}

export class Cameras<Parts> {
  /** Camera 0, which is never given up. */
  readonly main: Parts;
  readonly #resources: Resources;
  readonly #fork: (resources: Resources) => Parts;
  readonly #others = new Map<number, Held<Parts>>();
  readonly #recorded = new Set<number>();
  #encoder: GPUCommandEncoder | undefined;
  #encoderCount = 0;

  constructor(resources: Resources, main: Parts, fork: (resources: Resources) => Parts) {
    this.main = main;
    this.#resources = resources;
    this.#fork = fork;
  }

  get all(): Parts[] {
    return [this.main, ...[...this.#others.values()].map(({ parts }) => parts)];
  }

  /** One that has been drawn. */
  at(index: number): Parts {
    const parts = index === 0 ? this.main : this.#others.get(index)?.parts;
    if (parts) return parts;
    throw invalidArgument('cameraIndex', index, 'that of a camera that has been drawn');
  }

  /** Without an index it is the turn of the lowest one that the encoder does not have yet. */
  take(encoder: GPUCommandEncoder, chosen?: number): Turn<Parts> {
    if (encoder !== this.#encoder) this.#begin(encoder);
    const index = chosen === undefined ? this.#lowestFree() : checkInteger('cameraIndex', chosen, 0, MAX_CAMERAS - 1);
    if (this.#recorded.has(index))
      throw invalidArgument('cameraIndex', index, 'one that this encoder does not have yet');
    return {
      parts: index === 0 ? this.main : this.#other(index),
      isFirst: this.#recorded.size === 0,
      end: () => void this.#recorded.add(index),
    };
  }

  #begin(encoder: GPUCommandEncoder): void {
    this.#encoder = encoder;
    this.#encoderCount++;
    this.#recorded.clear();
    for (const [index, { resources, lastEncoder }] of this.#others) {
      if (this.#encoderCount - lastEncoder <= IDLE_FRAMES) continue;
      this.#resources.release(resources);
      this.#others.delete(index);
    }
  }

  #lowestFree(): number {
    for (let index = 0; index < MAX_CAMERAS; index++) if (!this.#recorded.has(index)) return index;
    throw new FulgurError('limit-exceeded', `An encoder holds ${MAX_CAMERAS} cameras. Submit it, and begin another.`);
  }

  #other(index: number): Parts {
    let held = this.#others.get(index);
    if (!held) {
      const resources = this.#resources.adopt(new Resources(this.#resources.device, `Camera ${index}`));
      held = { parts: this.#fork(resources), resources, lastEncoder: 0 };
      this.#others.set(index, held);
    }
    held.lastEncoder = this.#encoderCount;
    return held.parts;
  }
}
