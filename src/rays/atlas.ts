// Places patches in the atlas. Sizes are rounded up to a few classes, and each class fills pages of equal slots, so
// that any freed slot fits the next patch of its class. An empty page is returned for any class to use.
import { RangeAllocator } from '../core/range-allocator.js';

export const PAGE_WIDTH = 272;
export const PATCH_TURNED = 1 << 28;
/** In cells. A quad has at most 32 to a side. */
const SIDE_CLASSES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];

interface Page {
  readonly column: number;
  readonly top: number;
  readonly height: number;
  readonly slotCount: number;
  readonly freeSlots: number[];
  /** The pages of its class that have room. */
  readonly open: Set<Page>;
}

export interface Slot {
  /** `x | y << 14`, with `PATCH_TURNED` if the patch lies on its side. */
  readonly place: number;
  readonly page: Page;
}

const classOf = (cells: number): number => SIDE_CLASSES.find((side) => side >= cells)!;

/** The texels that a patch takes, padding and rounding included. */
export function slotArea(cellsU: number, cellsV: number, texelsPerBlock: number): number {
  return (classOf(cellsU) * texelsPerBlock + 2) * (classOf(cellsV) * texelsPerBlock + 2);
}

/** Each time it is full, an atlas that may grow gets about twice the area. */
const GROWTH = Math.SQRT2;

export class Atlas {
  /** It may grow, and patches then stay where they are. */
  side = 0;
  /** The area of all pages in use. */
  usedTexels = 0;
  readonly #texelsPerBlock: number;
  readonly #maxSide: number;
  readonly #columns: RangeAllocator[] = [];
  readonly #openPages = new Map<number, Set<Page>>();

  constructor(side: number, maxSide: number, texelsPerBlock: number) {
    this.#maxSide = maxSide;
    this.#texelsPerBlock = texelsPerBlock;
    this.#resize(side);
  }

  /** Undefined if the atlas is full. */
  allocate(cellsU: number, cellsV: number): Slot | undefined {
    const [long, short] = [classOf(Math.max(cellsU, cellsV)), classOf(Math.min(cellsU, cellsV))];
    const key = 64 * long + short;
    const open = this.#openPages.get(key) ?? this.#openPages.set(key, new Set()).get(key)!;
    const page =
      open.values().next().value ??
      this.#addPage(long * this.#texelsPerBlock + 2, short * this.#texelsPerBlock + 2, open);
    if (!page) return undefined;
    const x = page.freeSlots.pop()!;
    if (page.freeSlots.length === 0) open.delete(page);
    return { place: x | (page.top << 14) | (cellsV > cellsU ? PATCH_TURNED : 0), page };
  }

  free({ place, page }: Slot): void {
    if (page.freeSlots.push(place & 0x3fff) < page.slotCount) {
      page.open.add(page);
      return;
    }
    page.open.delete(page);
    this.#columns[page.column].free(page.top, page.height);
    this.usedTexels -= PAGE_WIDTH * page.height;
  }

  #resize(side: number): void {
    this.side = side;
    while (this.#columns.length < Math.floor(side / PAGE_WIDTH)) this.#columns.push(new RangeAllocator());
  }

  #addPage(width: number, height: number, open: Set<Page>): Page | undefined {
    const tops = this.#columns.map((rows) => rows.allocate(height));
    const top = Math.min(...tops);
    const column = top + height <= this.side ? tops.indexOf(top) : -1;
    this.#columns.forEach((rows, other) => other !== column && rows.free(tops[other], height));
    if (column < 0) {
      if (this.side === this.#maxSide) return undefined;
      this.#resize(Math.min(PAGE_WIDTH * Math.ceil((GROWTH * this.side) / PAGE_WIDTH), this.#maxSide));
      return this.#addPage(width, height, open);
    }
    const slotCount = Math.floor(PAGE_WIDTH / width);
    const freeSlots = Array.from(
      { length: slotCount },
      (_, slot) => column * PAGE_WIDTH + (slotCount - 1 - slot) * width,
    );
    const page = { column, top, height, slotCount, freeSlots, open };
    open.add(page);
    this.usedTexels += PAGE_WIDTH * height;
    return page;
  }
}
