// The terrain's palette, with fences and stained panes.
import type { BlockDefinition, Pixels, ShapeBox } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';

const SIDE = 16;

function paint(colorAt: (x: number, y: number) => number[]): Pixels {
  const texels = Array.from({ length: SIDE ** 2 }, (_, at) => colorAt(at % SIDE, Math.floor(at / SIDE)));
  return { width: SIDE, height: SIDE, data: Uint8Array.from(texels.flat()) };
}

export const PANES = {
  red: { color: [225, 50, 42], filter: [0, 6, 6] },
  amber: { color: [245, 185, 40], filter: [0, 1, 7] },
  green: { color: [50, 190, 90], filter: [6, 0, 5] },
  blue: { color: [50, 110, 235], filter: [6, 3, 0] },
};

/** Thin panes of each colour, across x and across z. */
function panes(): BlockDefinition[] {
  const isLead = (x: number, y: number): boolean => Math.min(x, y) === 0 || Math.max(x, y) === SIDE - 1;
  return Object.entries(PANES).flatMap(([name, { color, filter }]) => {
    const all = paint((x, y) => (isLead(x, y) ? [45, 40, 38, 235] : [...color, 140]));
    return [0, 2].map((axis) => {
      const shape = [{ min: [0, 0, 0].with(axis, 7 / 16), max: [1, 1, 1].with(axis, 9 / 16) }];
      return { name: `${name} pane ${'xyz'[axis]}`, opacity: 0, filter, shape, textures: { all } };
    });
  });
}

/** A post with two rails along an axis. */
function fence(name: string, axis: number, { textures }: BlockDefinition): BlockDefinition {
  const rail = (y: number): ShapeBox => ({
    min: [7 / 16, y, 7 / 16].with(axis, 0),
    max: [9 / 16, y + 2 / 16, 9 / 16].with(axis, 1),
  });
  const post = { min: [6 / 16, 0, 6 / 16], max: [10 / 16, 1, 10 / 16] };
  return { name, opacity: 0, shape: [post, rail(5 / 16), rail(12 / 16)], textures };
}

const ripples = (x: number, y: number): number[] =>
  (x + 5 * y + 3 * (y >> 1)) % SIDE < 4 && y % 3 === 0 ? [105, 165, 200, 220] : [52, 122, 170, 205];

export function palette(): BlockDefinition[] {
  const terrain = terrainPalette();
  const planks = terrain.find(({ name }) => name === 'planks')!;
  const water = { color: '#fff', alpha: 1, textures: { all: paint(ripples) } };
  return [
    ...terrain.map((block) => (block.name === 'water' ? { ...block, ...water } : block)),
    ...panes(),
    fence('fence x', 0, planks),
    fence('fence z', 2, planks),
  ];
}
