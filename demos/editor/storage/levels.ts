// The user's levels as one tab sees them: which is open, and what has yet to be stored.
import { messageOf } from '../../shell/dom.js';
import { isSameLevel, newId, townLevel, type Level } from '../level.js';
import { checkName, freeName } from '../names.js';
import type { Workspace } from '../workspace.js';
import { leaveNote, type Leftover } from './leftovers.js';
import { STORED_VERSION, type Draft, type Header, type Shelf } from './shelf.js';

/** A level that this tab holds in memory. */
interface Sheet {
  draft: Draft;
  /** The id of its background on the shelf. */
  storedBackground?: string;
  /** The draft as it was found, which stays where it was until it is on the shelf. */
  readonly leftover?: Draft;
  /** Discards its copies outside the shelf. */
  discards: (() => unknown)[];
}

const TOWN_NAME = 'Town';

export class Levels {
  /** Called when the list or the open level has changed. */
  onChanged = (): void => {};
  /** Called when other tabs should `catchUp`. */
  onWritten = (): void => {};
  readonly #shelf: Shelf;
  readonly #workspace: Workspace;
  readonly #report: (news: string) => void;
  /** They stay here for as long as the browser refuses them, so that changing level loses nothing even then. */
  readonly #unsaved = new Set<Sheet>();
  #headers: Header[] = [];
  #open: Sheet;
  #queue: Promise<unknown> = Promise.resolve();

  /** The workspace holds the built-in town. */
  constructor(shelf: Shelf, workspace: Workspace, report: (news: string) => void) {
    this.#shelf = shelf;
    this.#workspace = workspace;
    this.#report = report;
    this.#open = this.#newSheet('town', TOWN_NAME, workspace.level);
    workspace.onEdited = () => this.#edit({ level: workspace.level });
    // Another level may have taken a name that an undo brings back.
    workspace.onRenamed = (name) => this.#edit({ name: freeName(name, this.#otherNames) });
  }

  get current(): Pick<Draft, 'id' | 'name'> {
    return this.#open.draft;
  }

  /** Names by id. */
  get names(): Map<string, string> {
    const drafts = [...this.#unsaved, this.#open].map(({ draft }) => draft);
    return new Map([...this.#headers, ...drafts].map(({ id, name }) => [id, name]));
  }

  get isSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  /** Shelves the leftovers, and opens the wanted level or else the one that was last edited. */
  async start(leftovers: Promise<Leftover[]>, wantedId?: string): Promise<void> {
    const untouched = this.#open.draft;
    for (const leftover of await leftovers)
      this.#unsaved.add({ draft: leftover.draft, leftover: leftover.draft, discards: [() => leftover.discard()] });
    await this.save();
    await this.#inTurn(() => this.#openLatest(wantedId, () => this.#open.draft === untouched));
  }

  open(id: string): Promise<void> {
    return this.#inTurn(async () => {
      if (id !== this.current.id) this.#show(await this.#fetch(id));
    });
  }

  /** Adds a level and opens it. Resolves to whether the browser has stored it. */
  async add(name: string, level: Level): Promise<boolean> {
    const sheet = this.#newSheet(newId(), freeName(name, [...this.names.values()]), level);
    this.#show(sheet);
    this.#unsaved.add(sheet);
    return this.save();
  }

  /** Opens the town as it comes, and adds one only if every other has been edited. */
  async openTown(): Promise<void> {
    this.#workspace.commit();
    await this.save();
    const town = townLevel();
    for (const { id } of this.#headers.filter(({ showsTown }) => showsTown)) {
      const stored = await this.#shelf.read(id);
      if (stored && isSameLevel(stored.level, town)) return this.open(id);
    }
    await this.add(TOWN_NAME, town);
  }

  rename(typed: string): void {
    const [from, to] = [this.current.name, checkName('level', typed, this.#otherNames)];
    if (to !== from) this.#workspace.rename({ from, to });
  }

  removeCurrent(): Promise<void> {
    this.#workspace.commit();
    const sheet = this.#open;
    return this.#inTurn(async () => {
      if (this.#headers.some(({ id }) => id === sheet.draft.id)) await this.#shelf.remove(sheet.draft.id);
      this.#unsaved.delete(sheet);
      for (const discard of sheet.discards) await discard();
      this.#headers = this.#headers.filter(({ id }) => id !== sheet.draft.id);
      await this.#openLatest(undefined, () => true);
      if (this.#open === sheet)
        this.#show(this.#newSheet(newId(), freeName(TOWN_NAME, this.#storedNames), townLevel()));
      this.onWritten();
    });
  }

  /** Resolves to whether all is stored. A failure is reported, and tried again at the next edit. */
  save(): Promise<boolean> {
    return this.#inTurn(async () => {
      const failures: unknown[] = [];
      const fail = (error: unknown): void => void failures.push(error);
      for (const sheet of this.#unsaved) await this.#write(sheet).catch(fail);
      await this.#shelf.list().then((headers) => (this.#headers = headers), fail);
      if (failures.length > 0)
        this.#report(`The browser is not keeping your work, so save it to a file. ${messageOf(failures[0])}`);
      this.onChanged();
      return failures.length === 0;
    });
  }

  /** Takes in what other tabs have stored. */
  catchUp(): Promise<void> {
    return this.#inTurn(async () => {
      const known = this.#headers;
      this.#headers = await this.#shelf.list();
      const sheet = this.#open;
      const [before, header] = [known, this.#headers].map((headers) => headers.find(({ id }) => id === sheet.draft.id));
      if (before && !header) {
        sheet.storedBackground = undefined;
        this.#report(`Another tab has deleted “${before.name}”. It stays open here, and an edit stores it again.`);
      }
      if (header && !sheet.draft.lineage.includes(header.revision)) {
        const newer = await this.#read(header.id);
        // An edit that is under way here must become a copy, and not be dropped.
        this.#workspace.commit();
        if (sheet === this.#open && !this.#unsaved.has(sheet)) {
          const [from, to] = [sheet.draft.name, newer.draft.name];
          this.#workspace.adopt(newer.draft.level, from === to ? undefined : { from, to });
          this.#open = newer;
        }
      }
      this.onChanged();
    });
  }

  /** For a page that is closing. Returns false if some work fits neither on the shelf nor in a note. */
  leaveNotes(storage: Storage): boolean {
    let isSafe = true;
    for (const { draft, leftover, discards, storedBackground } of this.#unsaved) {
      if (draft === leftover) continue;
      try {
        discards.push(leaveNote(storage, draft));
        isSafe &&= !draft.level.background || draft.level.background.id === storedBackground;
      } catch {
        isSafe = false;
      }
    }
    return isSafe;
  }

  get #otherNames(): string[] {
    return [...this.names].filter(([id]) => id !== this.current.id).map(([, name]) => name);
  }

  get #storedNames(): string[] {
    return this.#headers.map(({ name }) => name);
  }

  #newSheet(id: string, name: string, level: Level): Sheet {
    return { draft: { id, name, level, lineage: [newId()] }, discards: [] };
  }

  #inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  #edit(changes: Partial<Draft>): void {
    const { draft } = this.#open;
    this.#open.draft = { ...draft, ...changes, lineage: [...draft.lineage, newId()] };
    this.#unsaved.add(this.#open);
    void this.save();
    this.onChanged();
  }

  async #write(sheet: Sheet): Promise<void> {
    const { draft } = sheet;
    const { id, name, revision, backgroundId } = await this.#shelf.write(draft);
    const isLatest = sheet.draft === draft;
    const lineage = [revision, ...sheet.draft.lineage.slice(draft.lineage.length)];
    sheet.draft = { ...sheet.draft, id, lineage, ...(id !== draft.id && { name }) };
    sheet.storedBackground = backgroundId;
    if (id !== draft.id) this.#report(`Another tab changed “${draft.name}” too. This work is kept as “${name}”.`);
    this.onWritten();
    if (!isLatest) return;
    this.#unsaved.delete(sheet);
    for (const discard of sheet.discards.splice(0)) await discard();
  }

  async #read(id: string): Promise<Sheet> {
    const stored = await this.#shelf.read(id);
    if (!stored) throw new Error('Another tab has deleted that level.');
    const { version, name, revision, backgroundId } = stored.header;
    if (version > STORED_VERSION) throw new Error('A newer editor has stored it.');
    const draft = { id, name, lineage: [revision], level: stored.level };
    return { draft, storedBackground: backgroundId, discards: [] };
  }

  async #fetch(id: string): Promise<Sheet> {
    return [...this.#unsaved].findLast(({ draft }) => draft.id === id) ?? this.#read(id);
  }

  #show(sheet: Sheet): void {
    this.#workspace.commit();
    this.#workspace.open(sheet.draft.level);
    this.#open = sheet;
    this.onChanged();
  }

  /** Passes over levels that cannot be read. Changes nothing once `isWanted` is false. */
  async #openLatest(firstId: string | undefined, isWanted: () => boolean): Promise<void> {
    const latestFirst = [
      ...[...this.#unsaved].map(({ draft }) => draft).toReversed(),
      ...this.#headers.toSorted((a, b) => b.savedAt - a.savedAt),
    ];
    for (const { id, name } of [...latestFirst.filter((each) => each.id === firstId), ...latestFirst]) {
      try {
        const sheet = await this.#fetch(id);
        if (isWanted()) this.#show(sheet);
        return;
      } catch (error) {
        this.#report(`“${name}” could not be opened, and is kept as it is. ${messageOf(error)}`);
      }
    }
  }
}
