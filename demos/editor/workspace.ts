// The open level and its history.
import { loadLightMap, saveLightMap, type LightMap } from 'fulgur';
import { isSameLevel, type Level } from './level.js';

const MAX_UNDO_STEPS = 200;
/** Each step is a whole map, so a huge one gets fewer. */
const MAX_HISTORY_CHARACTERS = 2 ** 27;

/** A level's name is kept with the stored levels, so the history holds only how it changed. */
export interface Renaming {
  readonly from: string;
  readonly to: string;
}

interface Step {
  readonly level: Level;
  /** Since the step before. */
  readonly renaming?: Renaming;
}

export class Workspace {
  /** Edit it freely, then `commit`. */
  map: LightMap;
  /** Called when an edit, an undo or a redo has changed `level`. */
  onEdited = (): void => {};
  /** Called when a renaming, or its undo or redo, gives the level a name. */
  onRenamed: (name: string) => void = () => {};
  /** Called when `map` is another object. `before` is left out if it belongs to another level. */
  onReplaced: (before?: LightMap) => void = () => {};
  #history: Step[];
  #step = 0;

  constructor(level: Level) {
    this.map = loadLightMap(level.map);
    this.#history = [{ level }];
  }

  /** As of the last commit. */
  get level(): Level {
    return this.#history[this.#step].level;
  }

  /** Starts on another level. One that cannot be read throws, and changes nothing. */
  open(level: Level): void {
    this.map = loadLightMap(level.map);
    // An older file is written differently today, which must not count as an edit.
    this.#history = [{ level: { ...level, map: saveLightMap(this.map) } }];
    this.#step = 0;
    this.onReplaced();
  }

  /** Ends an edit, and makes it a step to undo. */
  commit(changes: Partial<Omit<Level, 'map'>> = {}): void {
    if (this.#push({ level: { ...this.level, ...changes, map: saveLightMap(this.map) } })) this.onEdited();
  }

  /** Makes a new name a step to undo. */
  rename(renaming: Renaming): void {
    this.commit();
    this.#push({ level: this.level, renaming });
    this.onRenamed(renaming.to);
  }

  /** For the edits that take a new `LightMap`. */
  replaceMap(map: LightMap): void {
    this.commit();
    this.#show(map);
    this.commit();
  }

  /** Takes in the level as another tab has stored it, as a step to undo. */
  adopt(level: Level, renaming?: Renaming): void {
    const map = loadLightMap(level.map);
    if (this.#push({ level: { ...level, map: saveLightMap(map) }, renaming })) this.#show(map);
  }

  /** Drops what was done since the last commit. */
  revert(): void {
    if (saveLightMap(this.map) !== this.level.map) this.#show(loadLightMap(this.level.map));
  }

  /** -1 to undo and 1 to redo. Returns false if there is no such step. */
  travel(steps: -1 | 1): boolean {
    this.commit();
    const [left, reached] = [this.#history[this.#step], this.#history[this.#step + steps]];
    if (reached === undefined) return false;
    this.#step += steps;
    this.#show(loadLightMap(reached.level.map));
    this.onEdited();
    const name = steps < 0 ? left.renaming?.from : reached.renaming?.to;
    if (name !== undefined) this.onRenamed(name);
    return true;
  }

  #show(map: LightMap): void {
    const before = this.map;
    this.map = map;
    this.onReplaced(before);
  }

  #push(step: Step): boolean {
    if (!step.renaming && isSameLevel(step.level, this.level)) return false;
    const history = [...this.#history.slice(0, this.#step + 1), step].slice(-MAX_UNDO_STEPS - 1);
    let characters = history.reduce((sum, { level }) => sum + level.map.length, 0);
    while (characters > MAX_HISTORY_CHARACTERS && history.length > 2) characters -= history.shift()!.level.map.length;
    this.#history = history;
    this.#step = history.length - 1;
    return true;
  }
}
