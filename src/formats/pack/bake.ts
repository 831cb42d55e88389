// From a block's quads to its look, and to the light of a block that no rule knows.
import { FACES } from '../../core/faces.js';
import { MAX_LEVEL, type BlockDefinition } from '../../world/block.js';
import type { BlockTint } from '../../world/block-types.js';
import { alphaOf } from '../../world/picture.js';
import { bakeCube } from './cube.js';
import { bakeMesh } from './mesh.js';
import { coveredFace, type Quad } from './quads.js';

export type Look = Omit<BlockDefinition, 'name'>;

/** Undefined if nothing would be seen. Without `tint`, no face is tinted. */
export function bakeLook(quads: readonly Quad[], tint: BlockTint | undefined): Look | undefined {
  const used = quads.some(({ isTinted }) => isTinted) ? tint : undefined;
  const shown = used ? quads : quads.map((quad) => ({ ...quad, isTinted: false }));
  const cube = bakeCube(shown, used);
  if (cube) return cube;
  const model = bakeMesh(shown);
  return model.length > 0 ? { model, ...(used && { tint: used }) } : undefined;
}

/** A face that is wholly covered is closed, and a block that is closed all round is solid. Leaves dim the light. */
export function lightOfQuads(
  quads: readonly Quad[],
): Required<Pick<Look, 'opacity' | 'closedFaces'>> & { emission: number } {
  const covering = quads.map((quad) => ({ face: coveredFace(quad), ...alphaOf(quad.sprite.frames[0]) }));
  const onFace = FACES.map((_, face) => covering.filter((each) => each.face === face));
  const closedFaces = FACES.filter((_, face) => onFace[face].some(({ kind }) => kind === 'opaque'));
  const emission = Math.max(0, ...quads.map((quad) => quad.emission));
  if (closedFaces.length === FACES.length) return { opacity: MAX_LEVEL, closedFaces: [], emission };
  const isLeafy = onFace.every((layers) => layers.some(({ kind, cover }) => kind === 'cutout' && cover >= 0.5));
  return { opacity: Number(isLeafy), closedFaces, emission };
}
