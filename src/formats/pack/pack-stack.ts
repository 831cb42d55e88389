// Open packs, and the palettes that they make. A bad file costs only the blocks that use it.
import { FulgurError } from '../../core/errors.js';
import type { BlockDefinition } from '../../world/block.js';
import { MAX_TEXTURE_SIDE } from '../../world/picture.js';
import { VoxelWorld } from '../../world/voxel-world.js';
import { BIOME_TINTS, type ColorMaps } from '../minecraft/biomes.js';
import { blockOf, listNames, plainBlock, reportUnknown } from '../minecraft/blocks.js';
import { KNOWN_NAMES } from '../minecraft/known-names.js';
import type { BlockState } from '../minecraft/state.js';
import { Assets } from './assets.js';
import { bakeState } from './pack-block.js';
import { pathOf, type PackFiles } from './pack-files.js';

type Warn = (message: string) => void;

/** Pictures are shrunk to the first of these at which the palette holds them all. 256 would take the room of 512. */
const SIDES = [MAX_TEXTURE_SIDE, 128, 64, 32, 16];
/** Of a whole palette. Each state has its own, so a small pack could otherwise fill the memory. */
const MAX_TRIANGLES = 2 ** 21;
const MAX_WARNINGS = 20;
const JAR_HINT = " Give the game's jar as the first pack.";

/** What kept blocks from having a pack's look. */
class Losses {
  /** The names of blocks, by cause. */
  readonly failed = new Map<string, string[]>();
  readonly absent: BlockState[] = [];

  fail(cause: string, block: string): void {
    if (!this.failed.has(cause)) this.failed.set(cause, []);
    this.failed.get(cause)!.push(block);
  }

  reportFailed(warn: Warn): void {
    const causes = [...this.failed];
    for (const [cause, blocks] of causes.slice(0, MAX_WARNINGS)) {
      const hint = cause.includes('has assets/minecraft/') ? JAR_HINT : '';
      warn(`${cause} These blocks keep a plain look: ${listNames(blocks, 5)}.${hint}`);
    }
    const others = causes.slice(MAX_WARNINGS).flatMap(([, blocks]) => blocks);
    if (others.length > 0) warn(`For other such faults, these blocks keep a plain look: ${listNames(others)}.`);
  }

  reportAbsent(warn: Warn): void {
    const painted = this.absent.map(({ name }) => name).filter((name) => KNOWN_NAMES.has(name));
    if (painted.length > 0)
      warn(`No pack has the block states of ${listNames(painted, 5)}, which keep a plain look.${JAR_HINT}`);
    reportUnknown(this.absent, warn);
  }
}

function readColorMaps(assets: Assets): ColorMaps {
  const maps: ColorMaps = {};
  for (const name of BIOME_TINTS.filter((tint) => tint !== 'water')) {
    try {
      if (assets.files.has(pathOf('textures', `colormap/${name}`))) maps[name] = assets.picture(`colormap/${name}`);
    } catch (error) {
      // The built-in colours stand in.
      if (!(error instanceof FulgurError)) throw error;
    }
  }
  return maps;
}

export class PackStack {
  readonly assets: Assets;
  readonly colorMaps: ColorMaps;

  constructor(files: PackFiles) {
    this.assets = new Assets(files);
    this.colorMaps = readColorMaps(this.assets);
  }

  /** Undefined for a block that neither the game nor a pack has. */
  blockOf(state: BlockState, warn: Warn): BlockDefinition | undefined {
    const losses = new Losses();
    const block = this.#bake(state, MAX_TEXTURE_SIDE, losses);
    losses.reportFailed(warn);
    return losses.absent.length > 0 ? blockOf(state) : block;
  }

  /** An empty world whose ids from 1 are these states. */
  worldOf(states: readonly BlockState[], warn: Warn, sides = SIDES): VoxelWorld {
    const [maxSide, ...smaller] = sides;
    const [world, losses] = [new VoxelWorld({ palette: [{ name: 'air' }] }), new Losses()];
    try {
      let triangles = 0;
      for (const state of states) {
        const isFull = triangles > MAX_TRIANGLES;
        if (isFull) losses.fail(`The file's models have more than ${MAX_TRIANGLES} triangles.`, state.name);
        const block = isFull ? plainBlock(state) : this.#bake(state, maxSide, losses);
        world.addBlockType(block);
        for (const { indices } of [block.model ?? []].flat()) triangles += indices.length / 3;
      }
    } catch (error) {
      if (!(error instanceof FulgurError) || error.code !== 'limit-exceeded' || smaller.length === 0) throw error;
      return this.worldOf(states, warn, smaller);
    }
    if (maxSide < MAX_TEXTURE_SIDE)
      warn(`The textures were shrunk to ${maxSide} pixels a side, so that the palette holds them all.`);
    losses.reportFailed(warn);
    losses.reportAbsent(warn);
    return world;
  }

  #bake(state: BlockState, maxSide: number, losses: Losses): BlockDefinition {
    try {
      const block = bakeState(state, { assets: this.assets, colorMaps: this.colorMaps, maxSide });
      if (block) return block;
      losses.absent.push(state);
    } catch (error) {
      if (!(error instanceof FulgurError)) throw error;
      losses.fail(error.message, state.name);
    }
    return plainBlock(state);
  }
}
