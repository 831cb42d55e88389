import { constants } from '../../wgsl/bounce/index.wgsl';

/** A row of the index's texture. */
export const PAGE_WORDS = /* @__PURE__ */ (() => 4 * constants.BOUNCE_TEXTURE_WIDTH)();
const GROWTH = 1.25;

/** Words that the GPU has a copy of, and the pages in which that is out of date. */
export class PagedWords {
  words = new Uint32Array(PAGE_WORDS);
  floats = new Float32Array(this.words.buffer);
  readonly #changedPages = new Set<number>();

  /** To be called before some words are written. It may replace the arrays. */
  touch(first: number, count: number): void {
    const end = first + count;
    if (end > this.words.length) {
      const before = this.words;
      this.words = new Uint32Array(PAGE_WORDS * Math.ceil((GROWTH * end) / PAGE_WORDS));
      this.words.set(before);
      this.floats = new Float32Array(this.words.buffer);
    }
    for (let page = Math.floor(first / PAGE_WORDS); page * PAGE_WORDS < end; page++) this.#changedPages.add(page);
  }

  /** The changed pages as runs of a first page and a count. They then count as sent. */
  takeChanges(): [first: number, count: number][] {
    const runs: [number, number][] = [];
    for (const page of Int32Array.from(this.#changedPages).sort()) {
      const last = runs.at(-1);
      if (last && last[0] + last[1] === page) last[1]++;
      else runs.push([page, 1]);
    }
    this.#changedPages.clear();
    return runs;
  }
}
