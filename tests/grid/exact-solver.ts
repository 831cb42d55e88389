// Tries a ray against every box of a world. It shares nothing with the tracer. Its inputs are short binary fractions,
// so two distances that are equal as fractions are equal as doubles.
import type { Box, ShapeBox, Vec3, VoxelWorld } from 'fulgur';
import type { TraceRay } from 'fulgur/cpu';
import { forEachCell } from '../../src/core/box.js';

export interface PlacedBox extends ShapeBox {
  readonly cell: Vec3;
}

/** `boxesByName` says what each kind of block is made of. */
export function boxesOf(world: VoxelWorld, bounds: Box, boxesByName: Record<string, readonly ShapeBox[]>): PlacedBox[] {
  const boxes: PlacedBox[] = [];
  forEachCell(bounds, (...cell) => {
    for (const box of boxesByName[world.palette[world.getBlock(cell)].name] ?? []) boxes.push({ ...box, cell });
  });
  return boxes;
}

export interface Crossing {
  readonly box: PlacedBox;
  /** By axis, and the latest of those. */
  readonly entries: Vec3;
  readonly entry: number;
  readonly exit: number;
  /** False if it only touches a side, an edge or a corner. */
  readonly isClean: boolean;
}

/** Every box that the ray touches between its ends, the nearest first. */
export function crossingsOf({ origin, start, direction, farthest }: TraceRay, boxes: readonly PlacedBox[]): Crossing[] {
  const crossings: Crossing[] = [];
  for (const box of boxes) {
    const [entries, exits] = [[], []] as number[][];
    let isGrazing = false;
    for (let axis = 0; axis < 3; axis++) {
      const corner = box.cell[axis] - origin[axis] - start[axis];
      const [low, high] = [corner + box.min[axis], corner + box.max[axis]];
      if (direction[axis] === 0) {
        isGrazing ||= low === 0 || high === 0;
        entries.push(low <= 0 && high >= 0 ? -Infinity : Infinity);
        exits.push(Infinity);
      } else {
        entries.push(Math.min(low / direction[axis], high / direction[axis]));
        exits.push(Math.max(low / direction[axis], high / direction[axis]));
      }
    }
    const [entry, exit] = [Math.max(...entries), Math.min(...exits)];
    if (entry > exit || exit < 0 || entry > farthest) continue;
    // A flat box is crossed cleanly if no other axis begins or ends there.
    const isPoint = entry === exit;
    const isFlat = box.min.some((low, axis) => low === box.max[axis] && entries[axis] === entry);
    const isInner = [...entries, ...exits].filter((distance) => distance === entry).length === 2;
    const isClean = !isGrazing && exit > 0 && entry < farthest && (!isPoint || (isFlat && isInner));
    crossings.push({ box, entries, entry, exit, isClean });
  }
  return crossings.sort((a, b) => a.entry - b.entry);
}
