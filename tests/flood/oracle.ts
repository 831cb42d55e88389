// The rule of voxel light, written as plainly as possible. It shares nothing with the library's solvers.
import type { Box, VoxelWorld } from 'fulgur';
import { cellIndex, forEachCell, intersectBoxes } from '../../src/core/box.js';

const STEPS = [
  { leaves: '-x', enters: '+x', step: [-1, 0, 0] },
  { leaves: '+x', enters: '-x', step: [1, 0, 0] },
  { leaves: '-y', enters: '+y', step: [0, -1, 0] },
  { leaves: '+y', enters: '-y', step: [0, 1, 0] },
  { leaves: '-z', enters: '+z', step: [0, 0, -1] },
  { leaves: '+z', enters: '-z', step: [0, 0, 1] },
] as const;
const MARGIN = 16;

/** A fresh, unbounded solve of `box`. */
export function oracleLight(world: VoxelWorld, box: Box): Uint16Array {
  const origin = box.origin.map((start) => start - MARGIN);
  const content = world.contentBounds() ?? box;
  const [sx, solvedHeight, sz] = box.size.map((side) => side + 2 * MARGIN);
  const sy = Math.max(solvedHeight, content.origin[1] + content.size[1] + 1 - origin[1]);
  const ids = world.getBlocks({ origin, size: [sx, sy, sz] });
  const { palette } = world;
  const layer = sx * sz;
  const result = new Uint16Array(box.size[0] * box.size[1] * box.size[2]);

  for (let channel = 0; channel < 4; channel++) {
    const light = new Uint8Array(ids.length);
    if (channel > 0) ids.forEach((id, cell) => (light[cell] = palette[id].emission[channel - 1]));
    for (let column = 0; channel === 0 && column < layer; column++) {
      for (let cell = column + layer * (sy - 1); cell >= 0; cell -= layer) {
        const block = palette[ids[cell]];
        if (block.opacity > 0 || block.closedFaces.includes('+y')) break;
        light[cell] = 15;
        if (block.closedFaces.includes('-y')) break;
      }
    }

    for (let level = 15; level > 1; level--) {
      for (let cell = light.indexOf(level); cell >= 0; cell = light.indexOf(level, cell + 1)) {
        for (const { leaves, enters, step } of STEPS) {
          const x = (cell % sx) + step[0];
          const y = Math.floor(cell / layer) + step[1];
          const z = (Math.floor(cell / sx) % sz) + step[2];
          const next = x + sx * z + layer * y;
          if (x < 0 || y < 0 || z < 0 || x >= sx || y >= sy || z >= sz || light[next] >= level) continue;
          const block = palette[ids[next]];
          if (palette[ids[cell]].closedFaces.includes(leaves) || block.closedFaces.includes(enters)) continue;
          const cost = Math.max(1, channel === 0 ? block.opacity : block.filter[channel - 1]);
          light[next] = Math.max(light[next], level - cost);
        }
      }
    }

    result.forEach((_, index) => {
      const x = (index % box.size[0]) + MARGIN;
      const z = (Math.floor(index / box.size[0]) % box.size[2]) + MARGIN;
      const y = Math.floor(index / (box.size[0] * box.size[2])) + MARGIN;
      result[index] |= light[x + sx * z + layer * y] << (12 - 4 * channel);
    });
  }
  return result;
}

/** The first few cells in which two solves of `box` differ, in words. */
export function differences(actual: Uint16Array, expected: Uint16Array, { origin, size }: Box): string[] {
  const found = actual.length === expected.length ? [] : [`length ${actual.length}, not ${expected.length}`];
  for (let index = 0; index < expected.length && found.length < 5; index++) {
    if (actual[index] === expected[index]) continue;
    const local = [index % size[0], Math.floor(index / (size[0] * size[2])), Math.floor(index / size[0]) % size[2]];
    found.push(
      `${local.map((value, axis) => value + origin[axis]).join()}: ${actual[index]?.toString(16)}, not ${expected[index].toString(16)}`,
    );
  }
  return found;
}

/** The cells that differ between two solves of the bounds and lie in none of the reported boxes. */
export function unreported(before: Uint16Array, after: Uint16Array, bounds: Box, reported: readonly Box[]): string[] {
  const patched = before.slice();
  for (const box of reported) {
    forEachCell(
      intersectBoxes(box, bounds)!,
      (x, y, z) => (patched[cellIndex(bounds, x, y, z)] = after[cellIndex(bounds, x, y, z)]),
    );
  }
  return differences(patched, after, bounds);
}
