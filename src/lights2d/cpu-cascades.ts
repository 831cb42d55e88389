// The twin of wgsl/lights2d/cascades.wgsl, which explains the method. It takes one colour channel at a time.
import { constants as finish } from '../../wgsl/lights2d/bounce_finish.wgsl';
import { constants as reflection } from '../../wgsl/lights2d/bounce_sources.wgsl';
import { constants } from '../../wgsl/lights2d/cascades.wgsl';
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import { constants as surface } from '../../wgsl/lights2d/surface.wgsl';
import { luminance } from '../core/color.js';
import { mix, saturate, smoothstep } from '../core/scalar.js';
import {
  CELL_WORDS,
  coneAngles,
  COVER,
  CELL_GLOW,
  gridInPicture,
  LOOK,
  raysOf,
  ROOF,
  type BounceGrid,
} from './bounce-grid.js';
import { filterDensity } from './cpu-shadows.js';
import type { Scene2D } from './scene.js';
import { cellColor, packGlow, unpackGlow } from './tile-cells.js';
import { pointAt, turn } from './view-frame.js';

const HEADINGS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];
const NEIGHBOURS = /* @__PURE__ */ Array.from({ length: 9 }, (_, tap) => [(tap % 3) - 1, Math.floor(tap / 3) - 1]);

/** Radiance, and the share that passes. */
type Ray = readonly [number, number];
const EMPTY_RAY: Ray = [0, 1];
const meanRay = (a: Ray, b: Ray): Ray => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

interface Cell {
  readonly isSolid: boolean;
  readonly color: ArrayLike<number>;
  readonly density: ArrayLike<number> | undefined;
  readonly shade: ArrayLike<number>;
  readonly fade: number;
  readonly glow: ArrayLike<number>;
  readonly cover: number;
}

export interface CascadeSources {
  /** At a point of the scene. */
  readonly lampLightAt: (x: number, y: number) => number[];
  /** At a pixel of the view. */
  readonly glowAt: ((x: number, y: number) => number[]) | undefined;
}

/** The weighted mean of some lists of five numbers: light, and where it comes from. */
function meanOf(taps: readonly (readonly [readonly number[], number])[]): number[] {
  const total = Math.max(
    taps.reduce((sum, [, weight]) => sum + weight, 0),
    1e-9,
  );
  return [0, 1, 2, 3, 4].map((at) => taps.reduce((sum, [values, weight]) => sum + values[at] * weight, 0) / total);
}

export class CpuCascades {
  readonly #grid: BounceGrid;
  readonly #cells: Cell[];
  readonly #angles: Float32Array;
  readonly #bounced: number[][];

  constructor(scene: Scene2D, grid: BounceGrid, sources: CascadeSources) {
    const places = Array.from({ length: grid.size[0] * grid.size[1] }, (_, at) => [
      at % grid.size[0],
      Math.floor(at / grid.size[0]),
    ]);
    this.#grid = grid;
    this.#angles = coneAngles(grid.topLevel);
    this.#cells = places.map(([x, y]) => this.#readCell(scene, x, y, sources));
    const lampLight = places.map(([x, y]) => {
      const facesWall =
        this.#isOpen(x, y) && HEADINGS.some(([stepX, stepY]) => this.#cellAt(x + stepX, y + stepY)?.isSolid);
      const [pointX, pointY] = pointAt(grid, x + 0.5, y + 0.5);
      return facesWall ? sources.lampLightAt(pointX, pointY) : undefined;
    });
    const channels = [0, 1, 2].map((channel) => {
      const octants = new Float64Array(8 * places.length);
      for (let reflection = 0; reflection <= grid.reflections; reflection++) {
        const faces = this.#reflectLight(places, lampLight, octants, channel);
        for (let quadrant = 0; quadrant < 4; quadrant++) this.#gather(quadrant, faces, channel, octants);
      }
      return octants;
    });
    const sums = places.map((_, index) => this.#sumOctants(channels, index));
    this.#bounced = places.map(([x, y]) =>
      this.#isOpen(x, y) ? this.#blurred(sums, x, y) : this.#soakedIn(sums, x, y),
    );
  }

  bouncedAt(pointX: number, pointY: number): { light: number[]; slant: number[] } {
    const { corner, step } = this.#grid;
    const at = [pointX, pointY].map((place, axis) => (place - corner[axis]) / step[0]);
    const [x, y] = at.map(Math.floor);
    const offsets = [at[0] - x - 0.5, at[1] - y - 0.5];
    const [[stepX, stepY], [farX, farY]] = [offsets.map((offset) => (offset < 0 ? -1 : 1)), offsets.map(Math.abs)];
    const [beside, below] = [this.#isOpen(x + stepX, y), this.#isOpen(x, y + stepY)];
    const tap = (tapX: number, tapY: number, counts: boolean, share: number): [number[], number] => [
      this.#bounced[this.#indexOf(tapX, tapY)] ?? [0, 0, 0, 0, 0],
      counts || !this.#isOpen(x, y) ? share : 0,
    ];
    const mean = meanOf([
      tap(x, y, true, (1 - farX) * (1 - farY)),
      tap(x + stepX, y, beside, farX * (1 - farY)),
      tap(x, y + stepY, below, (1 - farX) * farY),
      tap(x + stepX, y + stepY, (beside || below) && this.#isOpen(x + stepX, y + stepY), farX * farY),
    ]);
    return { light: mean.slice(0, 3), slant: mean.slice(3).map((heading) => surface.BOUNCE_SLANT * heading) };
  }

  #indexOf(x: number, y: number): number {
    return x + this.#grid.size[0] * y;
  }

  #cellAt(x: number, y: number): Cell | undefined {
    const { size } = this.#grid;
    return x >= 0 && y >= 0 && x < size[0] && y < size[1] ? this.#cells[this.#indexOf(x, y)] : undefined;
  }

  #isOpen(x: number, y: number): boolean {
    return this.#cellAt(x, y)?.isSolid === false;
  }

  #readCell({ areas, frame }: Scene2D, x: number, y: number, { glowAt }: CascadeSources): Cell {
    const { cells, fadeLow, fadeHigh, fadeWidth } = this.#grid;
    const at = CELL_WORDS * this.#indexOf(x, y);
    const room = Math.min(x + 0.5 - fadeLow[0], y + 0.5 - fadeLow[1], fadeHigh[0] - x - 0.5, fadeHigh[1] - y - 0.5);
    const sprites = glowAt ? this.#glowingSprites(frame, x, y, glowAt) : [0, 0, 0, 0];
    const glow = Array.from(unpackGlow(cells[at + CELL_GLOW]), (own, channel) => own + sprites[channel]);
    return {
      isSolid: (cells[at + LOOK] & cell.SOLID) !== 0,
      color: cellColor(cells[at + LOOK]),
      density: cells[at + LOOK] & cell.FILTER ? filterDensity(cells[at + LOOK]) : undefined,
      shade: areas[cells[at + ROOF] - 1]?.shade ?? [0, 0, 0],
      fade: smoothstep(0, 1, room / fadeWidth),
      glow: unpackGlow(packGlow(glow)),
      cover: Math.max(new Float32Array(cells.buffer)[at + COVER], sprites[3]),
    };
  }

  #glowingSprites(frame: Scene2D['frame'], x: number, y: number, glowAt: (x: number, y: number) => number[]): number[] {
    const { GLOW_SAMPLES, COVERING_GLOW } = reflection;
    const { glowCorner, glowStep } = gridInPicture(this.#grid, frame, 1);
    const mean = [0, 0, 0, 0];
    for (let tap = 0; tap < GLOW_SAMPLES ** 2; tap++) {
      const [offsetX, offsetY] = [tap % GLOW_SAMPLES, Math.floor(tap / GLOW_SAMPLES)].map(
        (each) => (each + 0.5) / GLOW_SAMPLES,
      );
      const pixel = turn(glowStep, x + offsetX, y + offsetY).map((place, axis) => place + glowCorner[axis]);
      if (pixel.some((place, axis) => place < 0 || place >= frame.size[axis])) continue;
      const color = glowAt(pixel[0], pixel[1]);
      [...color, saturate(Math.max(...color) / COVERING_GLOW)].forEach(
        (value, at) => (mean[at] += value / GLOW_SAMPLES ** 2),
      );
    }
    return mean;
  }

  #reflectLight(
    places: number[][],
    lampLight: (number[] | undefined)[],
    octants: Float64Array,
    channel: number,
  ): Float64Array {
    const faces = new Float64Array(4 * places.length);
    places.forEach(([x, y], index) => {
      for (let quadrant = 0; quadrant < 4 && lampLight[index]; quadrant++) {
        const wall = this.#cellAt(x + HEADINGS[quadrant][0], y + HEADINGS[quadrant][1]);
        if (!wall?.isSolid) continue;
        const away = 8 * index + 2 * (quadrant ^ 1);
        const aside = 8 * index + 2 * (~quadrant & 2) + (quadrant & 1);
        const gathered =
          reflection.STEEP_SHARE * (octants[away] + octants[away + 1]) +
          reflection.SHALLOW_SHARE * (octants[aside] + octants[aside + 2]);
        const received = lampLight[index][channel] + Math.max(gathered, 0);
        faces[4 * index + quadrant] = wall.fade * (wall.glow[channel] + wall.color[channel] * received);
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
    const stride = (Math.hypot(ahead, aside) / steps) * this.#grid.tilesPerCell;
    let here = this.#cellAt(x, y)!;
    let [radiance, passed] = [0, Number(!here.isSolid)];
    for (let taken = 0, lead = ahead - Math.abs(aside) + favour; taken < steps && !here.isSolid; taken++) {
      const heading = lead > 0 ? quadrant : sideways;
      lead += lead > 0 ? -2 * Math.abs(aside) : 2 * ahead;
      const entered = this.#cellAt(x + HEADINGS[heading][0], y + HEADINGS[heading][1]);
      if (!entered) break;
      if (entered.isSolid) return [radiance + passed * faces[4 * this.#indexOf(x, y) + heading], 0];
      radiance += passed * (entered.shade[channel] - here.shade[channel] + entered.glow[channel] * entered.fade);
      passed *= (1 - entered.cover) * (entered.density ? 2 ** (entered.density[channel] * stride) : 1);
      x += HEADINGS[heading][0];
      y += HEADINGS[heading][1];
      here = entered;
    }
    return [radiance, passed];
  }

  /** Traces, joins and merges one quadrant, and writes its two octants of each cell. */
  #gather(quadrant: number, faces: Float64Array, channel: number, octants: Float64Array): void {
    const { size, first, topLevel } = this.#grid;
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
      octants.set([octantAt(u, v, 0), octantAt(u, v, 1)], 8 * this.#indexOf(x, y) + 2 * quadrant);
    }
  }

  #sumOctants(channels: readonly Float64Array[], index: number): number[] {
    const [light, heading] = [Array.from(this.#cells[index].shade), [0, 0]];
    let total = 1e-4;
    for (let octant = 0; octant < 8; octant++) {
      const share = channels.map((octants) => octants[8 * index + octant] / (2 * Math.PI));
      const [ahead, aside] = [HEADINGS[octant >> 1], Math.sin(Math.PI / 8) * (2 * (octant & 1) - 1)];
      share.forEach((value, channel) => (light[channel] += value));
      for (const axis of [0, 1])
        heading[axis] += luminance(share) * (Math.cos(Math.PI / 8) * ahead[axis] + aside * Math.abs(ahead[1 - axis]));
      total += Math.abs(luminance(share));
    }
    return [...light, heading[0] / total, heading[1] / total];
  }

  #blurred(sums: readonly number[][], x: number, y: number): number[] {
    return meanOf(
      NEIGHBOURS.filter(
        ([stepX, stepY]) =>
          this.#isOpen(x + stepX, y + stepY) && (this.#isOpen(x + stepX, y) || this.#isOpen(x, y + stepY)),
      ).map(([stepX, stepY]) => [
        sums[this.#indexOf(x + stepX, y + stepY)],
        (2 - Math.abs(stepX)) * (2 - Math.abs(stepY)),
      ]),
    );
  }

  #soakedIn(sums: readonly number[][], x: number, y: number): number[] {
    const { tilesPerCell } = this.#grid;
    const deepest = Math.min(Math.ceil(cell.WALL_DARK_DEPTH / tilesPerCell), finish.DEEPEST_SOAK);
    const taps: [number[], number][] = [];
    let depth = cell.WALL_DARK_DEPTH;
    for (const [stepX, stepY] of NEIGHBOURS) {
      let steps = 1;
      while (steps <= deepest && !this.#isOpen(x + steps * stepX, y + steps * stepY)) steps++;
      if (steps > deepest) continue;
      const way = (steps - 0.5) * Math.hypot(stepX, stepY);
      taps.push([sums[this.#indexOf(x + steps * stepX, y + steps * stepY)], 1 / way ** 2]);
      depth = Math.min(depth, way * Math.min(tilesPerCell, 1));
    }
    const [lit, { shade }] = [1 - smoothstep(0, cell.WALL_DARK_DEPTH, depth), this.#cellAt(x, y)!];
    return meanOf(taps).map((value, at) => mix(shade[at] ?? 0, value, lit));
  }
}
