// The terrain's palette with relief and tints, and after it the blocks that this demo adds.
import type { BlockDefinition, Pixels } from 'fulgur';
import { terrainPalette } from 'fulgur/terrain';
import { bricks, lavaFrames, maskOfGreen, oreIn, reliefOf, streamFrames, withoutGreen } from './pictures.js';
import { GRASS_TINT, LAVA_TINT, LEAF_TINT } from './tints.js';
import { wallTorches } from './wall-torch.js';

/** A fluid fills its cell in this many steps. */
export const LEVELS = 8;

export type Fluid = 'stream' | 'lava';

export const fluidName = (fluid: Fluid, level: number): string => `${fluid} ${level}/${LEVELS}`;

/** By name: the depth of its relief, and the roughness of what stands out. */
const RELIEFS: Record<string, [depth: number, roughness: number] | undefined> = {
  stone: [0.4, 0.75],
  cobbles: [0.8, 0.55],
  bricks: [0.8, 0.7],
  planks: [0.5, 0.6],
  slab: [0.5, 0.6],
};
const TINTS: Record<string, BlockDefinition['tint']> = {
  'tall grass': GRASS_TINT,
  fern: GRASS_TINT,
  'oak leaves': LEAF_TINT,
  'birch leaves': LEAF_TINT,
};

function tintedGrass(grass: BlockDefinition): BlockDefinition {
  const [top, side] = [grass.textures!['+y']!, grass.textures!.side!];
  return {
    ...grass,
    textures: { ...grass.textures, '+y': withoutGreen(top), side: withoutGreen(side) },
    tint: { ...GRASS_TINT, faces: ['+y'], masks: { side: maskOfGreen(side) } },
  };
}

const pictureOf = ({ textures }: BlockDefinition): Pixels => textures!.all!;

function dressed(block: BlockDefinition): BlockDefinition {
  const [relief, tint] = [RELIEFS[block.name], TINTS[block.name]];
  if (relief) return { ...block, ...reliefOf(pictureOf(block), ...relief) };
  if (tint) return { ...block, textures: { all: withoutGreen(pictureOf(block)) }, tint };
  return block.name === 'grass' ? tintedGrass(block) : block;
}

const levelsOf = (fluid: Fluid, look: Omit<BlockDefinition, 'name'>): BlockDefinition[] =>
  Array.from({ length: LEVELS }, (_, at) => ({
    ...look,
    name: fluidName(fluid, at + 1),
    fluid,
    level: (at + 1) / LEVELS,
  }));

/** The ids of `Terrain.generate` keep their meaning. */
export function palette(): BlockDefinition[] {
  const blocks = [...terrainPalette(), { name: 'bricks', textures: { all: bricks() } }].map(dressed);
  const named = (name: string): BlockDefinition => blocks.find((block) => block.name === name)!;
  const steps: BlockDefinition = { ...named('cobbles'), name: 'steps +z', opacity: 0, closedFaces: ['-y', '+z'] };
  const basalt = { ...named('stone'), name: 'basalt', color: '#cfc4cc' };
  return [
    ...blocks,
    steps,
    { ...steps, name: 'steps +x', closedFaces: ['-y', '+x'] },
    basalt,
    { ...basalt, name: 'glowing ore', emission: [5, 9, 11], ...oreIn(pictureOf(basalt)) },
    { name: 'mirror', color: '#f4f8f6', metal: 1, roughness: 0 },
    { name: 'crystal', opacity: 0, material: 'glass', color: '#bfe8ff', alpha: 0.12, ior: 1.5 },
    ...wallTorches(named('torch')),
    ...levelsOf('stream', {
      opacity: 1,
      material: 'water',
      alpha: 1,
      animation: { frames: streamFrames(), seconds: 0.05 },
    }),
    ...levelsOf('lava', {
      opacity: 1,
      emission: [15, 12, 10],
      tint: LAVA_TINT,
      animation: { frames: lavaFrames(), seconds: 0.3 },
    }),
  ];
}
