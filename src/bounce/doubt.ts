// Each brick adds up how much its light may have changed, and is queued once that would show beside the light that it has.
import type { Vec3 } from '../core/vector.js';
import { LAMPS, SKY, SUN, type Brick } from './brick.js';
import type { BrickQueue } from './queue.js';

/** Light that may be off by this share is solved again. */
export const TOLERANCE = 0.02;
/** About the least share of the sky's light on a face in the open. */
export const OPEN_LIGHT = 0.3;
/** Darker places count as this bright, or no change in the dark would ever end. */
export const DARK = 0.005;
/** What a place in the open surely has of the light that all lamps would give it. */
export const OPEN_LAMPS_SHARE = 0.1;
/** The sky has darkened once it has this share of the light that the lamps were weighed against. */
const DARKER = 0.8;

export interface Doubt {
  /** Shares of a brick's light from the sky and from the sun. */
  readonly sky: number;
  readonly sun: number;
  /** An amount of light, and that beside which it counts. */
  readonly lamps: number;
  readonly lampsBeside: number;
}

export class Doubts {
  readonly queue: BrickQueue;
  towardsSun: Vec3 | undefined;
  /** The sky's luminance, beside which a lamp in the open counts. */
  skyLight = 0;

  constructor(queue: BrickQueue) {
    this.queue = queue;
  }

  /** As the sky darkens, changes of the lamps that were too faint by day are queued. */
  setSkyLight(luminance: number, bricks: Iterable<Brick>): void {
    const hasDarkened = luminance < DARKER * this.skyLight;
    this.skyLight = hasDarkened ? luminance : Math.max(luminance, this.skyLight);
    if (!hasDarkened) return;
    for (const brick of bricks)
      if (brick.lampDoubt >= TOLERANCE * this.lightInOpen(brick)) this.queue.add(brick, LAMPS, 0);
  }

  /** What a brick in the open surely has, for a lamp to count beside. */
  lightInOpen({ lampLight }: Brick): number {
    return DARK + OPEN_LIGHT * this.skyLight + OPEN_LAMPS_SHARE * lampLight;
  }

  /** Returns the sources for which that has queued it. */
  add(brick: Brick, { sky, sun, lamps, lampsBeside }: Doubt, isUrgent: boolean): number {
    brick.skyDoubt += sky;
    brick.sunDoubt += sun;
    brick.lampDoubt += lamps;
    const lampShare = brick.lampDoubt / lampsBeside;
    const worst = Math.max(brick.skyDoubt, brick.sunDoubt, lampShare);
    if (worst < TOLERANCE) return 0;
    // A source that is nearly due goes along, since one ray serves them all.
    const isDue = (share: number): number => Number(share >= TOLERANCE / 2);
    const sources = SKY * isDue(brick.skyDoubt) + SUN * isDue(brick.sunDoubt) + LAMPS * isDue(lampShare);
    this.queue.add(brick, sources, isUrgent ? worst : 0);
    return sources;
  }
}
