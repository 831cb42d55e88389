// Cuts new light into steps that a page can upload in one frame each.
//
// What enters a wrap-around texture overwrites what leaves it, and a `FloodWindow` cannot be narrower than its texture.
// So the window slides to its place a slab at a time, and after any step every texel belongs to the cell that reads it.
import { boxVolume, intersectBoxes, joinBoxes, NOWHERE, splitBox, subtractBox, type Box } from '../core/box.js';
import { clamp } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import type { FloodPiece, FloodUpdate } from '../flood/cpu-texels.js';
import type { CpuFloodLight } from '../flood/cpu.js';
import { TEXEL_OPEN_SKY } from '../flood/layout.js';

/** One mebibyte. */
const TEXELS_PER_STEP = 1 << 18;

/** A box to upload, and the window that the texture holds once that is done. */
interface Slab {
  readonly box: Box;
  readonly window: Box;
}

/** How many of a box's layers across an axis fit in a step. At least one. */
function layersPerStep(box: Box, axis: number): number {
  return Math.max(1, Math.floor((TEXELS_PER_STEP * box.size[axis]) / boxVolume(box)));
}

/** A box in slabs across z, whose texels lie together in memory. */
function slabsOf(box: Box, window: Box): Slab[] {
  const [slabs, layers]: [Slab[], number] = [[], layersPerStep(box, 2)];
  for (let z = 0; z < box.size[2]; z += layers) {
    const origin = box.origin.with(2, box.origin[2] + z);
    slabs.push({ box: { origin, size: box.size.with(2, Math.min(layers, box.size[2] - z)) }, window });
  }
  return slabs;
}

/** What enters a window that slides along one axis after another. */
function slabsOnTheWay(from: Box, to: Box): Slab[] {
  const slabs: Slab[] = [];
  let window = from;
  for (let axis = 0; axis < 3; axis++) {
    const layers = layersPerStep(to, axis);
    while (window.origin[axis] !== to.origin[axis]) {
      const start = window.origin[axis] + clamp(to.origin[axis] - window.origin[axis], -layers, layers);
      const next = { origin: window.origin.with(axis, start), size: to.size };
      slabs.push({ box: subtractBox(next, window)[0], window: next });
      window = next;
    }
  }
  return slabs;
}

/** One box for several that nearly fill it, since a large piece copies faster than many small ones. */
function joinIfDense(boxes: Box[]): Box[] {
  const joined = boxes.reduce<Box | undefined>(joinBoxes, undefined);
  const volume = boxes.reduce((sum, box) => sum + boxVolume(box), 0);
  return joined && volume >= 0.75 * boxVolume(joined) ? [joined] : boxes;
}

function planSlabs(shown: Box, window: Box, written: readonly Box[]): Slab[] {
  const kept = intersectBoxes(shown, window);
  if (!kept) return slabsOf(window, NOWHERE);
  // What stays is nearer to the viewer than what enters, so it goes first.
  const relit = joinIfDense(written.flatMap((box) => intersectBoxes(box, kept) ?? []));
  return [...relit.flatMap((box) => slabsOf(box, shown)), ...slabsOnTheWay(shown, window)];
}

/** Boxes with the same texels that do not wrap round. A side as long as the texture's needs no cut, and copies faster whole. */
function cutAtSeams({ origin, size }: Box, textureSize: Vec3): Box[] {
  const start = origin.map((value, axis) => (size[axis] === textureSize[axis] ? 0 : value));
  return splitBox({ origin: start, size }, textureSize);
}

/** The texels of some slabs, in one buffer. A corner that the way to `window` cuts is open sky, as it reads from both ends. */
function piecesOf(light: CpuFloodLight, window: Box, slabs: readonly Slab[]): FloodPiece[] {
  const buffer = new Uint32Array(slabs.reduce((sum, { box }) => sum + boxVolume(box), 0));
  let used = 0;
  const roomFor = (box: Box): Uint32Array<ArrayBuffer> => buffer.subarray(used, (used += boxVolume(box)));
  return slabs.flatMap(({ box }) => {
    const inside = intersectBoxes(box, window);
    const sky = subtractBox(box, window).flatMap((corner) => cutAtSeams(corner, window.size));
    const lit = inside ? cutAtSeams(inside, window.size) : [];
    return [
      ...sky.map((part) => ({ box: part, texels: roomFor(part).fill(TEXEL_OPEN_SKY) })),
      ...lit.map((part) => light.pieceOf(part, roomFor(part))),
    ];
  });
}

/** The steps that bring a texture from the window `shown` to a twin's present light. There is at least one. */
export function takeSteps(light: CpuFloodLight, shown: Box, sendsAll: boolean): FloodUpdate[] {
  const { window, boxes } = light.takeWrittenBoxes();
  const steps: FloodUpdate[] = [];
  let [slabs, texels]: [Slab[], number] = [[], 0];
  for (const slab of planSlabs(shown, window, sendsAll ? [window] : boxes)) {
    if (texels > 0 && texels + boxVolume(slab.box) > TEXELS_PER_STEP) {
      steps.push({ window: slabs.at(-1)!.window, pieces: piecesOf(light, window, slabs) });
      [slabs, texels] = [[], 0];
    }
    slabs.push(slab);
    texels += boxVolume(slab.box);
  }
  return [...steps, { window, pieces: piecesOf(light, window, slabs) }];
}
