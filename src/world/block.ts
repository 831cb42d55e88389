// A palette entry as users write it, and the same with every default filled in.
import { checkArray, checkCell, checkChoice, checkInteger, checkNumber, checkVec3 } from '../core/checks.js';
import { checkColor, linearToSrgb, srgbToLinear, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { FACES, type Face } from '../core/faces.js';
import { checkFields, type Fields } from '../core/fields.js';
import { frozen } from '../core/frozen.js';
import { mix } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { alphaOf, keepPicture, type Pixels } from './picture.js';

export const MAX_LEVEL = 15;
/** On screen, each level is this much of the one above. */
export const LEVEL_FALLOFF = 0.74;
const MAX_SHAPE_BOXES = 32;

/** Part of a block's shape, in fractions of its cell. */
export interface ShapeBox {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** A box from its two corners, in sixteenths of a cell. */
export const sixteenths = (...corners: number[]): ShapeBox => ({
  min: corners.slice(0, 3).map((value) => value / 16),
  max: corners.slice(3).map((value) => value / 16),
});

/** A named face wins over `side` (the four upright faces), which wins over `all`. */
export type BlockTextures = { readonly [Key in Face | 'side' | 'all']?: Pixels };

const MATERIALS = ['opaque', 'cutout', 'glass', 'water'] as const;
export type BlockMaterial = (typeof MATERIALS)[number];

export interface BlockAnimation {
  /** Each replaces `textures` in turn, on the faces that it names. */
  readonly frames: readonly BlockTextures[];
  /** How long each is shown. Default 0.2. */
  readonly seconds?: number;
}

export interface BlockDefinition {
  readonly name: string;
  /** Levels lost on entering the cell, 0 to 15. Default 15, or 0 for entry 0. */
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
  /** Multiplies the textures, if there are any. */
  readonly color?: Color;
  readonly alpha?: number;
  readonly textures?: BlockTextures;
  readonly animation?: BlockAnimation;
  /** Default: true for any shape that covers its whole cell from above. */
  readonly stopsRain?: boolean;
}

export interface Block {
  readonly name: string;
  readonly opacity: number;
  readonly emission: Vec3;
  readonly radiance?: Vec3;
  readonly filter: Vec3;
  readonly closedFaces: readonly Face[];
  /** Empty for a block that is not drawn. */
  readonly shape: readonly ShapeBox[];
  readonly crossed: boolean;
  readonly sway: number;
  readonly material: BlockMaterial;
  readonly roughness: number;
  readonly metal: number;
  /** Linear red, green and blue. */
  readonly color: Vec3;
  readonly alpha: number;
  /** By face name only. */
  readonly textures: BlockTextures;
  /** Each frame has every face of `textures`. */
  readonly animation?: Required<BlockAnimation>;
  readonly stopsRain: boolean;
}

type BlockLight = Pick<Block, 'opacity' | 'emission' | 'filter' | 'closedFaces'>;

const CUBE: ShapeBox = { min: [0, 0, 0], max: [1, 1, 1] };
/** Its diagonals are a block long. */
const PLANT: ShapeBox = { min: [0.15, 0, 0.15], max: [0.85, 1, 0.85] };
const LAMP_RADIANCE = 7;
const MAX_RADIANCE = 1000;
const MAX_FRAMES = 256;
const SMALL_LAMP: ShapeBox = { min: [0.375, 0, 0.375], max: [0.625, 0.5, 0.625] };

export const emits = (block: BlockLight): boolean => block.emission.some((level) => level > 0);
/** Whether no light of any channel enters the block. */
export const isSolid = (block: BlockLight): boolean => Math.min(block.opacity, ...block.filter) === MAX_LEVEL;

/**
 * The levels of a lamp of this linear colour. No channel falls more than `spread` below `level`: a deeper colour is
 * mixed with white in sRGB, which keeps its hue.
 */
export function tintToLevels(color: Vec3, level: number, spread = 4): Vec3 {
  const brightest = Math.max(...color, 1e-6);
  const encoded = color.map((value) => linearToSrgb(value / brightest));
  const [weakest, least] = [Math.min(...encoded), linearToSrgb(LEVEL_FALLOFF ** spread)];
  const white = weakest < least ? (least - weakest) / (1 - weakest) : 0;
  return encoded.map((value) => {
    const drop = Math.log(srgbToLinear(mix(value, 1, white))) / Math.log(LEVEL_FALLOFF);
    return Math.max(0, level - Math.round(drop));
  });
}

/** The radiance of a cube of this level. With what bounces, it lights a room about as the flood does. */
export const radianceOfLevel = (level: number): number =>
  level > 0 ? LAMP_RADIANCE * LEVEL_FALLOFF ** (MAX_LEVEL - level) : 0;

/** The colour that light of these levels has on screen, at full brightness. */
function levelsToTint(levels: Vec3): Vec3 {
  return levels.map((level) => LEVEL_FALLOFF ** (Math.max(...levels) - level));
}

const BLOCK_FIELDS: Fields<BlockDefinition> = {
  name: 'string',
  opacity: 'number',
  emission: 'other',
  radiance: 'other',
  filter: 'other',
  closedFaces: 'other',
  shape: 'other',
  crossed: 'boolean',
  sway: 'number',
  material: 'string',
  roughness: 'number',
  metal: 'number',
  animation: 'other',
  color: 'other',
  alpha: 'number',
  textures: 'other',
  stopsRain: 'boolean',
};
const TEXTURE_FIELDS: Fields<BlockTextures> = {
  '-x': 'other',
  '+x': 'other',
  '-y': 'other',
  '+y': 'other',
  '-z': 'other',
  '+z': 'other',
  side: 'other',
  all: 'other',
};

function resolveLight(name: string, definition: BlockDefinition, defaultOpacity: number): BlockLight {
  const { opacity = defaultOpacity, emission = 0, filter = [opacity, opacity, opacity], closedFaces = [] } = definition;
  return {
    opacity: checkInteger(`${name}.opacity`, opacity, 0, MAX_LEVEL),
    emission:
      typeof emission === 'number'
        ? Array<number>(3).fill(checkInteger(`${name}.emission`, emission, 0, MAX_LEVEL))
        : checkCell(`${name}.emission`, emission, 0, MAX_LEVEL),
    filter: checkCell(`${name}.filter`, filter, 0, MAX_LEVEL),
    closedFaces: checkArray(`${name}.closedFaces`, closedFaces).map((face, index) =>
      checkChoice(`${name}.closedFaces[${index}]`, face, FACES),
    ),
  };
}

/** The half of the cell that lies against a face. One makes a slab, two make stairs. */
function halfAgainst(face: Face): ShapeBox {
  const index = FACES.indexOf(face);
  return index & 1
    ? { min: CUBE.min.with(index >> 1, 0.5), max: CUBE.max }
    : { min: CUBE.min, max: CUBE.max.with(index >> 1, 0.5) };
}

function defaultShape(light: BlockLight, hasLook: boolean): readonly ShapeBox[] {
  if (light.opacity === MAX_LEVEL) return [CUBE];
  if (light.closedFaces.length > 0) return light.closedFaces.map(halfAgainst);
  if (light.opacity > 0 || light.filter.some((cost) => cost > 0)) return [CUBE];
  if (emits(light)) return [SMALL_LAMP];
  return hasLook ? [CUBE] : [];
}

function checkShape(name: string, shape: NonNullable<BlockDefinition['shape']>): readonly ShapeBox[] {
  if (typeof shape === 'string')
    return { none: [], cube: [CUBE], cross: [PLANT] }[checkChoice(name, shape, ['none', 'cube', 'cross'] as const)];
  checkInteger(`${name}.length`, checkArray(name, shape).length, 0, MAX_SHAPE_BOXES);
  return shape.map((box, index) => {
    const min = checkVec3(
      `${name}[${index}].min`,
      checkFields(`${name}[${index}]`, box, { min: 'other', max: 'other' }).min,
      0,
      1,
    );
    const max = checkVec3(`${name}[${index}].max`, box.max, 0, 1);
    if (max.every((value, axis) => value > min[axis])) return { min, max };
    throw invalidArgument(`${name}[${index}].max`, max, `above min, [${min.join(', ')}], on every axis`);
  });
}

function resolveTextures(name: string, given: BlockTextures): BlockTextures {
  const textures: BlockTextures = Object.fromEntries(
    Object.entries(checkFields(name, given, TEXTURE_FIELDS))
      .filter(([, pixels]) => pixels !== undefined)
      .map(([key, pixels]) => [key, keepPicture(`${name}.${key}`, pixels)]),
  );
  const byFace = FACES.map((face) => [
    face,
    textures[face] ?? (face[1] === 'y' ? undefined : textures.side) ?? textures.all,
  ]);
  return Object.fromEntries(byFace.filter(([, pixels]) => pixels));
}

function resolveAnimation(name: string, animation: BlockAnimation, still: BlockTextures): Required<BlockAnimation> {
  const { frames, seconds = 0.2 } = checkFields(name, animation, { frames: 'other', seconds: 'number' });
  checkInteger(`${name}.frames.length`, checkArray(`${name}.frames`, frames).length, 1, MAX_FRAMES);
  return {
    frames: frames.map((frame, index) => ({ ...still, ...resolveTextures(`${name}.frames[${index}]`, frame) })),
    seconds: checkNumber(`${name}.seconds`, seconds, 0.001),
  };
}

/** Every picture that a block shows. */
export const picturesOf = ({ textures, animation }: Pick<Block, 'textures' | 'animation'>): Pixels[] =>
  [textures, ...(animation?.frames ?? [])].flatMap(Object.values);

function defaultMaterial(alpha: number, pictures: readonly Pixels[]): BlockMaterial {
  const kinds = pictures.map((picture) => alphaOf(picture).kind);
  return alpha < 1 || kinds.includes('glass') ? 'glass' : kinds.includes('cutout') ? 'cutout' : 'opaque';
}

function defaultColor(light: BlockLight, textured: boolean, isWater: boolean): Color {
  if (textured) return [1, 1, 1];
  if (isWater) return '#17506a';
  if (emits(light)) return levelsToTint(light.emission);
  if (new Set(light.filter).size > 1) return levelsToTint(light.filter.map((cost) => -cost));
  return [0.4, 0.4, 0.4];
}

/** Checks the definition of palette entry `id` and fills in its defaults. */
export function resolveBlock(definition: BlockDefinition, id: number): Block {
  const name = `palette[${id}]`;
  if (checkFields(name, definition, BLOCK_FIELDS).name === undefined) {
    throw invalidArgument(`${name}.name`, definition.name, 'a string');
  }
  const light = resolveLight(name, definition, id === 0 ? 0 : MAX_LEVEL);
  const still = resolveTextures(`${name}.textures`, definition.textures ?? {});
  const animation =
    definition.animation === undefined ? undefined : resolveAnimation(`${name}.animation`, definition.animation, still);
  const textures = { ...animation?.frames[0], ...still };
  const isWater = definition.material === 'water';
  const textured = Object.keys(textures).length > 0;
  const shape =
    definition.shape !== undefined
      ? checkShape(`${name}.shape`, definition.shape)
      : defaultShape(light, id > 0 && (textured || (definition.material ?? definition.color) !== undefined));
  const { crossed = definition.shape === 'cross', sway = 1, metal = 0, radiance } = definition;
  const isGlassLike = definition.material
    ? isWater || (definition.material === 'glass' && !textured)
    : shape[0] === CUBE && light.opacity < MAX_LEVEL && !emits(light) && !textured;
  const alpha = checkNumber(`${name}.alpha`, definition.alpha ?? (isGlassLike ? 0.35 + light.opacity / 25 : 1), 0, 1);
  const material = checkChoice(
    `${name}.material`,
    definition.material ?? defaultMaterial(alpha, picturesOf({ textures, animation })),
    MATERIALS,
  );
  const { roughness = Number(material === 'opaque' || material === 'cutout') } = definition;
  const coversCell = shape.some(({ min, max }) => max[0] - min[0] === 1 && max[2] - min[2] === 1);
  const block: Block = {
    name: definition.name,
    ...light,
    shape,
    crossed,
    sway: checkNumber(`${name}.sway`, sway, 0, 1),
    material,
    roughness: checkNumber(`${name}.roughness`, roughness, 0, 1),
    metal: checkNumber(`${name}.metal`, metal, 0, 1),
    color: checkColor(`${name}.color`, definition.color ?? defaultColor(light, textured, isWater), 1),
    alpha,
    textures,
    ...(animation && { animation }),
    ...(radiance !== undefined && { radiance: checkVec3(`${name}.radiance`, radiance, 0, MAX_RADIANCE) }),
    stopsRain: definition.stopsRain ?? (coversCell && !crossed),
  };
  const isEmpty =
    Math.max(block.opacity, ...block.emission, ...block.filter, block.closedFaces.length, shape.length) === 0;
  if (id === 0 && (!isEmpty || block.stopsRain)) {
    throw invalidArgument(
      name,
      block.name,
      'clear, dark and shapeless, because it fills every cell that was never set',
    );
  }
  return frozen(block);
}
