// Resource packs as callers give them. The code that reads them loads only when there are some.
import { invalidArgument } from '../core/errors.js';
import type { Bytes, Folder } from './folder.js';
import type { PackStack } from './pack/pack-stack.js';

/** The bytes of a zip or a jar, or a folder. */
export type PackSource = Bytes | Folder;

/** Packs that are open, so that the blocks made from them share their pictures. */
export interface ResourcePacks {
  /** The ids of the blocks that they have states for, such as `minecraft:stone`. */
  readonly blocks: readonly string[];
  /** The ids of their models, such as `minecraft:block/stone`. */
  readonly models: readonly string[];
}

export type Packs = readonly PackSource[] | ResourcePacks;

const stacks = /* @__PURE__ */ new WeakMap<object, PackStack>();

/** Opens packs for several calls. Later ones override earlier ones, so the game's jar comes first. */
export async function readPacks(sources: readonly PackSource[]): Promise<ResourcePacks> {
  const { openPacks, PackStack } = await import('./pack/index.js');
  const files = await openPacks(sources);
  const packs = Object.freeze({ blocks: files.list('blockstates'), models: files.list('models') });
  stacks.set(packs, new PackStack(files));
  return packs;
}

export async function stackOf(packs: Packs | undefined): Promise<PackStack | undefined> {
  if (packs === undefined) return undefined;
  if (Array.isArray(packs)) return packs.length > 0 ? stacks.get(await readPacks(packs)) : undefined;
  if (stacks.has(packs)) return stacks.get(packs);
  throw invalidArgument('options.packs', packs, 'an array of packs, or what readPacks returns');
}
