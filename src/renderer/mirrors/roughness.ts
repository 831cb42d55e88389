// How rough the things are that mirror, which says whether a frame needs a layer of mirrors, how fine, and how blurred.
import { constants } from '../../../wgsl/renderer/shading/surface.wgsl';
import type { Block } from '../../world/block.js';
import { QUAD_GROUPS, QUAD_WORDS } from '../../world/quads.js';
import type { StoredMesh } from '../quad-store.js';

/** The least and the most, or undefined if nothing mirrors. */
export type Roughness = readonly [least: number, most: number] | undefined;

export const unite = (a: Roughness, b: Roughness): Roughness =>
  a && b ? [Math.min(a[0], b[0]), Math.max(a[1], b[1])] : (a ?? b);

/** A map may make it as smooth as it likes. */
export function roughnessOf(roughness: number, isMapped: boolean): Roughness {
  if (isMapped) return [0, Math.min(roughness, constants.MATT_ROUGHNESS)];
  return roughness < constants.MATT_ROUGHNESS ? [roughness, roughness] : undefined;
}

export function roughnessOfBlock({ model, roughness, roughnessMaps }: Block): Roughness {
  if (!model) return roughnessOf(roughness, roughnessMaps !== undefined);
  return model.map((part) => roughnessOf(part.roughness ?? roughness, part.roughnessMap !== undefined)).reduce(unite);
}

/** `lenses` is the glass that bends, and `windows` the rest. */
export type MeshMirrors = Readonly<Record<'solid' | 'lenses' | 'windows' | 'water', Roughness>>;

function blocksIn({ quads, groupStarts }: StoredMesh, palette: readonly Block[], first: number, last = first): Block[] {
  const ids = new Set<number>();
  for (let quad = groupStarts[first]; quad < groupStarts[last + 1]; quad++)
    ids.add(quads[QUAD_WORDS * quad + 3] & 0xffff);
  // A game's meshes may be ahead of its palette.
  return [...ids].flatMap((id) => palette[id] ?? []);
}

const bends = ({ ior, model }: Block): boolean => ior > 1 && !model;
const overAll = (each: readonly Roughness[]): Roughness => each.reduce(unite, undefined);
/** What bends is traced however rough it is. */
const alwaysTraced = (block: Block): Roughness => roughnessOfBlock(block) ?? [block.roughness, block.roughness];

const known = /* @__PURE__ */ new WeakMap<StoredMesh, MeshMirrors>();

/** Without `hasSheen`, the solid quads are not looked at. */
export function mirrorsIn(mesh: StoredMesh, palette: readonly Block[], hasSheen: boolean): MeshMirrors {
  if (!known.has(mesh)) {
    const { cutout, model, glass, water } = QUAD_GROUPS;
    const solids = hasSheen ? [...blocksIn(mesh, palette, 0, cutout), ...blocksIn(mesh, palette, model)] : [];
    const glasses = blocksIn(mesh, palette, glass);
    known.set(mesh, {
      solid: overAll(solids.map(roughnessOfBlock)),
      lenses: overAll(glasses.filter(bends).map(alwaysTraced)),
      windows: overAll(glasses.filter((block) => !bends(block)).map(roughnessOfBlock)),
      water: overAll(blocksIn(mesh, palette, water).map(alwaysTraced)),
    });
  }
  return known.get(mesh)!;
}
