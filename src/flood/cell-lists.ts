import { withRoomFor } from '../core/room.js';

/** An entry's words: its number, its cells, and the next entry of its list. */
export const NUMBER = 0;
export const CELLS = 1;
export const NEXT = 2;
const ENTRY_LENGTH = 3;

/** Many linked lists in one array. An entry is some cells of a word, a bit each, with a number. 0 ends a list. */
export class CellLists {
  /** By list, its first entry. */
  readonly firsts: Int32Array;
  /** `add` may replace it. */
  entries = new Int32Array(1024);
  #end = ENTRY_LENGTH;

  constructor(lists: number) {
    this.firsts = new Int32Array(lists);
  }

  add(list: number, number: number, cells: number): void {
    const entry = this.#end;
    this.#end += ENTRY_LENGTH;
    if (this.#end > this.entries.length) this.entries = withRoomFor(this.entries, this.#end);
    this.entries[entry + NUMBER] = number;
    this.entries[entry + CELLS] = cells;
    this.entries[entry + NEXT] = this.firsts[list];
    this.firsts[list] = entry;
  }
}
