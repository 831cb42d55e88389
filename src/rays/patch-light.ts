import type { Quad } from '../world/quads.js';
import { PATCH_TURNED } from './atlas.js';
import type { Patch } from './patches.js';

/** A quad in world coordinates, and the texels of its patch. */
export interface PatchLight extends Quad {
  /** Along the quad's u and v, with one texel of padding on every side. */
  readonly width: number;
  readonly height: number;
  /** Red, green and blue, row by row. */
  readonly texels: Float32Array;
}

/** The index in the atlas of a texel of a padded patch. */
export function atlasIndex(place: number, atlasSide: number, u: number, v: number): number {
  const turned = (place & PATCH_TURNED) !== 0;
  return (place & 0x3fff) + (turned ? v : u) + atlasSide * (((place >> 14) & 0x3fff) + (turned ? u : v));
}

/** Cuts the patches out of an atlas, whose texels `channelAt` reads. */
export function cutPatches(
  patches: readonly Patch[],
  atlasSide: number,
  texelsPerBlock: number,
  channelAt: (texel: number, channel: number) => number,
): PatchLight[] {
  return patches.map(({ face, id, flags, min, max, cellsU, cellsV, slot }) => {
    const [width, height] = [cellsU * texelsPerBlock + 2, cellsV * texelsPerBlock + 2];
    const texels = new Float32Array(3 * width * height);
    for (let texel = 0; texel < width * height; texel++) {
      const source = atlasIndex(slot.place, atlasSide, texel % width, Math.floor(texel / width));
      for (let channel = 0; channel < 3; channel++) texels[3 * texel + channel] = channelAt(source, channel);
    }
    return { face, id, flags, min, max, width, height, texels };
  });
}

export interface BakeCounts {
  readonly rays: number;
  readonly texels: number;
}
