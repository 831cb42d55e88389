// Chests, beds, signs, heads and the like, whose shapes are in the game's code and not in a pack. deepslate has them.
import { BlockState as GameState, Cull, SpecialRenderers, type TextureAtlasProvider } from 'deepslate/render';
import { FulgurError } from '../../core/errors.js';
import { names, type BlockState } from '../minecraft/state.js';
import { cornersOf, type Quad } from './quads.js';
import type { Sprite } from './sprites.js';

/** deepslate would draw these wrongly: a banner undyed, and a head on a wall not at all. */
const LEFT_PAINTED = names('*_banner *_wall_head *_wall_skull');
/** Between the textures in the atlas, so that a coordinate tells which it lies in. */
const SPACING = 4;

/** None if the block has no such shape, or if the packs keep its textures elsewhere, as other versions do. */
export function entityQuads({ name, properties }: BlockState, spriteOf: (id: string) => Sprite): Quad[] {
  if (LEFT_PAINTED.test(name) || name.includes(':')) return [];
  const sprites: Sprite[] = [];
  const getTextureUV: TextureAtlasProvider['getTextureUV'] = (id) => {
    const left = SPACING * (sprites.push(spriteOf(id.toString())) - 1);
    return [left, 0, left + 1, 1];
  };
  const state = new GameState(name, { ...properties, waterlogged: 'false' });
  try {
    const { quads } = SpecialRenderers.getBlockMesh(
      state,
      undefined,
      { getTextureUV } as TextureAtlasProvider,
      Cull.none(),
    );
    return quads.map(cornersOf).flatMap((inAtlas) => {
      const index = Math.round(inAtlas[0].uv[0] / SPACING);
      const corners = inAtlas.map(({ position, uv }) => ({ position, uv: [uv[0] - SPACING * index, uv[1]] }));
      const isFinite = corners.every(({ position }) => position.every(Number.isFinite));
      return isFinite ? { corners, sprite: sprites[index], isTinted: false, isShaded: true, emission: 0 } : [];
    });
  } catch (error) {
    if (error instanceof FulgurError) return [];
    throw error;
  }
}
