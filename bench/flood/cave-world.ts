import { VoxelWorld, type BlockDefinition, type Box } from 'fulgur';
import { boxVolume, cellIndex, forEachCell } from '../../src/core/box.js';

export interface CaveWorld {
  readonly palette: (BlockDefinition & { emission?: number[] })[];
  readonly ids: Uint16Array<ArrayBuffer>;
  readonly size: readonly number[];
}

export const [AIR, STONE, FIRST_LAMP] = [0, 1, 2];
/** A `shift` at which no hill or cave is the same. */
export const OTHER_PLACE = 1000;

/** Returns a function that picks integers below its argument. */
export function picker(seed: number): (below: number) => number {
  let state = seed;
  return (below) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % below;
}

/** Hills 128 cells high, riddled with caves, with coloured lamps standing on random floors. `shift` gives other ones. */
export function caveWorld(side: number, lamps: number, shift = 0): CaveWorld {
  const { sin, cos } = Math;
  const layer = side * side;
  const ids = new Uint16Array(layer * 128);
  const pick = picker(1);
  const palette: CaveWorld['palette'] = [
    { name: 'air', opacity: 0 },
    { name: 'stone', opacity: 15 },
  ];
  for (let kind = 0; kind < 32; kind++) {
    palette.push({ name: `lamp ${kind}`, opacity: 0, emission: [8 + pick(8), 8 + pick(8), 8 + pick(8)] });
  }
  for (let z = shift; z < shift + side; z++) {
    for (let x = shift; x < shift + side; x++) {
      const height = 64 + 18 * sin(x * 0.05) * cos(z * 0.043) + 6 * sin(x * 0.21 + z * 0.17);
      for (let y = 0; y < height; y++) {
        const cave =
          sin(x * 0.16 + sin(z * 0.1) * 2) + sin(y * 0.22 + sin(x * 0.09) * 2) + sin(z * 0.15 + sin(y * 0.13) * 2);
        ids[x - shift + side * (z - shift) + layer * y] = cave < 0.9 ? STONE : AIR;
      }
    }
  }
  for (let placed = 0; placed < lamps;) {
    const cell = pick(ids.length);
    if (ids[cell] !== AIR || ids[cell - layer] !== STONE) continue;
    ids[cell] = FIRST_LAMP + pick(32);
    placed++;
  }
  return { palette, ids, size: [side, 128, side] };
}

/** The same as a game would furnish it: flooded low down, with canopies, slabs, and lamps of every level. */
export function furnishedWorld(side: number, lamps: number, shift = 0): CaveWorld {
  const { palette, ids, size } = caveWorld(side, lamps, shift);
  const [layer, pick] = [side * side, picker(2)];
  for (const lamp of palette.slice(FIRST_LAMP, FIRST_LAMP + 16))
    lamp.emission!.forEach((_, channel, levels) => (levels[channel] = 1 + pick(7)));
  const water = palette.push({ name: 'water', opacity: 2, material: 'water' }) - 1;
  const leaves = palette.push({ name: 'leaves', opacity: 1 }) - 1;
  const slab = palette.push({ name: 'slab', opacity: 0, closedFaces: ['-y'] }) - 1;
  for (let column = 0; column < layer; column++) {
    const [x, z] = [column % side, Math.floor(column / side)];
    let ground = 127;
    while (ground > 0 && ids[column + layer * ground] === AIR) ground--;
    const isUnderCanopy = ground >= 56 && Math.sin(0.5 * x + shift) * Math.sin(0.45 * z) > 0.5;
    for (let y = 1, cell = column + layer; y < 128; y++, cell += layer) {
      if (ids[cell] !== AIR) continue;
      if (y < 10 || (y > ground && y < 56)) ids[cell] = water;
      else if (isUnderCanopy && y > ground + 4 && y < ground + 8) ids[cell] = leaves;
      else if (ids[cell - layer] === STONE && pick(40) === 0) ids[cell] = slab;
    }
  }
  return { palette, ids, size };
}

/** Air cells that stand on stone, well inside the world. */
export function floorCells({ ids, size }: CaveWorld, count: number): number[][] {
  const [pick, box] = [picker(5), { origin: [0, 0, 0], size }];
  const cells: number[][] = [];
  while (cells.length < count) {
    const [x, y, z] = size.map((side) => 16 + pick(side - 32));
    if (ids[cellIndex(box, x, y, z)] === AIR && ids[cellIndex(box, x, y - 1, z)] === STONE) cells.push([x, y, z]);
  }
  return cells;
}

/** A world of `tiles` × `tiles` copies. */
export function tiledWorld({ palette, ids, size }: CaveWorld, tiles: number): { world: VoxelWorld; bounds: Box } {
  const world = new VoxelWorld({ palette });
  for (let tile = 0; tile < tiles * tiles; tile++)
    world.setBlocks({ origin: [size[0] * (tile % tiles), 0, size[2] * Math.floor(tile / tiles)], size }, ids);
  return { world, bounds: { origin: [0, 0, 0], size: [size[0] * tiles, size[1], size[2] * tiles] } };
}

/** The part of an array over `box` that lies in `inner`. */
export function crop(levels: Uint16Array, box: Box, inner: Box): Uint16Array {
  const cropped = new Uint16Array(boxVolume(inner));
  let index = 0;
  forEachCell(inner, (x, y, z) => (cropped[index++] = levels[cellIndex(box, x, y, z)]));
  return cropped;
}
