// The block states, models and textures of some packs, each read once.
import { FulgurError } from '../../core/errors.js';
import { MAX_TEXTURE_SIDE, type Pixels } from '../../world/picture.js';
import { checkLimit } from '../limits.js';
import { pathOf, type PackFiles } from './pack-files.js';
import { decodePng } from './png.js';
import {
  BLOCK_STATES,
  checkJson,
  MODEL,
  parseJson,
  TEXTURE_META,
  type BlockStatesFile,
  type Element,
  type ModelFile,
} from './schemas.js';
import { shrinkSprite, spriteOf, type Sprite } from './sprites.js';

const MAX_PARENTS = 32;
/** Of all the pictures that are decoded: 1 GiB. */
const MAX_DECODED_PIXELS = 2 ** 28;

/** A model with what it inherits. */
export interface FlatModel {
  readonly elements: readonly Element[];
  /** The id of the texture that a face names. Undefined for a face that Blockbench exported without one. */
  textureOf(variable: string): string | undefined;
}

/** Remembers a refusal too, so that many blocks do not each pay for one bad file. */
function once<Value>(known: Map<string, Value | FulgurError>, key: string, make: () => Value): Value {
  if (!known.has(key)) {
    try {
      known.set(key, make());
    } catch (error) {
      if (!(error instanceof FulgurError)) throw error;
      known.set(key, error);
    }
  }
  const value = known.get(key)!;
  if (value instanceof FulgurError) throw value;
  return value;
}

export class Assets {
  readonly files: PackFiles;
  readonly #states = new Map<string, BlockStatesFile | FulgurError>();
  readonly #models = new Map<string, ModelFile | FulgurError>();
  readonly #sprites = new Map<string, Sprite | FulgurError>();
  #decodedPixels = 0;

  constructor(files: PackFiles) {
    this.files = files;
  }

  blockStates(id: string): BlockStatesFile | undefined {
    const path = pathOf('blockstates', id);
    if (!this.files.has(path)) return undefined;
    return once(this.#states, path, () => checkJson(path, BLOCK_STATES, this.#json(path)));
  }

  model(id: string): ModelFile {
    const path = pathOf('models', id);
    return once(this.#models, path, () => checkJson(path, MODEL, this.#json(path)));
  }

  /** deepslate's own `flatten` never returns from a cycle of parents or of texture variables. */
  flatten(what: string, model: ModelFile): FlatModel {
    const textures = new Map<string, string>();
    let elements: readonly Element[] | undefined;
    for (let next = model, depth = 0; ; depth++) {
      if (depth > MAX_PARENTS)
        throw new FulgurError('limit-exceeded', `${what} has more than ${MAX_PARENTS} parents, or is its own parent.`);
      if (next.loader && !next.elements && !elements)
        throw new FulgurError('unsupported-format', `A mod's loader, ${next.loader.slice(0, 80)}, makes the model.`);
      elements ??= next.elements;
      for (const [variable, value] of Object.entries(next.textures))
        if (!textures.has(variable)) textures.set(variable, value);
      const { parent } = next;
      if (!parent || /^(minecraft:)?builtin\//.test(parent)) break;
      // Above the elements, a parent such as block/block says only how the block is held in the hand.
      if (elements && !this.files.has(pathOf('models', parent))) break;
      next = this.model(parent);
    }
    const textureOf = (variable: string): string | undefined => {
      let name = variable.replace(/^#/, '');
      if (name === 'missing' && !textures.has(name)) return undefined;
      for (let step = 0; step < MAX_PARENTS && textures.has(name); step++) {
        const value = textures.get(name)!;
        if (!value.startsWith('#')) return value;
        name = value.slice(1);
      }
      throw new FulgurError('corrupt-file', `${what} has no texture for ${variable.slice(0, 80)}.`);
    };
    return { elements: elements ?? [], textureOf };
  }

  picture(id: string): Pixels {
    const path = pathOf('textures', id);
    checkLimit('pixels in the textures that are used', this.#decodedPixels, MAX_DECODED_PIXELS, 'The stack of packs');
    const picture = decodePng(path, this.files.read(path));
    this.#decodedPixels += picture.width * picture.height;
    return picture;
  }

  sprite(id: string, maxSide: number): Sprite {
    const path = pathOf('textures', id);
    return once(this.#sprites, `${maxSide} ${path}`, () => {
      if (maxSide < MAX_TEXTURE_SIDE) return shrinkSprite(this.sprite(id, MAX_TEXTURE_SIDE), maxSide);
      const meta = `${path}.mcmeta`;
      const animation = this.files.has(meta) ? checkJson(meta, TEXTURE_META, this.#json(meta)).animation : undefined;
      return spriteOf(path, this.picture(id), animation, maxSide);
    });
  }

  #json(path: string): unknown {
    return parseJson(path, this.files.read(path));
  }
}
