// Colours that vary by column, as biomes' do. They are kept beside a world, so that one without them carries no such code.
import { checkBox, describeBox, footprintOf, splitBox, type Box } from '../core/box.js';
import { checkCell } from '../core/checks.js';
import { checkColor, linearToSrgb, srgbToLinear, type Color } from '../core/color.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import type { Vec3 } from '../core/vector.js';
import { CHUNK_LAYER, CHUNK_SIDE, chunkKey, indexInChunk } from './chunk.js';
import { checkWorld, type VoxelWorld } from './voxel-world.js';
import { WorldWatcher } from './watcher.js';

const MAX_TINT_MAPS = 16;
/** In one call. */
const MAX_COLUMNS = 2 ** 24;

export class TintMaps {
  /** By name, then by chunk: sRGB bytes for each column, with an alpha of 0 where it has no colour. */
  readonly maps = new Map<string, Map<string, Uint8Array<ArrayBuffer>>>();
  readonly #watchers = new Set<WeakRef<WorldWatcher>>();

  /** Its boxes lie at a height of 0. */
  watch(region: Box): WorldWatcher {
    const watcher = new WorldWatcher(region);
    this.#watchers.add(new WeakRef(watcher));
    return watcher;
  }

  /** `bytesAt` gives a column's red, green and blue. Without it the columns lose theirs. */
  paint(name: string, box: Box, bytesAt?: (x: number, z: number) => ArrayLike<number>): void {
    const tiles = this.maps.get(name) ?? new Map<string, Uint8Array<ArrayBuffer>>();
    this.maps.set(name, tiles);
    for (const part of splitBox(footprintOf(box), [CHUNK_SIDE, 1, CHUNK_SIDE])) {
      const { origin, size } = part;
      const tile = tiles.get(chunkKey(origin)) ?? new Uint8Array(4 * CHUNK_LAYER);
      for (let z = origin[2]; z < origin[2] + size[2]; z++) {
        for (let x = origin[0]; x < origin[0] + size[0]; x++) {
          const at = 4 * indexInChunk(x, 0, z);
          tile.set(bytesAt?.(x, z) ?? [0, 0, 0], at);
          tile[at + 3] = bytesAt ? 255 : 0;
        }
      }
      if (bytesAt || tile.some(Boolean)) tiles.set(chunkKey(origin), tile);
      else tiles.delete(chunkKey(origin));
      this.#tell(part);
    }
  }

  #tell(changed: Box): void {
    for (const reference of this.#watchers) {
      const watcher = reference.deref();
      if (watcher) watcher.record(changed);
      else this.#watchers.delete(reference);
    }
  }
}

const mapsByWorld = /* @__PURE__ */ new WeakMap<VoxelWorld, TintMaps>();

export function tintMapsOf(world: VoxelWorld): TintMaps {
  if (!mapsByWorld.has(world)) mapsByWorld.set(world, new TintMaps());
  return mapsByWorld.get(world)!;
}

function checkTintName(name: string): void {
  if (typeof name !== 'string') throw invalidArgument('name', name, 'a string');
}

/**
 * Paints a box's columns in one of a world's maps of tints: with one colour, or with sRGB red, green and blue for each
 * column at `x + sx * z`. With `undefined` they lose theirs, which frees the memory.
 */
export function setTint(world: VoxelWorld, name: string, box: Box, tint: Color | Uint8Array | undefined): void {
  const tints = tintMapsOf(checkWorld(world));
  checkTintName(name);
  const checked = checkBox('box', box);
  const { origin, size } = checked;
  const columns = size[0] * size[2];
  if (columns > MAX_COLUMNS)
    throw new FulgurError('limit-exceeded', `box (${describeBox(checked)}) has over ${MAX_COLUMNS} columns.`);
  if (!tints.maps.has(name) && tints.maps.size === MAX_TINT_MAPS)
    throw new FulgurError('limit-exceeded', `A world holds at most ${MAX_TINT_MAPS} maps of tints.`);
  if (tint === undefined) return tints.paint(name, checked);
  if (!(tint instanceof Uint8Array)) {
    const bytes = checkColor('tint', tint, 1).map((value) => Math.round(255 * linearToSrgb(value)));
    return tints.paint(name, checked, () => bytes);
  }
  if (tint.length !== 3 * columns)
    throw invalidArgument('tint.length', tint.length, `${3 * columns}, three for each column`);
  tints.paint(name, checked, (x, z) => {
    const at = 3 * (x - origin[0] + size[0] * (z - origin[2]));
    return tint.subarray(at, at + 3);
  });
}

/** The linear colour that a map has in a cell's column, if it has one. */
export function tintAt(world: VoxelWorld, name: string, cell: Vec3): Vec3 | undefined {
  const tints = tintMapsOf(checkWorld(world));
  checkTintName(name);
  const [x, , z] = checkCell('cell', cell);
  const at = 4 * indexInChunk(x, 0, z);
  const tile = tints.maps.get(name)?.get(chunkKey([x, 0, z]));
  return tile?.[at + 3] ? Array.from(tile.subarray(at, at + 3), (byte) => srgbToLinear(byte / 255)) : undefined;
}
