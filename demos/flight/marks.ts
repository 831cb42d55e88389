// What shows the player's work: an outline on the block in aim, and crumbs from one that breaks.
import type { Block, Vec3 } from 'fulgur';
import { mat4d } from 'wgpu-matrix';
import { meshBoxes, TEXELS_PER_BLOCK } from '../shell/walking/boxes.js';
import type { Figure } from '../shell/walking/figure.js';
import { randomFrom } from '../shell/walking/random.js';
import { swatchAt } from '../shell/walking/swatch.js';

const TEXEL = meshBoxes([[[-0.5, -0.5, -0.5], [1, 1, 1], 0xffffff]]);
const CRUMB = { count: 12, seconds: 0.55, size: 0.16, gravity: 14 };

function cuboid(centre: Vec3, size: Vec3, color: Vec3): Figure {
  const scale = size.map((side) => side * TEXELS_PER_BLOCK);
  return { look: TEXEL, transform: mat4d.scale(mat4d.translation([...centre]), scale), color, castsShadow: false };
}

/** The twelve edges of the box around a block's shape. */
export function outline({ shape }: Block, cell: Vec3, thickness: number): Figure[] {
  const min = cell.map((start, axis) => start + Math.min(...shape.map((box) => box.min[axis])));
  const max = cell.map((start, axis) => start + Math.max(...shape.map((box) => box.max[axis])));
  return [0, 1, 2].flatMap((along) =>
    [0, 1, 2, 3].map((edge) => {
      const centre = min.map((low, axis) =>
        axis === along ? (low + max[axis]) / 2 : edge & (axis === (along + 1) % 3 ? 1 : 2) ? max[axis] : low,
      );
      const size = min.map((low, axis) => thickness + (axis === along ? max[axis] - low : 0));
      return cuboid(centre, size, [0.02, 0.02, 0.02]);
    }),
  );
}

interface Crumb {
  readonly start: Vec3;
  readonly velocity: Vec3;
  readonly color: Vec3;
  age: number;
}

export class Crumbs {
  readonly #random = randomFrom(3);
  #crumbs: Crumb[] = [];

  get areFalling(): boolean {
    return this.#crumbs.length > 0;
  }

  scatter(block: Block, cell: Vec3): void {
    for (let count = 0; count < CRUMB.count; count++) {
      const within = cell.map(this.#random);
      this.#crumbs.push({
        start: cell.map((start, axis) => start + within[axis]),
        velocity: within.map((share, axis) => 2.5 * (share - 0.5) + (axis === 1 ? 2.5 : 0)),
        color: swatchAt(block, within[0], within[1]).slice(0, 3),
        age: 0,
      });
    }
  }

  advance(elapsed: number): void {
    for (const crumb of this.#crumbs) crumb.age += elapsed;
    this.#crumbs = this.#crumbs.filter(({ age }) => age < 0.98 * CRUMB.seconds);
  }

  figures(): Figure[] {
    return this.#crumbs.map(({ start, velocity, color, age }) => {
      const centre = start.map((value, axis) => value + age * velocity[axis]);
      centre[1] -= (CRUMB.gravity * age ** 2) / 2;
      const side = CRUMB.size * (1 - (age / CRUMB.seconds) ** 2);
      return cuboid(centre, [side, side, side], color);
    });
  }
}
