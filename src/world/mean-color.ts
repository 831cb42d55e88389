import { linearBytes } from '../core/color.js';
import { FACES } from '../core/faces.js';
import { lerp, multiply, type Vec3 } from '../core/vector.js';
import type { ModelPart } from './block-model.js';
import type { Block } from './block.js';
import { alphaOf, WHITE_PICTURE, type Pixels } from './picture.js';

const WHITE = [1, 1, 1];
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
export function meanLookOf(block: Block, face: number): { color: Vec3; cover: number } {
  const { color, alpha, model, tint } = block;
  const part = mainPartOf(block);
  const picture = (part ? part.texture : block.textures[FACES[face]]) ?? WHITE_PICTURE;
  let mean = multiply(multiply(color, part?.color ?? WHITE), meanOf(picture));
  if (tint) {
    const mask = tint.masks[FACES[face]];
    const masked = mask ? meanOf(mask)[0] * alphaOf(mask).cover : Number(tint.faces.includes(FACES[face]));
    mean = multiply(mean, lerp(WHITE, tint.color, part ? Number(isTinted(model!, part)) : masked));
  }
  return { color: mean, cover: alpha * (part?.alpha ?? 1) * alphaOf(picture).cover };
}

/** The part that stands for a model from afar. */
export const mainPartOf = ({ model }: Block): ModelPart | undefined =>
  model?.reduce((main, part) => (part.indices.length > main.indices.length ? part : main));

/** Whether a part takes its block's tint. */
export const isTinted = (model: readonly ModelPart[], part: ModelPart): boolean =>
  part.tinted ?? !model.some(({ tinted }) => tinted);
