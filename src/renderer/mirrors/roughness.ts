// How rough the things are that mirror, which says whether a frame needs a layer of mirrors, how fine, and how blurred.
import { constants } from '../../../wgsl/renderer/shading/surface.wgsl';
import { FACES } from '../../core/faces.js';
import type { Block } from '../../world/block.js';
import { WHITE_PICTURE, type Pixels } from '../../world/picture.js';
import { QUAD_GROUPS, QUAD_WORDS } from '../../world/quads.js';
import type { StoredMesh } from '../quad-store.js';

/** The least and the most, or undefined if nothing mirrors. */
export type Roughness = readonly [least: number, most: number] | undefined;

export const unite = (a: Roughness, b: Roughness): Roughness =>
  a && b ? [Math.min(a[0], b[0]), Math.max(a[1], b[1])] : (a ?? b);

const overAll = (each: readonly Roughness[]): Roughness => each.reduce(unite, undefined);

/** Thousands of blocks may share one map. */
const redRanges = /* @__PURE__ */ new WeakMap<Pixels, readonly number[]>();

function redRangeOf(map: Pixels): readonly number[] {
  if (!redRanges.has(map)) {
    let [least, most] = [255, 0];
    for (let at = 0; at < map.data.length; at += 4) {
      least = Math.min(least, map.data[at]);
      most = Math.max(most, map.data[at]);
    }
    redRanges.set(map, [least / 255, most / 255]);
  }
  return redRanges.get(map)!;
}

export function roughnessOf(roughness: number, map: Pixels = WHITE_PICTURE): Roughness {
  const [least, most] = redRangeOf(map).map((share) => share * roughness);
  return least < constants.MATT_ROUGHNESS ? [least, Math.min(most, constants.MATT_ROUGHNESS)] : undefined;
}

export function roughnessOfBlock({ model, roughness, roughnessMaps }: Block): Roughness {
  if (model) return overAll(model.map((part) => roughnessOf(part.roughness ?? roughness, part.roughnessMap)));
  return overAll(FACES.map((face) => roughnessOf(roughness, roughnessMaps?.[face])));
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
/** What bends is traced however rough it is. */
const alwaysTraced = (block: Block): Roughness => roughnessOfBlock(block) ?? [block.roughness, block.roughness];

const known = /* @__PURE__ */ new WeakMap<StoredMesh, MeshMirrors>();

/** Without `hasMirrors`, the solid quads are not looked at. */
export function mirrorsIn(mesh: StoredMesh, palette: readonly Block[], hasMirrors: boolean): MeshMirrors {
  if (!known.has(mesh)) {
    const { cutout, model, glass, water } = QUAD_GROUPS;
    const solids = hasMirrors ? [...blocksIn(mesh, palette, 0, cutout), ...blocksIn(mesh, palette, model)] : [];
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
