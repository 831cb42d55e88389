// A lamp's casters by their direction from its bulb, so that each of many points tries only the few on its way.
import type { CastingEdge, FilterBox, LampCasters } from './cpu-casters.js';

/** A power of two. They are of about equal angles. */
const SECTORS = 32;
/** No sector is narrower than this angle. */
const LEAST_ANGLE = 4 / SECTORS;

/** From 0 to `SECTORS`, clockwise from +x. It is cheaper than an arc tangent, and rises with it. */
function turnOf(x: number, y: number): number {
  const rise = y / (Math.abs(x) + Math.abs(y) + 1e-30);
  return (SECTORS / 4) * (x < 0 ? 2 - rise : y < 0 ? 4 + rise : rise);
}

/** From one turn to another, the shorter way round. */
function turnBetween(from: number, to: number): number {
  return to - from - SECTORS * Math.round((to - from) / SECTORS);
}

interface Sector extends LampCasters {
  readonly walls: CastingEdge[];
  readonly edges: CastingEdge[];
  readonly filters: FilterBox[];
}

export class CasterFan {
  readonly #sectors: Sector[] = [];
  readonly #width: number;

  /** `width` is how far beside the way from the bulb's centre to a point an edge still shades that. */
  constructor({ walls, edges, filters, allWalls }: LampCasters, width: number) {
    this.#width = width;
    for (let sector = 0; sector < SECTORS; sector++)
      this.#sectors.push({ walls: [], edges: [], filters: [], allWalls });
    for (const wall of walls) this.#addEdge(wall, true);
    for (const edge of edges) this.#addEdge(edge, false);
    for (const filter of filters) this.#addFilter(filter);
  }

  /** For a point that is measured from the bulb. */
  towards(x: number, y: number): LampCasters {
    return this.#sectors[Math.floor(turnOf(x, y)) & (SECTORS - 1)];
  }

  #addEdge(edge: CastingEdge, isWall: boolean): void {
    const from = turnOf(edge.fromX, edge.fromY);
    const to = from + turnBetween(from, turnOf(edge.toX, edge.toY));
    const sine = this.#width / edge.nearest;
    // The tangent, which is more than the angle and cheaper.
    const margin = sine < 1 ? Math.min(sine / Math.sqrt(1 - sine * sine) / LEAST_ANGLE, SECTORS / 2) : SECTORS / 2;
    const first = Math.floor(Math.min(from, to) - margin);
    const last = Math.min(Math.floor(Math.max(from, to) + margin), first + SECTORS - 1);
    for (let turn = first; turn <= last; turn++) {
      const sector = this.#sectors[turn & (SECTORS - 1)];
      (isWall ? sector.walls : sector.edges).push(edge);
    }
  }

  #addFilter(filter: FilterBox): void {
    const { left, top, right, bottom } = filter;
    const middle = turnOf(left + right, top + bottom);
    const holdsBulb = left <= 0 && right >= 0 && top <= 0 && bottom >= 0;
    const corners = [turnOf(left, top), turnOf(right, top), turnOf(left, bottom), turnOf(right, bottom)];
    const turns = holdsBulb ? [0, SECTORS - 1] : corners.map((corner) => middle + turnBetween(middle, corner));
    const last = Math.max(...turns);
    for (let turn = Math.floor(Math.min(...turns)); turn <= last; turn++)
      this.#sectors[turn & (SECTORS - 1)].filters.push(filter);
  }
}
