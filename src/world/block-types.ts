// A palette entry as users write it, and the same with every default filled in.
import type { Color } from '../core/color.js';
import type { Face } from '../core/faces.js';
import type { Vec3 } from '../core/vector.js';
import type { Animation, BlockModel, ModelPart } from './block-model.js';
import type { Pixels } from './picture.js';

/** Part of a block's shape, in fractions of its cell. */
export interface ShapeBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A named face wins over `side` (the four upright faces), which wins over `all`. */
export type BlockTextures = { readonly [Key in Face | 'side' | 'all']?: Pixels };

export const MATERIALS = ['opaque', 'cutout', 'glass', 'water'] as const;
export type BlockMaterial = (typeof MATERIALS)[number];

/** Each frame replaces `textures` in turn, on the faces that it names. */
export type BlockAnimation = Animation<BlockTextures>;

/** A colour that varies by place. With neither `faces` nor `masks`, every face takes it. */
export interface BlockTint {
  /** The name of the world's tint map, which `setTint` paints. */
  readonly name: string;
  /** The tint where the map has none. Default white. */
  readonly color?: Color;
  /** The faces that are tinted all over. */
  readonly faces?: readonly Face[];
  /** Pictures by face, whose red and alpha say how much each texel is tinted. */
  readonly masks?: BlockTextures;
}

export interface BlockDefinition {
  readonly name: string;
  /** Levels lost on entering the cell, 0 to 15. Default 15, or 0 for entry 0, or that of the water it stands in. */
  readonly opacity?: number;
  /** Light given off, 0 to 15: one number for white, or red, green and blue. */
  readonly emission?: number | Vec3;
  /** What its surface gives off in bounced light, as linear red, green and blue. The default follows `emission`. */
  readonly radiance?: Vec3;
  /** Replaces `opacity` for red, green and blue lamp light. */
  readonly filter?: Vec3;
  /** Faces that no light crosses. */
  readonly closedFaces?: readonly Face[];
  /** The default follows the light: see docs/world.md. */
  readonly shape?: 'none' | 'cube' | 'cross' | readonly ShapeBox[];
  /** A mesh to draw in place of the shape, or several, each with a texture of its own. */
  readonly model?: BlockModel | readonly BlockModel[];
  /** Makes it a fluid, whose top slopes to meet that of neighbours with the same name here. */
  readonly fluid?: string;
  /** How full a fluid's cell is, from above 0 to 1 (the default). */
  readonly level?: number;
  /** The name or id of an earlier entry: the water that fills the rest of its cell. */
  readonly standsIn?: string | number;
  /** Draws each box of the shape as two planes along its diagonals. `shape: 'cross'` sets it. */
  readonly crossed?: boolean;
  /** How far the wind bends a crossed shape, from 0 to 1 (the default). */
  readonly sway?: number;
  /** The default follows the alpha: `cutout` for clear texels, `glass` for what is partly clear, else `opaque`. */
  readonly material?: BlockMaterial;
  /** From 0, polished, to 1, matt. Default 1, or 0 for glass and water. */
  readonly roughness?: number;
  /** From 0 (the default) to 1. A metal mirrors in its own colour. */
  readonly metal?: number;
  /** The index of refraction of glass or water, from 1 (the default), which bends nothing, to 3. */
  readonly ior?: number;
  /** Multiplies the textures, if there are any. */
  readonly color?: Color;
  readonly alpha?: number;
  readonly textures?: BlockTextures;
  /** Normal maps by face, in the space of each face's picture, with green up. */
  readonly normalMaps?: BlockTextures;
  /** Their red multiplies `roughness`. */
  readonly roughnessMaps?: BlockTextures;
  /** Their red says how much each texel glows. */
  readonly glowMaps?: BlockTextures;
  readonly tint?: BlockTint;
  readonly animation?: BlockAnimation;
  /** Default: true for any shape that covers its whole cell from above, and in water that stops it. */
  readonly stopsRain?: boolean;
}

export interface Block {
  readonly name: string;
  readonly opacity: number;
  readonly emission: Vec3;
  readonly radiance?: Vec3;
  readonly filter: Vec3;
  readonly closedFaces: readonly Face[];
  /** Empty for a block that is not drawn. For a model, by default the box around it within the cell. */
  readonly shape: readonly ShapeBox[];
  readonly model?: readonly ModelPart[];
  readonly fluid?: string;
  readonly level?: number;
  readonly crossed: boolean;
  readonly sway: number;
  readonly material: BlockMaterial;
  readonly roughness: number;
  readonly metal: number;
  readonly ior: number;
  /** The id of the water that fills the rest of its cell. */
  readonly standsIn?: number;
  /** Linear red, green and blue. */
  readonly color: Vec3;
  readonly alpha: number;
  /** The pictures by face name, with `side` and `all` resolved. */
  readonly textures: BlockTextures;
  readonly normalMaps?: BlockTextures;
  readonly roughnessMaps?: BlockTextures;
  readonly glowMaps?: BlockTextures;
  readonly tint?: Required<BlockTint> & { readonly color: Vec3 };
  /** Each frame has every face of `textures`. */
  readonly animation?: Required<BlockAnimation>;
  readonly stopsRain: boolean;
}
