// The twin of wgsl/lights2d/cascades.wgsl, which explains the method. It takes one colour channel at a time.
import { constants as sources } from '../../wgsl/lights2d/bounce_sources.wgsl';
import { constants } from '../../wgsl/lights2d/cascades.wgsl';
import { mix } from '../core/scalar.js';
import { coneAngles, raysOf } from './bounce-grid.js';
import { HEADINGS, type CpuCells } from './cpu-cells.js';
import { pointAt } from './view-frame.js';

/** Radiance, and the share that passes. */
type Ray = readonly [number, number];
const EMPTY_RAY: Ray = [0, 1];
const meanRay = (a: Ray, b: Ray): Ray => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

export class CpuCascades {
  /** Eight for each cell, of red, of green and of blue. */
  readonly octants: readonly Float64Array[];
  readonly #cells: CpuCells;
  readonly #angles: Float32Array;

  /** `lampLightAt` takes a point of the scene. */
  constructor(cells: CpuCells, lampLightAt: (x: number, y: number) => number[]) {
    const { grid, places } = cells;
    this.#cells = cells;
    this.#angles = coneAngles(grid.topLevel);
    const lampLight = places.map(([x, y]) => {
      const facesWall =
        this.#cells.isOpen(x, y) && HEADINGS.some(([stepX, stepY]) => this.#cells.cellAt(x + stepX, y + stepY)?.cover);
      const [pointX, pointY] = pointAt(grid, x + 0.5, y + 0.5);
      return facesWall ? lampLightAt(pointX, pointY) : undefined;
    });
    this.octants = [0, 1, 2].map((channel) => {
      const octants = new Float64Array(8 * places.length);
      for (let reflection = 0; reflection <= grid.reflections; reflection++) {
        const faces = this.#reflectLight(places, lampLight, octants, channel);
        for (let quadrant = 0; quadrant < 4; quadrant++) this.#gather(quadrant, faces, channel, octants);
      }
      return octants;
    });
  }

  #reflectLight(
    places: readonly number[][],
    lampLight: (number[] | undefined)[],
    octants: Float64Array,
    channel: number,
  ): Float64Array {
    const faces = new Float64Array(4 * places.length);
    places.forEach(([x, y], index) => {
      for (let quadrant = 0; quadrant < 4 && lampLight[index]; quadrant++) {
        const wall = this.#cells.cellAt(x + HEADINGS[quadrant][0], y + HEADINGS[quadrant][1]);
        if (!wall?.cover) continue;
        const away = 8 * index + 2 * (quadrant ^ 1);
        const aside = 8 * index + 2 * (~quadrant & 2) + (quadrant & 1);
        const gathered =
          sources.STEEP_SHARE * (octants[away] + octants[away + 1]) +
          sources.SHALLOW_SHARE * (octants[aside] + octants[aside + 2]);
        const received = lampLight[index][channel] + Math.max(gathered, 0);
        faces[4 * index + quadrant] = wall.fade * (wall.radiance[channel] + wall.color[channel] * received);
      }
    });
    return faces;
  }

  #traceRay(
    quadrant: number,
    [x, y]: number[],
    [ahead, aside]: number[],
    favour: number,
    faces: Float64Array,
    channel: number,
  ): Ray {
    const sideways = (quadrant >= 2 ? 0 : 2) + Number(aside < 0);
    const steps = ahead + Math.abs(aside);
    const lengthInColumn = Math.hypot(ahead, aside) / ahead;
    let here = this.#cells.cellAt(x, y)!;
    let [radiance, passed] = [0, Number(!here.isSolid)];
    for (let taken = 0, lead = ahead - Math.abs(aside) + favour; taken < steps && !here.isSolid; taken++) {
      const heading = lead > 0 ? quadrant : sideways;
      lead += lead > 0 ? -2 * Math.abs(aside) : 2 * ahead;
      const stride = lengthInColumn * (heading === quadrant && lead > 0 ? 1 : 0.5);
      const entered = this.#cells.cellAt(x + HEADINGS[heading][0], y + HEADINGS[heading][1]);
      if (!entered) break;
      const face = faces[4 * this.#cells.indexOf(x, y) + heading];
      if (entered.isSolid) return [radiance + passed * face, 0];
      const uncovered = entered.cover > 0 ? (1 - entered.cover) ** stride : 1;
      radiance += passed * (entered.shade[channel] - here.shade[channel] + (1 - uncovered) * face);
      passed *=
        uncovered * (entered.density ? 2 ** (entered.density[channel] * stride * this.#cells.grid.tilesPerCell) : 1);
      x += HEADINGS[heading][0];
      y += HEADINGS[heading][1];
      here = entered;
    }
    return [radiance, passed];
  }

  /** Traces, joins and merges one quadrant, and writes its two octants of each cell. */
  #gather(quadrant: number, faces: Float64Array, channel: number, octants: Float64Array): void {
    const { size, first, topLevel } = this.#cells.grid;
    const [length, height] = quadrant >= 2 ? [size[1], size[0]] : size;
    const phase = quadrant & 1 ? 1 - first[quadrant >> 1] - length : first[quadrant >> 1];
    const cellOf = (u: number, v: number): number[] => {
      const along = quadrant & 1 ? length - 1 - u : u;
      return quadrant >= 2 ? [v, along] : [along, v];
    };
    /** Works out `count` things for each probe of a level, and returns how to look them up. */
    const tabulate = <Value>(
      level: number,
      count: number,
      beyond: Value,
      valueOf: (u: number, v: number, at: number) => Value,
    ) => {
      const values: Value[] = [];
      for (let u = -phase & (2 ** level - 1); u < length; u += 2 ** level)
        for (let v = 0; v < height; v++) for (let at = 0; at < count; at++) values.push(valueOf(u, v, at));
      return (u: number, v: number, at: number): Value =>
        u < length && v >= 0 && v < height ? values[((u >> level) * height + v) * count + at] : beyond;
    };

    const rays: ((u: number, v: number, ray: number) => Ray)[] = [];
    for (let level = 0; level <= topLevel; level++) {
      const spacing = 2 ** level;
      const traced = (u: number, v: number, ray: number, favour: number): Ray =>
        this.#traceRay(
          quadrant,
          cellOf(u, v),
          [spacing, ray > spacing ? 0 : 2 * ray - spacing],
          favour,
          faces,
          channel,
        );
      const joined = (u: number, v: number, one: number, other: number): Ray => {
        const near = rays[level - 1](u, v, one);
        const far = rays[level - 1](u + spacing / 2, v + 2 * one - spacing / 2, other);
        return [near[0] + near[1] * far[0], near[1] * far[1]];
      };
      rays[level] = tabulate(level, raysOf(level), EMPTY_RAY, (u, v, ray) =>
        level <= constants.LAST_TRACED_LEVEL
          ? meanRay(traced(u, v, ray, 0), traced(u, v, ray, 1))
          : meanRay(joined(u, v, ray >> 1, (ray + 1) >> 1), joined(u, v, (ray + 1) >> 1, ray >> 1)),
      );
    }

    let coneAbove: (u: number, v: number, cone: number) => number = () => 0;
    const halfCone = (level: number, u: number, v: number, cone: number, outer: number, inner: number): number => {
      const up = Number(((u + phase) & (1 << level)) === 0 && level < topLevel);
      const along = (aside: number): number => {
        const [ahead, across] = [1 << (level + up), aside << up];
        const ray = rays[level + up](u, v, ahead === 1 && across === 0 ? 2 : (ahead + across) >> 1);
        return this.#angles[(2 << level) + cone] * ray[0] + ray[1] * coneAbove(u + ahead, v + across, cone);
      };
      const far = mix(
        along(outer),
        along(inner),
        level === 0 ? constants.OCTANT_INNER_SHARE : constants.CONE_INNER_SHARE,
      );
      return up ? (far + coneAbove(u, v, cone)) / 2 : far;
    };
    for (let level = topLevel; level > 0; level--) {
      coneAbove = tabulate(level, 2 ** level, 0, (u, v, cone) => {
        const low = 2 * cone - 2 ** level;
        return halfCone(level, u, v, 2 * cone, low, low + 2) + halfCone(level, u, v, 2 * cone + 1, low + 2, low);
      });
    }
    const octantAt = tabulate(0, 2, 0, (u, v, half) => halfCone(0, u, v, half, 2 * half - 1, 0));
    for (let probe = 0; probe < length * height; probe++) {
      const [u, v] = [probe % length, Math.floor(probe / length)];
      const [x, y] = cellOf(u, v);
      octants.set([octantAt(u, v, 0), octantAt(u, v, 1)], 8 * this.#cells.indexOf(x, y) + 2 * quadrant);
    }
  }
}
