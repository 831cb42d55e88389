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
    // A kept picture copies its bytes each time that they are asked for.
    const { data } = map;
    let [least, most] = [255, 0];
    for (let at = 0; at < data.length; at += 4) {
      least = Math.min(least, data[at]);
      most = Math.max(most, data[at]);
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
  // Most quads repeat the block before them.
  for (let quad = groupStarts[first], before = -1; quad < groupStarts[last + 1]; quad++) {
    const id = quads[QUAD_WORDS * quad + 3] & 0xffff;
    if (id !== before) ids.add(id);
    before = id;
  }
  return [...ids].flatMap((id) => palette[id] ?? []);
}

const bends = ({ ior, model }: Block): boolean => ior > 1 && !model;
/** What bends is traced however rough it is. */
const alwaysTraced = (block: Block): Roughness => roughnessOfBlock(block) ?? [block.roughness, block.roughness];

function findMirrors(mesh: StoredMesh, palette: readonly Block[], hasMirrors: boolean): MeshMirrors {
  const { cutout, model, glass, water } = QUAD_GROUPS;
  const solids = hasMirrors ? [...blocksIn(mesh, palette, 0, cutout), ...blocksIn(mesh, palette, model)] : [];
  const glasses = blocksIn(mesh, palette, glass);
  return {
    solid: overAll(solids.map(roughnessOfBlock)),
    lenses: overAll(glasses.filter(bends).map(alwaysTraced)),
    windows: overAll(glasses.filter((block) => !bends(block)).map(roughnessOfBlock)),
    water: overAll(blocksIn(mesh, palette, water).map(alwaysTraced)),
  };
}

function highestIdIn({ quads }: StoredMesh): number {
  let highest = 0;
  for (let at = QUAD_WORDS - 1; at < quads.length; at += QUAD_WORDS) highest = Math.max(highest, quads[at] & 0xffff);
  return highest;
}

const known = /* @__PURE__ */ new WeakMap<StoredMesh, MeshMirrors>();

/** Without `hasMirrors`, the solid quads are not looked at. */
export function mirrorsIn(mesh: StoredMesh, palette: readonly Block[], hasMirrors: boolean): MeshMirrors {
  const found = known.get(mesh) ?? findMirrors(mesh, palette, hasMirrors);
  // A game's meshes may be ahead of its palette.
  if (!known.has(mesh) && highestIdIn(mesh) < palette.length) known.set(mesh, found);
  return found;
}
