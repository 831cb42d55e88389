// Checks a palette entry, and fills in its defaults.
import {
  checkArray,
  checkCell,
  checkChoice,
  checkInteger,
  checkNumber,
  checkPositive,
  checkVec3,
} from '../core/checks.js';
import { checkColor, linearToSrgb, srgbToLinear, type Color } from '../core/color.js';
import { invalidArgument } from '../core/errors.js';
import { FACES, type Face } from '../core/faces.js';
import { checkFields, type Fields } from '../core/fields.js';
import { frozen } from '../core/frozen.js';
import { clamp, mix } from '../core/scalar.js';
import type { Vec3 } from '../core/vector.js';
import { picturesOfPart, resolveAnimation, resolveModel, type ModelPart } from './block-model.js';
import {
  MATERIALS,
  type Block,
  type BlockDefinition,
  type BlockMaterial,
  type BlockTextures,
  type BlockTint,
  type ShapeBox,
} from './block-types.js';
import { alphaOf, keepPicture, type Pixels } from './picture.js';

export const MAX_LEVEL = 15;
/** On screen, each level is this much of the one above. */
export const LEVEL_FALLOFF = 0.74;
const MAX_SHAPE_BOXES = 32;
export const MAX_IOR = 3;

export type { Block, BlockAnimation, BlockDefinition, BlockMaterial, BlockTextures, ShapeBox } from './block-types.js';

/** A box from its two corners, in sixteenths of a cell. */
export const sixteenths = (...corners: number[]): ShapeBox => ({
  min: corners.slice(0, 3).map((value) => value / 16),
  max: corners.slice(3).map((value) => value / 16),
});

type BlockLight = Pick<Block, 'opacity' | 'emission' | 'filter' | 'closedFaces'>;

export const CUBE: ShapeBox = { min: [0, 0, 0], max: [1, 1, 1] };
/** Its diagonals are a block long. */
const PLANT: ShapeBox = { min: [0.15, 0, 0.15], max: [0.85, 1, 0.85] };
const LAMP_RADIANCE = 7;
const MAX_RADIANCE = 1000;
const LEAST_SIDE = 1 / 64;
export const MAP_KINDS = ['normalMaps', 'roughnessMaps', 'glowMaps'] as const;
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
  ior: 'number',
  animation: 'other',
  color: 'other',
  alpha: 'number',
  textures: 'other',
  stopsRain: 'boolean',
  model: 'other',
  fluid: 'string',
  level: 'number',
  standsIn: 'other',
  normalMaps: 'other',
  roughnessMaps: 'other',
  glowMaps: 'other',
  tint: 'other',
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

const checkFaces = (name: string, faces: readonly Face[]): Face[] =>
  checkArray(name, faces).map((face, index) => checkChoice(`${name}[${index}]`, face, FACES));

function checkName(name: string, named: { readonly name: string }): string {
  if (named.name !== undefined) return named.name;
  throw invalidArgument(`${name}.name`, named.name, 'a string');
}

function resolveLight(name: string, definition: BlockDefinition, defaultOpacity: number): BlockLight {
  const { opacity = defaultOpacity, emission = 0, filter = [opacity, opacity, opacity], closedFaces = [] } = definition;
  return {
    opacity: checkInteger(`${name}.opacity`, opacity, 0, MAX_LEVEL),
    emission:
      typeof emission === 'number'
        ? Array<number>(3).fill(checkInteger(`${name}.emission`, emission, 0, MAX_LEVEL))
        : checkCell(`${name}.emission`, emission, 0, MAX_LEVEL),
    filter: checkCell(`${name}.filter`, filter, 0, MAX_LEVEL),
    closedFaces: checkFaces(`${name}.closedFaces`, closedFaces),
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

function resolveTextures(name: string, given: BlockTextures = {}): BlockTextures {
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

function resolveTint(name: string, tint: BlockTint): Block['tint'] {
  const fields = { name: 'string', color: 'other', faces: 'other', masks: 'other' } as const;
  const { color = '#fff', masks, faces = masks ? [] : FACES } = checkFields(name, tint, fields);
  return {
    name: checkName(name, tint),
    color: checkColor(`${name}.color`, color, 1),
    faces: checkFaces(`${name}.faces`, faces),
    masks: resolveTextures(`${name}.masks`, masks),
  };
}

function resolveWater(name: string, definition: BlockDefinition, earlier: readonly Block[]): Block | undefined {
  if (definition.standsIn === undefined) return undefined;
  const water = earlier.find((block, id) => definition.standsIn === block.name || definition.standsIn === id);
  if (water?.material === 'water' && definition.material !== 'water' && definition.fluid === undefined) return water;
  throw invalidArgument(name, definition.standsIn, 'an earlier water, or left out for a fluid');
}

/** The box around a model, cut to its cell, and never flat. */
function boxAround(model: readonly ModelPart[]): ShapeBox {
  const along = [0, 1, 2].map((axis) => model.flatMap(({ positions }) => positions.filter((_, at) => at % 3 === axis)));
  const min = along.map((values) => clamp(Math.min(...values), 0, 1 - LEAST_SIDE));
  return { min, max: along.map((values, axis) => clamp(Math.max(...values), min[axis] + LEAST_SIDE, 1)) };
}

/** Every picture that a block shows, or is shaded by. */
export const picturesOf = (block: Block): Pixels[] => [
  ...[
    block.textures,
    ...(block.animation?.frames ?? []),
    block.tint?.masks,
    ...MAP_KINDS.map((kind) => block[kind]),
  ].flatMap((textures) => Object.values(textures ?? {})),
  ...(block.model ?? []).flatMap(picturesOfPart),
];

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

/** Checks the definition of palette entry `id` and fills in its defaults. `earlier` are the entries before it. */
export function resolveBlock(
  definition: BlockDefinition,
  id: number,
  earlier: readonly Block[],
  name = `palette[${id}]`,
): Block {
  checkName(name, checkFields(name, definition, BLOCK_FIELDS));
  const { fluid, tint, level = 1 } = definition;
  const isFluid = fluid !== undefined;
  if (isFluid ? definition.model || definition.crossed : level !== 1)
    throw invalidArgument(`${name}.fluid`, fluid, 'given with a level, and with no model or crossed planes');
  const model = definition.model === undefined ? undefined : resolveModel(`${name}.model`, definition.model);
  const water = resolveWater(`${name}.standsIn`, definition, earlier);
  const light = resolveLight(name, definition, id === 0 || water ? 0 : MAX_LEVEL);
  const still = resolveTextures(`${name}.textures`, definition.textures);
  const animation =
    definition.animation === undefined
      ? undefined
      : resolveAnimation(`${name}.animation`, definition.animation, (frameName, frame) => ({
          ...still,
          ...resolveTextures(frameName, frame),
        }));
  const textures = { ...animation?.frames[0], ...still };
  const isWater = definition.material === 'water';
  const shown = [
    ...[textures, ...(animation?.frames ?? [])].flatMap(Object.values),
    ...(model ?? []).flatMap(({ texture }) => texture ?? []),
  ];
  const textured = shown.length > 0;
  let shape = defaultShape(
    light,
    id > 0 && (textured || (definition.material ?? definition.color ?? tint) !== undefined),
  );
  if (model) shape = [boxAround(model)];
  if (definition.shape !== undefined) shape = checkShape(`${name}.shape`, definition.shape);
  if (isFluid) shape = [{ min: CUBE.min, max: [1, checkPositive(`${name}.level`, level, 1), 1] }];
  const { crossed = definition.shape === 'cross', sway = 1, metal = 0, ior = 1, radiance } = definition;
  const isGlassLike = definition.material
    ? isWater || (definition.material === 'glass' && !textured)
    : shape[0] === CUBE && light.opacity < MAX_LEVEL && !emits(light) && !textured;
  const alpha = checkNumber(`${name}.alpha`, definition.alpha ?? (isGlassLike ? 0.35 + light.opacity / 25 : 1), 0, 1);
  const material = checkChoice(`${name}.material`, definition.material ?? defaultMaterial(alpha, shown), MATERIALS);
  const { roughness = Number(material === 'opaque' || material === 'cutout') } = definition;
  const coversCell = shape.some(({ min, max }) => max[0] - min[0] === 1 && max[2] - min[2] === 1);
  const block: Block = {
    name: definition.name,
    ...light,
    // The water's light has no say in the block's default shape and colour.
    ...(water &&
      definition.opacity === undefined && {
        opacity: water.opacity,
        filter: definition.filter ? light.filter : water.filter,
      }),
    ...(water && { standsIn: earlier.indexOf(water) }),
    shape,
    crossed,
    sway: checkNumber(`${name}.sway`, sway, 0, 1),
    material,
    roughness: checkNumber(`${name}.roughness`, roughness, 0, 1),
    metal: checkNumber(`${name}.metal`, metal, 0, 1),
    ior: checkNumber(`${name}.ior`, ior, 1, MAX_IOR),
    color: checkColor(
      `${name}.color`,
      definition.color ?? defaultColor(light, Boolean(textured || model || tint), isWater),
      1,
    ),
    alpha,
    textures,
    ...(animation && { animation }),
    ...(model && { model }),
    ...(isFluid && { fluid, level }),
    ...(tint !== undefined && { tint: resolveTint(`${name}.tint`, tint) }),
    ...(radiance !== undefined && { radiance: checkVec3(`${name}.radiance`, radiance, 0, MAX_RADIANCE) }),
    stopsRain: definition.stopsRain ?? (water?.stopsRain || (coversCell && !crossed)),
  };
  for (const kind of MAP_KINDS)
    if (definition[kind] !== undefined)
      Object.assign(block, { [kind]: resolveTextures(`${name}.${kind}`, definition[kind]) });
  const isEmpty =
    Math.max(block.opacity, ...block.emission, ...block.filter, block.closedFaces.length, shape.length) === 0;
  if (id === 0 && (!isEmpty || block.stopsRain || model)) {
    throw invalidArgument(
      name,
      block.name,
      'clear, dark and shapeless, because it fills every cell that was never set',
    );
  }
  return frozen(block);
}
