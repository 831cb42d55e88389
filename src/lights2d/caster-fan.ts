// A lamp's casters by their direction from its bulb, so that each of many points tries only the few on its way.
import type { CastingEdge, FilterBox, LampCasters } from './cpu-casters.js';
import { heightOver } from './cpu-shadows.js';

/** A power of two. They are of about equal angles. */
const SECTORS = 64;
/** No sector is narrower than this angle. */
const LEAST_ANGLE = 4 / SECTORS;

/** From 0 to `SECTORS`, clockwise from +x. It is cheaper than an arc tangent, and rises with it. */
function turnOf(x: number, y: number): number {
  const rise = y / (Math.abs(x) + Math.abs(y) + 1e-30);
  return (SECTORS / 4) * (x < 0 ? 2 - rise : y < 0 ? 4 + rise : rise);
}

/** The x of the unit vector at each whole turn. */
const BORDER_XS = /* @__PURE__ */ Float64Array.from({ length: SECTORS }, (_, turn) => {
  const x = Math.abs(2 - (4 * turn) / SECTORS) - 1;
  return x / Math.hypot(x, 1 - Math.abs(x));
});

/** From the bulb to an edge's line, along the first border of a sector. */
function reachAlong({ fromX, fromY, toX, toY }: CastingEdge, sector: number): number {
  const x = BORDER_XS[sector & (SECTORS - 1)];
  const y = BORDER_XS[(sector - SECTORS / 4) & (SECTORS - 1)];
  return (fromX * toY - fromY * toX) / (x * (toY - fromY) - y * (toX - fromX));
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
  /** For each sector, how far from the bulb a wall hides all of it. */
  readonly #darkFrom = new Float64Array(SECTORS).fill(Infinity);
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

  /** For a point that is measured from the bulb. Undefined if it is surely in the dark. */
  towards(x: number, y: number): LampCasters | undefined {
    const sector = Math.floor(turnOf(x, y)) & (SECTORS - 1);
    const darkFrom = this.#darkFrom[sector];
    return x * x + y * y > darkFrom * darkFrom ? undefined : this.#sectors[sector];
  }

  #addEdge(edge: CastingEdge, isWall: boolean): void {
    const from = turnOf(edge.fromX, edge.fromY);
    const to = from + turnBetween(from, turnOf(edge.toX, edge.toY));
    const low = Math.min(from, to);
    const high = Math.max(from, to);
    const margin = edge.nearest > this.#width ? Math.asin(this.#width / edge.nearest) / LEAST_ANGLE : SECTORS / 2;
    const isFarSide = isWall && heightOver(edge, 0, 0) < -this.#width;
    const first = Math.floor(low - margin);
    const last = Math.min(Math.floor(high + margin), first + SECTORS - 1);
    for (let turn = first; turn <= last; turn++) {
      const sector = turn & (SECTORS - 1);
      if (edge.nearest > this.#darkFrom[sector] + this.#width) continue;
      (isWall ? this.#sectors[sector].walls : this.#sectors[sector].edges).push(edge);
      if (!isFarSide || turn < low + margin || turn + 1 > high - margin) continue;
      const reach = Math.max(reachAlong(edge, turn), reachAlong(edge, turn + 1));
      this.#darkFrom[sector] = Math.min(this.#darkFrom[sector], reach);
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
