/** Hands out ranges of an unbounded array, first fit, and joins them again as they are freed. */
export class RangeAllocator {
  /** One past the last unit in use. */
  end = 0;
  /** Gaps below `end`, in order, none touching another. */
  readonly #gaps: { start: number; length: number }[] = [];

  allocate(length: number): number {
    const index = this.#gaps.findIndex((gap) => gap.length >= length);
    if (index < 0) return (this.end += length) - length;
    const gap = this.#gaps[index];
    gap.start += length;
    gap.length -= length;
    if (gap.length === 0) this.#gaps.splice(index, 1);
    return gap.start - length;
  }

  free(start: number, length: number): void {
    const gaps = this.#gaps;
    const freed = { start, length };
    let index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (gaps[index]?.start === start + length) freed.length += gaps.splice(index, 1)[0].length;
    if (index > 0 && gaps[index - 1].start + gaps[index - 1].length === start) {
      const [before] = gaps.splice(--index, 1);
      [freed.start, freed.length] = [before.start, before.length + freed.length];
    }
    if (freed.start + freed.length === this.end) this.end = freed.start;
    else gaps.splice(index, 0, freed);
  }
}
