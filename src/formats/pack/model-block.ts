// A palette entry from one block model, such as Blockbench exports.
import { FulgurError, invalidArgument } from '../../core/errors.js';
import { checkPlain } from '../../core/fields.js';
import { resolveBlock, type BlockDefinition } from '../../world/block.js';
import type { BlockTint } from '../../world/block-types.js';
import { checkPixels, MAX_TEXTURE_SIDE, type Pixels } from '../../world/picture.js';
import { isBytes, toBytes, type Bytes } from '../folder.js';
import type { Packs } from '../packs.js';
import { Assets } from './assets.js';
import { bakeLook, lightOfQuads } from './bake.js';
import { PackFiles, pathOf } from './pack-files.js';
import type { PackStack } from './pack-stack.js';
import { decodePng } from './png.js';
import { quadsOf, UNTURNED } from './quads.js';
import { checkJson, MODEL, parseJson, type ModelFile } from './schemas.js';
import { spriteOf, type Sprite } from './sprites.js';

export interface ModelBlockOptions {
  /** Default: the model's id, or `model`. */
  readonly name?: string;
  /** PNG files or pixels, each under a texture's id, the last part of that, or its key in the model's `textures`. */
  readonly textures?: Readonly<Record<string, Bytes | Pixels>>;
  /** Where parents and other textures are looked for. */
  readonly packs?: Packs;
  /** For the faces that have a `tintindex`. Default: none is tinted. */
  readonly tint?: Pick<BlockTint, 'name' | 'color'>;
}

const WHAT = 'The model';
const MAX_GIVEN_SIDE = 4096;

function readModel(model: unknown, assets: Assets): ModelFile {
  if (typeof model === 'string' && !model.trimStart().startsWith('{')) return assets.model(model);
  const given = typeof model === 'string' ? new TextEncoder().encode(model) : model;
  const json = isBytes(given) ? parseJson(WHAT, toBytes(given)) : checkPlain('model', given);
  if (['meta', 'minecraft:geometry'].some((key) => key in Object(json))) {
    throw new FulgurError(
      'unsupported-format',
      `${WHAT} is a Blockbench project or of Bedrock Edition. Export it from Blockbench as a Java block model.`,
    );
  }
  return checkJson(WHAT, MODEL, json);
}

function readSprites(textures: NonNullable<ModelBlockOptions['textures']>): Map<string, Sprite> {
  const sprites = Object.entries(checkPlain('options.textures', textures)).map(([key, given]): [string, Sprite] => {
    const name = `options.textures[${JSON.stringify(key)}]`;
    const picture = isBytes(given) ? decodePng(name, toBytes(given)) : checkPixels(name, given, MAX_GIVEN_SIDE);
    // The caller's own object, so that blocks that are given the same share it.
    return [key.replace(/\.png$/, ''), spriteOf(name, isBytes(given) ? picture : given, undefined, MAX_TEXTURE_SIDE)];
  });
  return new Map(sprites);
}

export function bakeModelBlock(
  model: unknown,
  options: ModelBlockOptions,
  stack: PackStack | undefined,
): BlockDefinition {
  const assets = stack?.assets ?? new Assets(new PackFiles());
  const [file, given] = [readModel(model, assets), readSprites(options.textures ?? {})];
  const findSprite = (id: string): Sprite => {
    const variables = Object.keys(file.textures).filter((variable) => file.textures[variable] === id);
    const key = [id, id.split(/[:/]/).at(-1)!, ...variables].find((each) => given.has(each));
    if (key !== undefined) return given.get(key)!;
    if (assets.files.has(pathOf('textures', id))) return assets.sprite(id, MAX_TEXTURE_SIDE);
    throw invalidArgument(
      `options.textures[${JSON.stringify(id.slice(0, 80))}]`,
      undefined,
      'given, since the model uses it and no pack has it',
    );
  };
  const quads = quadsOf(assets.flatten(WHAT, file), UNTURNED, findSprite);
  const look = bakeLook(quads, options.tint);
  if (!look) throw invalidArgument('model', model, 'a block model that has faces with textures');
  const { name = typeof model === 'string' && !model.includes('{') ? model : 'model', tint } = options;
  // Checks a tint that no face uses too.
  resolveBlock({ name, tint }, 1, [], 'options');
  return { name, ...lightOfQuads(quads), ...look };
}
