// A file's biomes as seen from above, and the maps of tints that they make.
import type { Vec3 } from '../../core/vector.js';
import { setTint } from '../../world/tints.js';
import type { VoxelWorld } from '../../world/voxel-world.js';
import type { Dimension } from '../settings.js';
import { BIOME_TINTS, biomeColor, dimensionOfBiome, type ColorMaps } from './biomes.js';

/** The game has a biome for each square of this many columns a side. */
const SQUARE = 4;
/** In squares. */
const TILE = 4;
const TILE_COLUMNS = TILE * SQUARE;
/** A tile's squares and a ring around them. */
const PATCH = TILE + 2;
/** By a column's place in its square: the shares of the squares before, at and after it in a blur 9 columns wide. */
const SHARES = [0, 1, 2, 3].map((place) => [(4 - place) / 9, 4 / 9, (1 + place) / 9]);

const keyOf = (tileX: number, tileZ: number): number => tileX * 2 ** 27 + tileZ;

interface Tile {
  readonly x: number;
  readonly z: number;
  readonly biomes: (string | undefined)[];
}

/** The bytes of a tile's columns, from the colours of its patch. Squares without a biome do not count. */
function blur(patch: readonly (Vec3 | undefined)[]): Uint8Array {
  const bytes = new Uint8Array(3 * TILE_COLUMNS ** 2);
  for (let column = 0; column < TILE_COLUMNS ** 2; column++) {
    const [x, z] = [column % TILE_COLUMNS, Math.floor(column / TILE_COLUMNS)];
    let [red, green, blue, total] = [0, 0, 0, 0];
    for (let down = 0; down < 3; down++) {
      for (let across = 0; across < 3; across++) {
        const color = patch[(x >> 2) + across + PATCH * ((z >> 2) + down)];
        if (!color) continue;
        const share = SHARES[x & 3][across] * SHARES[z & 3][down];
        red += share * color[0];
        green += share * color[1];
        blue += share * color[2];
        total += share;
      }
    }
    bytes[3 * column] = Math.round(red / total);
    bytes[3 * column + 1] = Math.round(green / total);
    bytes[3 * column + 2] = Math.round(blue / total);
  }
  return bytes;
}

export class BiomeMap {
  readonly #tiles = new Map<number, Tile>();
  /** How often each biome was set. */
  readonly #counts = new Map<string, number>();

  /** Sets the square that holds a column. */
  set(x: number, z: number, biome: string): void {
    const key = keyOf(x >> 4, z >> 4);
    if (!this.#tiles.has(key)) this.#tiles.set(key, { x: x >> 4, z: z >> 4, biomes: [] });
    this.#tiles.get(key)!.biomes[((x >> 2) & 3) + (z & 12)] = biome;
    this.#counts.set(biome, (this.#counts.get(biome) ?? 0) + 1);
  }

  /** That of most of the game's own biomes. A mod's could lie anywhere. */
  get dimension(): Dimension {
    const votes = { overworld: 0, nether: 0, end: 0 };
    for (const [biome, count] of this.#counts) if (!biome.includes(':')) votes[dimensionOfBiome(biome)] += count;
    return (['nether', 'end'] as const).find((dimension) => votes[dimension] > votes.overworld) ?? 'overworld';
  }

  /** Paints the maps that the world's blocks use. */
  paint(world: VoxelWorld, colorMaps?: ColorMaps): void {
    const used = BIOME_TINTS.filter((name) => world.palette.some(({ tint }) => tint?.name === name));
    const patches = Array.from(this.#tiles.values(), (tile) => ({ tile, patch: this.#patchAround(tile) }));
    for (const tint of used) {
      const colors = new Map<string | undefined, Vec3>();
      for (const biome of this.#counts.keys()) colors.set(biome, biomeColor(biome, tint, colorMaps));
      for (const { tile, patch } of patches) {
        const box = {
          origin: [TILE_COLUMNS * tile.x, 0, TILE_COLUMNS * tile.z],
          size: [TILE_COLUMNS, 1, TILE_COLUMNS],
        };
        setTint(world, tint, box, blur(patch.map((biome) => colors.get(biome))));
      }
    }
  }

  #patchAround(tile: Tile): (string | undefined)[] {
    const usual = tile.biomes.find(Boolean);
    return Array.from({ length: PATCH ** 2 }, (_, at) => {
      const [x, z] = [TILE * tile.x + (at % PATCH) - 1, TILE * tile.z + Math.floor(at / PATCH) - 1];
      const holder = this.#tiles.get(keyOf(x >> 2, z >> 2));
      // A schematic may cover only a part of a tile.
      return holder?.biomes[(x & 3) + TILE * (z & 3)] ?? (holder === tile ? usual : undefined);
    });
  }
}
