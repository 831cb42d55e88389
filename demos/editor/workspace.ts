// The open map, its history, and its copy in the browser's storage.
import { loadLightMap, saveLightMap, type LightMap } from 'fulgur';
import { messageOf } from '../shell/dom.js';
import { townMap } from './town.js';

const STORAGE_KEY = 'fulgur-editor';
const MAX_UNDO_STEPS = 200;

export class Workspace {
  map: LightMap;
  /** Called when `map` is another object. */
  onReplaced = (): void => {};
  readonly #report: (problem: string) => void;
  /** Saved forms of the map. `#step` is the present one. */
  #history: string[];
  #step = 0;

  constructor(report: (problem: string) => void) {
    this.#report = report;
    this.map = this.#restore() ?? townMap();
    this.#history = [saveLightMap(this.map)];
  }

  /** Ends an edit: makes it a step to undo, and stores it. */
  commit(): void {
    const saved = saveLightMap(this.map);
    if (saved === this.#history[this.#step]) return;
    this.#history = [...this.#history.slice(0, this.#step + 1), saved].slice(-MAX_UNDO_STEPS);
    this.#step = this.#history.length - 1;
    this.#store();
  }

  /** Opens another map, as a step that can be undone. */
  replace(map: LightMap): void {
    this.commit();
    this.map = map;
    this.commit();
    this.onReplaced();
  }

  /** -1 to undo and 1 to redo. Returns false if there is no such step. */
  travel(steps: number): boolean {
    this.commit();
    const saved = this.#history[this.#step + steps];
    if (saved === undefined) return false;
    this.#step += steps;
    this.map = loadLightMap(saved);
    this.#store();
    this.onReplaced();
    return true;
  }

  #restore(): LightMap | undefined {
    let stored: string | null = null;
    try {
      stored = localStorage.getItem(STORAGE_KEY);
      return stored === null ? undefined : loadLightMap(stored);
    } catch (error) {
      // Work that this version cannot read is set aside, or the next edit would overwrite it.
      const aside = `${STORAGE_KEY}-unread-${Date.now()}`;
      if (stored !== null) {
        localStorage.removeItem(STORAGE_KEY);
        localStorage.setItem(aside, stored);
      }
      this.#report(
        `Stored work could not be opened${stored === null ? '' : `, and is kept in local storage as ${aside}`}. ${messageOf(error)}`,
      );
      return undefined;
    }
  }

  #store(): void {
    try {
      localStorage.setItem(STORAGE_KEY, this.#history[this.#step]);
    } catch (error) {
      this.#report(`The browser cannot keep this map over a reload, so save it to a file. ${messageOf(error)}`);
    }
  }
}
