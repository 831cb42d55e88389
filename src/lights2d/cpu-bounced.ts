// The twin of wgsl/lights2d/bounce_finish.wgsl, and of the part of surface.wgsl that samples its result.
import { constants as finish } from '../../wgsl/lights2d/bounce_finish.wgsl';
import { constants as cell } from '../../wgsl/lights2d/cell.wgsl';
import { constants as surface } from '../../wgsl/lights2d/surface.wgsl';
import { luminance } from '../core/color.js';
import { clamp, mix, saturate, smoothstep } from '../core/scalar.js';
import { subtract } from '../core/vector.js';
import { blurWeightOf, HEADINGS, meanOf, NEIGHBOURS, type CpuCells } from './cpu-cells.js';

type Lean = (slantX: number, slantY: number) => number;

export class CpuBounced {
  readonly #cells: CpuCells;
  /** The shader's two layers. Each cell has its light, and where that comes from. */
  readonly #bounced: number[][][];

  /** `channels` holds the octants of red, of green and of blue. */
  constructor(cells: CpuCells, channels: readonly Float64Array[]) {
    const { places } = cells;
    this.#cells = cells;
    const sums = places.map((_, index) => this.#sumOctants(channels, index));
    const plain = places.map(([x, y]) =>
      this.#cells.isOpen(x, y) ? this.#blurred(sums, x, y) : this.#soakedIn(sums, x, y),
    );
    const brightest = places.map(([x, y]) => this.#brightestGlowAround(x, y));
    const onGlow = places.map(([x, y], index) => this.#lightOnGlow(x, y, plain[index], brightest[index]));
    const elsewhere = places.map(([x, y], index) => {
      const share = this.#amidGlow(x, y, brightest[index]);
      return plain[index].map((value, at) => mix(value, onGlow[index][at], share));
    });
    this.#bounced = [elsewhere, onGlow];
  }

  /** With the ambient light, and without the texel's own glow. `lean` gives the normal's response to a slant. */
  bouncedAt(
    point: readonly number[],
    lean: Lean,
    ambient: readonly number[],
    glowing: number,
    spriteGlow: number,
  ): number[] {
    const plain = this.#bouncedIn(0, point, lean, ambient);
    if (glowing + spriteGlow <= 0) return plain;
    const onGlow = this.#bouncedIn(1, point, lean, ambient);
    const share = saturate(glowing + spriteGlow / Math.max(...subtract(plain, onGlow), 1e-9));
    return plain.map((value, channel) => mix(value, onGlow[channel], share));
  }

  #bouncedIn(layer: number, point: readonly number[], lean: Lean, ambient: readonly number[]): number[] {
    const { corner, step } = this.#cells.grid;
    const at = point.map((place, axis) => (place - corner[axis]) / step[0]);
    const [x, y] = at.map(Math.floor);
    const offsets = [at[0] - x - 0.5, at[1] - y - 0.5];
    const [[stepX, stepY], [farX, farY]] = [offsets.map((offset) => (offset < 0 ? -1 : 1)), offsets.map(Math.abs)];
    const [beside, below] = [this.#cells.isOpen(x + stepX, y), this.#cells.isOpen(x, y + stepY)];
    const tap = (tapX: number, tapY: number, counts: boolean, share: number): [number[], number] => [
      this.#bounced[layer][this.#cells.indexOf(tapX, tapY)] ?? [0, 0, 0, 0, 0],
      counts || !this.#cells.isOpen(x, y) ? share : 0,
    ];
    const mean = meanOf([
      tap(x, y, true, (1 - farX) * (1 - farY)),
      tap(x + stepX, y, beside, farX * (1 - farY)),
      tap(x, y + stepY, below, (1 - farX) * farY),
      tap(x + stepX, y + stepY, (beside || below) && this.#cells.isOpen(x + stepX, y + stepY), farX * farY),
    ]);
    const response = lean(surface.BOUNCE_SLANT * mean[3], surface.BOUNCE_SLANT * mean[4]);
    return ambient.map((value, channel) => Math.max(value + mean[channel], 0) * response);
  }

  #sumOctants(channels: readonly Float64Array[], index: number): number[] {
    const [light, heading] = [Array.from(this.#cells.all[index].shade), [0, 0]];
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
      NEIGHBOURS.filter((step) => this.#cells.joins(x, y, step)).map((step) => [
        sums[this.#cells.indexOf(x + step[0], y + step[1])],
        blurWeightOf(step),
      ]),
    );
  }

  #amidGlow(x: number, y: number, brightest: number): number {
    const own = Math.max(...this.#cells.cellAt(x, y)!.radiance);
    const { size } = this.#cells.grid;
    return NEIGHBOURS.reduce(
      (least, [stepX, stepY]) => {
        const other = this.#cells.cellAt(clamp(x + stepX, 0, size[0] - 1), clamp(y + stepY, 0, size[1] - 1))!;
        return Math.min(least, !other.isSolid && other.radiance.some((value) => value > 0) ? other.cover : 0);
      },
      smoothstep(0.25, 0.5, own / Math.max(brightest, 1e-9)),
    );
  }

  #brightestGlowAround(x: number, y: number): number {
    const { GLOW_REACH } = finish;
    let brightest = 0;
    for (let otherY = y - GLOW_REACH; otherY <= y + GLOW_REACH; otherY++) {
      for (let otherX = x - GLOW_REACH; otherX <= x + GLOW_REACH; otherX++)
        brightest = Math.max(brightest, ...(this.#cells.cellAt(otherX, otherY)?.radiance ?? []));
    }
    return brightest;
  }

  #lightOnGlow(x: number, y: number, light: readonly number[], brightest: number): number[] {
    const gathered = Array.from(this.#cells.cellAt(x, y)!.shade, (shade, channel) =>
      Math.max(light[channel] - shade, 0),
    );
    const share = saturate(brightest / Math.max(...gathered, 1e-9));
    return light.map((value, at) => value - share * (gathered[at] ?? 0));
  }

  #soakedIn(sums: readonly number[][], x: number, y: number): number[] {
    const { tilesPerCell } = this.#cells.grid;
    const deepest = Math.min(Math.ceil(cell.WALL_DARK_DEPTH / tilesPerCell), finish.DEEPEST_SOAK);
    const taps: [number[], number][] = [];
    let depth = cell.WALL_DARK_DEPTH;
    for (const [stepX, stepY] of NEIGHBOURS) {
      let steps = 1;
      while (steps <= deepest && !this.#cells.isOpen(x + steps * stepX, y + steps * stepY)) steps++;
      if (steps > deepest) continue;
      const way = (steps - 0.5) * Math.hypot(stepX, stepY);
      taps.push([sums[this.#cells.indexOf(x + steps * stepX, y + steps * stepY)], 1 / way ** 2]);
      depth = Math.min(depth, way * Math.min(tilesPerCell, 1));
    }
    const [lit, { shade }] = [1 - smoothstep(0, cell.WALL_DARK_DEPTH, depth), this.#cells.cellAt(x, y)!];
    return meanOf(taps).map((value, at) => mix(shade[at] ?? 0, value, lit));
  }
}
