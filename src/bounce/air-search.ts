// Goes through the air from region to region, breadth first. One search runs at a time, since the bricks keep its marks.
import type { Box } from '../core/box.js';
import { mix } from '../core/scalar.js';
import { openingBetween, opensOn } from './air.js';
import type { Brick } from './brick.js';
import type { HeldBricks } from './held-bricks.js';

export interface Visit {
  readonly brick: Brick;
  /** Its place among the brick's regions. */
  readonly region: number;
  /** Where the search began, and how many bricks back that is. */
  readonly source: Box;
  readonly steps: number;
  /** About the share of the light from there that narrow ways have left. */
  readonly passed: number;
  /** What the lamps surely give it. It is handed on from the visit before, and may then be set anew. */
  lampLight: number;
}

/** What even the narrowest way passes on from one brick to the next: it may be straight. */
const LEAST_PASSED = 0.65;

export function startAt(brick: Brick, region: number, source: Box): Visit {
  return { brick, region, source, steps: 0, passed: 1, lampLight: 0 };
}

let searches = 0;

export class AirSearch {
  /** Whether any air that it has gone on from leaves the bricks that are held. */
  hasMetEdge = false;
  readonly #held: HeldBricks;
  readonly #number = ++searches;
  readonly #visits: Visit[] = [];
  #next = 0;

  constructor(held: HeldBricks, starts: readonly Visit[]) {
    this.#held = held;
    for (const start of starts) if (this.#isNew(start.brick, start.region)) this.#visits.push(start);
  }

  next(): Visit | undefined {
    while (this.#next < this.#visits.length) {
      const visit = this.#visits[this.#next++];
      // A search may last some frames, in which the brick has changed.
      if (visit.region < visit.brick.air.regions.length) return visit;
    }
    return undefined;
  }

  goOnFrom({ brick, region, source, steps, passed, lampLight }: Visit): void {
    const own = brick.air.regions[region];
    for (let side = 0; side < 6; side++) {
      if (!opensOn(own, side)) continue;
      const next = this.#held.beside(brick, side);
      this.hasMetEdge ||= !next;
      if (!next) continue;
      const { regions } = next.air;
      for (let other = 0; other < regions.length; other++) {
        const opening = openingBetween(own, side, regions[other]);
        if (opening === 0 || !this.#isNew(next, other)) continue;
        const left = passed * mix(LEAST_PASSED, 1, opening);
        this.#visits.push({ brick: next, region: other, source, steps: steps + 1, passed: left, lampLight });
      }
    }
  }

  /** Its own brick, and those beside it whose faces look into its air. */
  bricksLitBy({ brick, region }: Visit): Brick[] {
    const lit = [brick];
    const { walls } = brick.air.regions[region];
    for (let side = 0; side < 6; side++) {
      const next = walls & (1 << side) ? this.#held.beside(brick, side) : undefined;
      if (next) lit.push(next);
    }
    return lit;
  }

  #isNew(brick: Brick, region: number): boolean {
    if (brick.search !== this.#number) {
      brick.search = this.#number;
      brick.visited = 0;
    }
    const isNew = (brick.visited & (1 << region)) === 0;
    brick.visited |= 1 << region;
    return isNew;
  }
}
