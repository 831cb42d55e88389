import type { GenericSchema } from 'valibot';
import { checkNumber } from '../core/checks.js';
import { FulgurError, invalidArgument } from '../core/errors.js';
import { frozen } from '../core/frozen.js';
import { checkPoint2D, type Point2D } from '../core/view-2d.js';
import { RectList } from './rect-list.js';
import { areaOf, rectAround, SparseGrid, squaresOf, type Rect } from './rect.js';
import { parse } from './schema.js';

/** An item that spans more buckets than this is kept aside, and offered to every view. */
const MAX_BUCKETS_PER_ITEM = 64;

export interface SpatialKind<Item> {
  /** For messages: "light", "a light", "lights". */
  readonly name: string;
  readonly one: string;
  readonly many: string;
  readonly most: number;
  readonly schema: GenericSchema<unknown, Item>;
  readonly boundsOf: (item: Item) => Rect;
  readonly gapTo: (item: Item, x: number, y: number) => number;
}

/** Bounds by handle. */
class Bucket extends Map<number, Rect> {
  /** Made when first searched after a change. */
  #list: RectList<number> | undefined;

  override set(handle: number, bounds: Rect): this {
    this.#list = undefined;
    return super.set(handle, bounds);
  }

  override delete(handle: number): boolean {
    this.#list = undefined;
    return super.delete(handle);
  }

  addTouching(handles: number[], rect: Rect): void {
    this.#list ??= new RectList([...this.keys()], (handle) => this.get(handle)!);
    this.#list.addTouching(handles, rect);
  }
}

/** Throws unless the map has the layer. */
export type CheckLayer = (name: string, layer: string) => void;

/** Items by handle, in a spatial hash. Each is in every bucket that its bounds touch, so no view can miss it. */
export class SpatialSet<Item extends { readonly layer?: string }> {
  readonly bucketSize: number;
  /** Counts changes. */
  revision = 0;
  readonly #kind: SpatialKind<Item>;
  readonly #checkLayer: CheckLayer;
  readonly #items = new Map<number, Item>();
  readonly #buckets = new SparseGrid<Bucket>();
  readonly #oversized = new Bucket();
  #lastHandle = 0;

  constructor(bucketSize: number, checkLayer: CheckLayer, kind: SpatialKind<Item>) {
    this.bucketSize = bucketSize;
    this.#kind = kind;
    this.#checkLayer = checkLayer;
  }

  get size(): number {
    return this.#items.size;
  }

  /** Handles and items, in the order in which they were added. */
  entries(): IterableIterator<[number, Item]> {
    return this.#items.entries();
  }

  has(handle: number): boolean {
    return this.#items.has(handle);
  }

  get(handle: number): Item {
    const item = this.#items.get(handle);
    if (!item) throw invalidArgument('handle', handle, `that of ${this.#kind.one} in the map`);
    return item;
  }

  remove(handle: number): void {
    this.#unlink(handle);
    this.#items.delete(handle);
  }

  /** The buckets that a rectangle touches. */
  bucketsOf(rect: Rect): Rect {
    return squaresOf(rect, this.bucketSize);
  }

  /** The handles of all items that may reach some buckets, in order. */
  inBuckets(range: Rect): number[] {
    const handles = new Set(this.#oversized.keys());
    for (const { value } of this.#buckets.within(range)) for (const handle of value.keys()) handles.add(handle);
    return [...handles].sort((a, b) => a - b);
  }

  /** The handles of the items whose bounds touch a rectangle, in order. */
  touching(rect: Rect): number[] {
    const handles: number[] = [];
    this.#oversized.addTouching(handles, rect);
    for (const { value } of this.#buckets.within(this.bucketsOf(rect))) value.addTouching(handles, rect);
    return handles.sort((a, b) => a - b).filter((handle, at) => handle !== handles[at - 1]);
  }

  /** How many items each of some buckets holds, for an overlay. Empty ones are left out. */
  bucketCounts(range: Rect): { x: number; y: number; count: number }[] {
    return this.#buckets.within(range).map(({ x, y, value }) => ({ x, y, count: value.size }));
  }

  protected check(input: unknown): Item {
    const { name, schema } = this.#kind;
    const item = parse(name, schema, input);
    if (item.layer !== undefined) this.#checkLayer(`${name}.layer`, item.layer);
    return item;
  }

  /** Of two that are as near, the one that was added later. */
  protected nearest(point: Point2D, reach: number, layer: string | undefined): number | undefined {
    const [x, y] = checkPoint2D('point', point);
    if (layer !== undefined) this.#checkLayer('layer', layer);
    let [least, picked]: [number, number?] = [checkNumber('reach', reach, 0)];
    for (const handle of this.inBuckets(this.bucketsOf(rectAround([x, y], reach)))) {
      const item = this.get(handle);
      const away = this.#kind.gapTo(item, x, y);
      if (away <= least && (layer === undefined || (item.layer ?? layer) === layer)) [least, picked] = [away, handle];
    }
    return picked;
  }

  protected insert(item: Item): number {
    const { most, many } = this.#kind;
    if (this.size === most) throw new FulgurError('limit-exceeded', `A map holds at most ${most} ${many}.`);
    this.#link(++this.#lastHandle, item);
    return this.#lastHandle;
  }

  protected replace(handle: number, item: Item): void {
    this.#unlink(handle);
    this.#link(handle, item);
  }

  #link(handle: number, item: Item): void {
    const bounds = this.#kind.boundsOf(item);
    const range = this.bucketsOf(bounds);
    // The hash would lose track of an item that was changed in place.
    this.#items.set(handle, frozen(item));
    this.revision++;
    if (areaOf(range) > MAX_BUCKETS_PER_ITEM) {
      this.#oversized.set(handle, bounds);
      return;
    }
    for (let y = range.top; y < range.bottom; y++) {
      for (let x = range.left; x < range.right; x++)
        (this.#buckets.get(x, y) ?? this.#buckets.set(x, y, new Bucket())).set(handle, bounds);
    }
  }

  #unlink(handle: number): void {
    const range = this.bucketsOf(this.#kind.boundsOf(this.get(handle)));
    this.revision++;
    if (this.#oversized.delete(handle)) return;
    for (const { x, y, value } of this.#buckets.within(range)) {
      if (value.delete(handle) && value.size === 0) this.#buckets.delete(x, y);
    }
  }
}
