import { boxVolume, checkBox, describeBox, joinBoxes, splitBox, tilesOf, type Box } from '../core/box.js';
import { checkArray, checkCell, checkInteger } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { checkFields } from '../core/fields.js';
import { add, type Vec3 } from '../core/vector.js';
import { picturesOf, resolveBlock, type Block, type BlockDefinition } from './block.js';
import {
  CHUNK_SHIFT,
  CHUNK_SIDE,
  CHUNK_SIZE,
  chunkContent,
  compactChunk,
  copyFromChunk,
  copyIntoChunk,
  expandChunk,
  fillChunk,
  indexInChunk,
  pairsOf,
  type Chunk,
} from './chunk.js';
import { PICTURE_ROOM, tileSideOf, type Pixels } from './picture.js';
import { WorldWatcher } from './watcher.js';

export const MAX_PALETTE_SIZE = 1 << 16;
/** The most chunks that one call may touch: 1024×1024×1024 cells. */
export const MAX_CHUNKS_PER_CALL = 1 << 15;

export interface VoxelWorldOptions {
  /** Entry 0 fills every cell that was never set. */
  readonly palette: readonly BlockDefinition[];
}

/** As much of a world as a planner needs. */
export type WorldView = Pick<VoxelWorld, 'palette' | 'chunkAt' | 'chunkFloorsAt' | 'watch'>;

type EditListener = Pick<WorldWatcher, 'record'>;

interface ChunkColumn {
  readonly x: number;
  readonly z: number;
  readonly chunks: Map<number, Chunk>;
}

const columnKey = (x: number, z: number): number => (x >> CHUNK_SHIFT) * 2 ** 26 + (z >> CHUNK_SHIFT);

/**
 * A sparse, unbounded grid of block ids, with a palette of block types. Lights and renderers follow its edits.
 *
 * @example
 * const world = new VoxelWorld({ palette: [{ name: 'air' }, { name: 'stone', color: '#999' }] });
 * const torch = world.addBlockType({ name: 'torch', opacity: 0, emission: [15, 13, 10] });
 * world.fill({ origin: [-8, 0, -8], size: [16, 1, 16] }, world.idOf('stone'));
 * world.setBlock([0, 1, 0], torch);
 */
export class VoxelWorld {
  readonly #palette: Block[] = [];
  #frozenPalette: readonly Block[] = [];
  readonly #pictures = new Set<Pixels>();
  #pictureRoom = PICTURE_ROOM;
  readonly #columns = new Map<number, ChunkColumn>();
  // Held weakly, so that a follower that is simply dropped can be collected.
  readonly #watchers = new Set<WeakRef<EditListener>>();

  constructor(options: VoxelWorldOptions) {
    const palette = checkArray('palette', checkFields('options', options, { palette: 'other' }).palette);
    checkInteger('palette.length', palette.length, 1, MAX_PALETTE_SIZE);
    for (const definition of palette) this.addBlockType(definition);
  }

  /** The palette with every default filled in. It is frozen: after `addBlockType` this is a longer one. */
  get palette(): readonly Block[] {
    if (this.#frozenPalette.length < this.#palette.length) this.#frozenPalette = Object.freeze([...this.#palette]);
    return this.#frozenPalette;
  }

  /** Appends a palette entry and returns its id. */
  addBlockType(definition: BlockDefinition): number {
    const id = this.#palette.length;
    if (id === MAX_PALETTE_SIZE) {
      throw new FulgurError('limit-exceeded', `The palette is full: it holds at most ${MAX_PALETTE_SIZE} entries.`);
    }
    const block = resolveBlock(definition, id, this.#palette);
    this.#reservePictures(block);
    this.#palette.push(block);
    return id;
  }

  /** The id of the first palette entry with this name. */
  idOf(name: string): number {
    const id = this.#palette.findIndex((block) => block.name === name);
    if (id < 0) throw invalidArgument('name', name, 'the name of a palette entry');
    return id;
  }

  getBlock(cell: Vec3): number {
    const [x, y, z] = checkCell('cell', cell);
    return this.idAt(x, y, z);
  }

  setBlock(cell: Vec3, id: number): void {
    if (this.getBlock(cell) === this.#checkId('id', id)) return;
    const [x, y, z] = cell;
    const ids = expandChunk(this.chunkAt(x, y, z));
    const index = indexInChunk(x, y, z);
    ids[index] = id;
    this.#store({ origin: [x, y, z], size: [1, 1, 1] }, id === 0 ? compactChunk(ids, index) : ids);
  }

  /** The ids in a box, indexed `x + sx * (z + sz * y)`. */
  getBlocks(box: Box): Uint16Array<ArrayBuffer> {
    return this.idsIn(checkCallBox(box));
  }

  /** Copies `ids`, indexed `x + sx * (z + sz * y)`, into a box. */
  setBlocks(box: Box, ids: Uint16Array): void {
    const parts = chunkParts(box);
    if (!(ids instanceof Uint16Array)) throw invalidArgument('ids', ids, 'a Uint16Array');
    if (ids.length !== boxVolume(box)) {
      throw invalidArgument('ids.length', ids.length, `${boxVolume(box)}, one per cell of ${box.size.join('×')}`);
    }
    const stray = indexOfFirstAtLeast(ids, this.#palette.length);
    if (stray >= 0) this.#checkId(`ids[${stray}]`, ids[stray]);
    for (const part of parts) {
      const chunk = copyIntoChunk(this.#chunkOf(part), part, box, ids);
      if (chunk !== undefined) this.#store(part, chunk);
    }
  }

  /** Sets every cell of a box to one id. Filling with 0 unloads: chunks that become empty are freed. */
  fill(box: Box, id: number): void {
    const parts = chunkParts(box);
    this.#checkId('id', id);
    for (const part of parts) {
      const chunk = this.#chunkOf(part);
      if (chunk !== id) this.#store(part, fillChunk(chunk, part, id));
    }
  }

  /** The smallest box that holds every cell other than entry 0, or undefined for an empty world. */
  contentBounds(): Box | undefined {
    return [...this.contentBoxes()].reduce<Box | undefined>(joinBoxes, undefined);
  }

  /** The same for each chunk that has any such cell. */
  *contentBoxes(): Generator<Box> {
    for (const { x, z, chunks } of this.#columns.values()) {
      for (const [layer, chunk] of chunks) {
        const content = chunkContent(chunk);
        if (content) yield { origin: add([x, layer * CHUNK_SIDE, z], content.origin), size: content.size };
      }
    }
  }

  /** Starts following changes within `region`. The world forgets a watcher once nothing else refers to it. */
  watch(region: Box): WorldWatcher {
    return this.tell(new WorldWatcher(region));
  }

  /** @internal `watch`, for a follower that keeps its own record. */
  tell<Listener extends EditListener>(listener: Listener): Listener {
    this.#watchers.add(new WeakRef(listener));
    return listener;
  }

  /** The live storage of the chunk that holds a cell. Unchecked, for followers; do not write to it. */
  chunkAt(x: number, y: number, z: number): Chunk {
    return this.#columns.get(columnKey(x, z))?.chunks.get(y >> CHUNK_SHIFT) ?? 0;
  }

  /** `getBlock` unchecked, for followers, which also look just past the last cells. */
  idAt(x: number, y: number, z: number): number {
    const chunk = this.chunkAt(x, y, z);
    return typeof chunk === 'number' ? chunk : chunk[indexInChunk(x, y, z)];
  }

  /** `getBlocks` unchecked, for followers. */
  idsIn(box: Box): Uint16Array<ArrayBuffer> {
    const ids = new Uint16Array(boxVolume(box));
    for (const part of splitBox(box, CHUNK_SIZE)) {
      const chunk = this.#chunkOf(part);
      if (chunk !== 0) copyFromChunk(chunk, part, box, ids);
    }
    return ids;
  }

  /** The lowest y of each stored chunk over a column, highest first. */
  chunkFloorsAt(x: number, z: number): number[] {
    const layers = this.#columns.get(columnKey(x, z))?.chunks.keys() ?? [];
    return Array.from(layers, (layer) => layer * CHUNK_SIDE).sort((a, b) => b - a);
  }

  #chunkOf({ origin }: Box): Chunk {
    return this.chunkAt(origin[0], origin[1], origin[2]);
  }

  #reservePictures(block: Block): void {
    const added = [...new Set(picturesOf(block))].filter((picture) => !this.#pictures.has(picture));
    const room = added.reduce((left, picture) => left - tileSideOf(picture) ** 2, this.#pictureRoom);
    if (room < 0) {
      throw new FulgurError(
        'limit-exceeded',
        `There is no room for the textures of ${JSON.stringify(block.name.slice(0, 60))} beside the palette's ${this.#pictures.size}. It holds 4,095 of 64 pixels a side, 1,023 of 128, or 255 larger ones.`,
      );
    }
    for (const picture of added) this.#pictures.add(picture);
    this.#pictureRoom = room;
  }

  #checkId(name: string, id: number): number {
    if (Number.isInteger(id) && id >= 0 && id < this.#palette.length) return id;
    throw invalidArgument(name, id, `a palette id from 0 to ${this.#palette.length - 1}`);
  }

  /** Stores a chunk in which `changed` was written, and tells the watchers. */
  #store(changed: Box, chunk: Chunk): void {
    const [x, y, z] = changed.origin;
    const key = columnKey(x, z);
    const column = this.#columns.get(key) ?? { x: x & -CHUNK_SIDE, z: z & -CHUNK_SIDE, chunks: new Map() };
    if (chunk === 0) column.chunks.delete(y >> CHUNK_SHIFT);
    else column.chunks.set(y >> CHUNK_SHIFT, chunk);
    if (column.chunks.size > 0) this.#columns.set(key, column);
    else this.#columns.delete(key);

    for (const reference of this.#watchers) {
      const watcher = reference.deref();
      if (watcher) watcher.record(changed);
      else this.#watchers.delete(reference);
    }
  }
}

export function checkWorld(world: VoxelWorld): VoxelWorld {
  if (world instanceof VoxelWorld) return world;
  throw invalidArgument('world', world, 'a VoxelWorld');
}

/** Checks a caller's box and cuts it at chunk borders. */
const chunkParts = (box: Box): Box[] => splitBox(checkCallBox(box), CHUNK_SIZE);

function checkCallBox(box: Box): Box {
  const checked = checkBox('box', box);
  const chunks = boxVolume(tilesOf(checked, CHUNK_SIZE));
  if (chunks <= MAX_CHUNKS_PER_CALL) return checked;
  throw new FulgurError(
    'limit-exceeded',
    `box (${describeBox(checked)}) touches ${chunks} chunks of 32³ cells, but one call may touch ${MAX_CHUNKS_PER_CALL}.`,
  );
}

function indexOfFirstAtLeast(ids: Uint16Array, limit: number): number {
  let at = 0;
  if (limit <= 0x8000 && ids.byteOffset % 4 === 0) {
    // Eight at a time: the bias lifts an id that is too large into its half's top bit.
    const [pairs, bias] = [pairsOf(ids), (0x8000 - limit) * 0x10001];
    for (; at + 4 <= pairs.length; at += 4) {
      const a = pairs[at];
      const b = pairs[at + 1];
      const c = pairs[at + 2];
      const d = pairs[at + 3];
      if ((a | b | c | d | (a + bias) | (b + bias) | (c + bias) | (d + bias)) & 0x80008000) break;
    }
  }
  for (at *= 2; at < ids.length; at++) if (ids[at] >= limit) return at;
  return -1;
}
