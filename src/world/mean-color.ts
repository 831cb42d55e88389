import { linearBytes } from '../core/color.js';
import { FACES } from '../core/faces.js';
import { multiply, type Vec3 } from '../core/vector.js';
import type { Block } from './block.js';
import { alphaOf, WHITE_PICTURE, type Pixels } from './picture.js';

const LINEAR = /* @__PURE__ */ linearBytes();
/** Thousands of blocks may share one picture. */
const means = /* @__PURE__ */ new WeakMap<Pixels, Vec3>();

function meanOf(picture: Pixels): Vec3 {
  if (!means.has(picture)) {
    const [{ data }, sums] = [picture, [0, 0, 0, 0]];
    for (let at = 0; at < data.length; at++) sums[at % 4] += at % 4 === 3 ? data[at] : data[at | 3] * LINEAR[data[at]];
    means.set(
      picture,
      sums.slice(0, 3).map((sum) => sum / (sums[3] || 1)),
    );
  }
  return means.get(picture)!;
}

/** A face as it looks from afar: the linear colour of what can be seen of it, and how much it covers. */
export function meanLookOf({ textures, color, alpha }: Block, face: number): { color: Vec3; cover: number } {
  const picture = textures[FACES[face]] ?? WHITE_PICTURE;
  return { color: multiply(color, meanOf(picture)), cover: alpha * alphaOf(picture).cover };
}
