// One block state as a pack draws it, with the light that the game's rules or its model give it.
import { BlockColors } from 'deepslate/render';
import { srgbToLinear } from '../../core/color.js';
import { saturate } from '../../core/scalar.js';
import { MAX_LEVEL, type BlockDefinition } from '../../world/block.js';
import type { BlockTint } from '../../world/block-types.js';
import { checkLimit } from '../limits.js';
import type { ColorMaps } from '../minecraft/biomes.js';
import { blockOf, plainBlock } from '../minecraft/blocks.js';
import { emissionOf } from '../minecraft/light.js';
import { describeState, withDefaults, type BlockState } from '../minecraft/state.js';
import { biomeTintOf, tintBy } from '../minecraft/tints.js';
import { inStillWater, isWaterlogged } from '../minecraft/waterlogged.js';
import type { Assets } from './assets.js';
import { bakeLook, lightOfQuads, type Look } from './bake.js';
import { entityQuads } from './entities.js';
import { pathOf } from './pack-files.js';
import { MAX_QUADS, quadsOf, type Quad } from './quads.js';
import { isGrey, TICK_SECONDS, type Sprite } from './sprites.js';
import { variantsOf } from './variants.js';

export interface Baking {
  readonly assets: Assets;
  readonly colorMaps: ColorMaps;
  /** Of a picture. */
  readonly maxSide: number;
}

const LAVA_TEXTURE = 'block/lava_still';

/** The name of a tint that has no map, and so is the same everywhere. */
const FIXED_TINT = 'fixed';

function tintOfKnown({ name, properties }: BlockState, colorMaps: ColorMaps): BlockTint | undefined {
  const byBiome = biomeTintOf(name);
  if (byBiome) return tintBy(byBiome, colorMaps);
  const color = BlockColors[name]?.(properties as Record<string, string>);
  return color && { name: FIXED_TINT, color: color.map((value) => srgbToLinear(saturate(value) || 0)) };
}

/** A mod's code says what tints a face. Only a grey picture can be meant for the biome's colour. */
function tintOfUnknown({ name }: BlockState, quads: readonly Quad[], colorMaps: ColorMaps): BlockTint | undefined {
  const sprites = new Set(quads.filter(({ isTinted }) => isTinted).map(({ sprite }) => sprite));
  if (![...sprites].every(isGrey)) return undefined;
  return tintBy(/leaves|leaf|vine|hedge/.test(name) ? 'foliage' : /water/.test(name) ? 'water' : 'grass', colorMaps);
}

function lightOfUnknown(state: BlockState, quads: readonly Quad[]): Look {
  const { opacity, closedFaces, emission } = lightOfQuads(quads);
  const named = plainBlock(state).emission;
  // Whatever is lit is taken for a furnace.
  const burning = emissionOf({ ...state, name: 'furnace' });
  const lamp = [named, burning].find((levels) => Array.isArray(levels) && levels.some(Boolean));
  return { opacity, closedFaces, emission: lamp ?? emission };
}

function withLavaTexture(lava: BlockDefinition, { frames, ticks }: Sprite): BlockDefinition {
  return {
    ...lava,
    material: 'opaque',
    animation: { frames: frames.map((all) => ({ all })), seconds: ticks * TICK_SECONDS },
  };
}

function quadsOfState(state: BlockState, { assets, maxSide }: Baking): Quad[] | undefined {
  const file = assets.blockStates(state.name);
  if (!file) return undefined;
  const spriteOf = (id: string): Sprite => assets.sprite(id, maxSide);
  const quads: Quad[] = [];
  for (const variant of variantsOf(pathOf('blockstates', state.name), file, withDefaults(state).properties)) {
    const model = assets.flatten(pathOf('models', variant.model), assets.model(variant.model));
    checkLimit('or more faces', quads.push(...quadsOf(model, variant, spriteOf)), MAX_QUADS, 'A model');
  }
  // A bell's model is only its frame.
  return quads.length === 0 || state.name === 'bell' ? [...quads, ...entityQuads(state, spriteOf)] : quads;
}

function bakeBlock(state: BlockState, baking: Baking): BlockDefinition | undefined {
  const { assets, colorMaps, maxSide } = baking;
  const known = blockOf(state);
  if (state.name === 'lava' && assets.files.has(pathOf('textures', LAVA_TEXTURE)))
    return withLavaTexture(known!, assets.sprite(LAVA_TEXTURE, maxSide));
  if (known?.fluid) return known;
  const quads = quadsOfState(state, baking);
  if (!quads) return undefined;

  // Code draws a block whose model is empty, and seldom as a solid.
  if (quads.length === 0) return known ?? { shape: 'cube', alpha: 1, ...plainBlock(state), opacity: 0 };
  const tint = known ? tintOfKnown(state, colorMaps) : tintOfUnknown(state, quads, colorMaps);
  const look = bakeLook(quads, tint) ?? { shape: 'none' };
  const { opacity, emission, closedFaces, roughness, metal } = known ?? lightOfUnknown(state, quads);
  return {
    name: describeState(state),
    opacity,
    emission,
    closedFaces,
    roughness,
    metal,
    ...look,
    // The game ignores the alpha of a solid block's pictures.
    ...(opacity === MAX_LEVEL && !look.model && state.name !== 'tinted_glass' && { material: 'opaque' }),
  };
}

/** Undefined if the packs have no states for the block. What is wrong with its files is thrown. */
export function bakeState(state: BlockState, baking: Baking): BlockDefinition | undefined {
  const block = bakeBlock(state, baking);
  return block && isWaterlogged(state) ? inStillWater(block) : block;
}
