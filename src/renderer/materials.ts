// The palette's look on the GPU: a record per entry, the facets of its models, and its pictures.
import { FACET, MATERIAL } from '../../wgsl/renderer/palette.wgsl';
import { GrowingBuffer } from '../gpu/growing-buffer.js';
import type { Resources } from '../gpu/resources.js';
import type { Animation } from '../world/block-model.js';
import type { Block } from '../world/block.js';
import { drawnAs } from '../world/face-table.js';
import { facetsOf } from '../world/facets.js';
import { QUAD_GROUPS, type QuadKind } from '../world/quads.js';
import { frameAt, mapsOf, packFacets, packMaterials } from './material-records.js';
import { roughnessOfBlock } from './mirrors/roughness.js';
import { pictureSampler } from './mips.js';
import { PicturePages } from './picture-pages.js';

/** What the pipelines of blocks must be able to draw. */
export interface PaletteNeeds {
  /** The kinds of quad that it makes, and those among which are facets or slopes. */
  readonly kinds: ReadonlySet<QuadKind>;
  readonly kindsInCells: ReadonlySet<QuadKind>;
  /** `MAPS` in maps.wgsl, for each kind of quad. Water does not pay for the maps of stone. */
  readonly maps: ReadonlyMap<QuadKind, number>;
  /** Whether an opaque block, a cut-out or a model is smooth enough to be traced, and whether any glass bends. */
  readonly hasMirrors: boolean;
  readonly hasLenses: boolean;
}

const animationsOf = (block: Block): Required<Animation<unknown>>[] =>
  [block, ...(block.model ?? [])].flatMap<Required<Animation<unknown>>>(({ animation }) => animation ?? []);

function kindsInCellsOf(block: Block): QuadKind[] {
  const isSeenThrough = block.material === 'water' || block.material === 'glass';
  if (block.fluid !== undefined) return [isSeenThrough ? block.material : 'model'];
  const groups = new Set(facetsOf(block).map(({ group }) => group));
  return (['water', 'glass', 'model'] as const).filter((kind) => groups.has(QUAD_GROUPS[kind]));
}

const hasSheen = (block: Block): boolean =>
  Boolean(block.roughnessMaps) ||
  [block, ...(block.model ?? [])].some(({ roughness = 1, metal = 0 }) => roughness < 1 || metal > 0) ||
  Boolean(block.model?.some(({ roughnessMap }) => roughnessMap));

export class Materials implements PaletteNeeds {
  readonly records: GrowingBuffer;
  readonly facets: GrowingBuffer;
  readonly pictures: PicturePages;
  readonly sampler: GPUSampler;
  readonly kinds = new Set<QuadKind>(['opaque']);
  readonly kindsInCells = new Set<QuadKind>();
  readonly maps = new Map<QuadKind, number>();
  /** Whether any opaque block, cut-out or model has a sheen, however rough. */
  hasSheen = false;
  hasMirrors = false;
  hasLenses = false;
  readonly #queue: GPUQueue;
  /** By the id of an animated block: the frames that its records show. */
  readonly #shown = new Map<number, readonly unknown[]>();
  /** By id, and then the total. */
  readonly #firstFacets = [0];
  #writtenCount = 0;
  #tintNames: readonly string[] = [];

  constructor(resources: Resources) {
    this.#queue = resources.device.queue;
    this.pictures = new PicturePages(resources);
    this.sampler = pictureSampler(resources.device);
    this.records = new GrowingBuffer(resources, 'materials', 'storage', 256 * MATERIAL.size);
    this.facets = new GrowingBuffer(resources, 'facets of models', 'storage', FACET.size);
  }

  /** Of the entries that it has taken in. */
  get count(): number {
    return this.#writtenCount;
  }

  /** Takes in the entries added to a palette, and shows each animation as it is at `time`. `tintNames` are a `TintTexture`'s. */
  update(palette: readonly Block[], time: number, tintNames: readonly string[]): void {
    if (tintNames.length > this.#tintNames.length) [this.#tintNames, this.#writtenCount] = [tintNames, 0];
    if (palette.length > this.#writtenCount) this.#takeIn(palette, time);
    for (const [id, shown] of this.#shown) {
      const frames = animationsOf(palette[id]).map((animation) => frameAt(animation, time));
      if (frames.every((frame, at) => frame === shown[at])) continue;
      this.#write(id, [palette[id]], time);
      this.#shown.set(id, frames);
    }
  }

  #takeIn(palette: readonly Block[], time: number): void {
    for (let id = this.#firstFacets.length - 1; id < palette.length; id++) this.#note(palette[id], id);
    if (this.records.reserve(palette.length * MATERIAL.size)) this.#writtenCount = 0;
    if (this.facets.reserve(this.#firstFacets.at(-1)! * FACET.size)) this.#writtenCount = 0;
    this.#write(this.#writtenCount, palette.slice(this.#writtenCount), time);
    this.#writtenCount = palette.length;
  }

  #note(block: Block, id: number): void {
    const kind = drawnAs(block);
    if (block.shape.length > 0 && !block.model) this.kinds.add(kind);
    for (const each of kindsInCellsOf(block)) for (const set of [this.kinds, this.kindsInCells]) set.add(each);
    for (const each of [kind, ...kindsInCellsOf(block)])
      this.maps.set(each, mapsOf(block) | (this.maps.get(each) ?? 0));
    const isSolid = kind === 'opaque' || kind === 'cutout' || Boolean(block.model);
    this.hasSheen ||= isSolid && hasSheen(block);
    this.hasMirrors ||= isSolid && roughnessOfBlock(block) !== undefined;
    this.hasLenses ||= kind === 'glass' && block.ior > 1;
    this.#firstFacets.push(this.#firstFacets[id] + facetsOf(block).length);
    if (animationsOf(block).length === 0) return;
    // So that no later frame has to upload one.
    const frames = [
      ...(block.animation?.frames.flatMap(Object.values) ?? []),
      ...(block.model?.flatMap(({ animation }) => animation?.frames ?? []) ?? []),
    ];
    for (const picture of frames) this.pictures.placeOf(picture);
    this.#shown.set(id, []);
  }

  #write(firstId: number, blocks: readonly Block[], time: number): void {
    const places = blocks.map(({ tint }, at) => ({
      firstFacet: this.#firstFacets[firstId + at],
      tintLayer: tint ? 1 + this.#tintNames.indexOf(tint.name) : 0,
    }));
    const records = packMaterials(blocks, places, this.pictures, time);
    this.#queue.writeBuffer(this.records.buffer, firstId * MATERIAL.size, records);
    const facets = packFacets(blocks, this.pictures, time);
    // Deno crashes on an empty write.
    if (facets.byteLength > 0)
      this.#queue.writeBuffer(this.facets.buffer, this.#firstFacets[firstId] * FACET.size, facets);
  }
}
