// The levels in the browser's database. Every later release must read this form: docs/editor.md describes it.
import { isSameLevel, newId, type Level } from '../level.js';
import { freeName } from '../names.js';
import type { Database, Table } from './database.js';

export const STORED_VERSION = 1;
const HEADER = 'level:';

/** A level without its two large parts, which have keys of their own. */
export interface Header {
  readonly version: number;
  readonly id: string;
  readonly name: string;
  /** New at each edit. */
  readonly revision: string;
  /** Milliseconds since 1970. */
  readonly savedAt: number;
  readonly backgroundId?: string;
  readonly showsTown: boolean;
  readonly bounce: boolean;
}

export interface Draft {
  readonly id: string;
  readonly name: string;
  /** The revisions that it has been through since it was read or stored. The last is its own. */
  readonly lineage: readonly string[];
  readonly level: Level;
}

async function headersIn(table: Table): Promise<Header[]> {
  const keys = (await table.keys()).filter((key) => key.startsWith(HEADER));
  return Promise.all(keys.map(async (key) => (await table.get<Header>(key))!));
}

async function levelIn(table: Table, { id, backgroundId, showsTown, bounce }: Header): Promise<Level> {
  const file = await table.get<Blob>(`background:${id}`);
  const background = backgroundId && file ? { id: backgroundId, file } : undefined;
  return { map: (await table.get<string>(`map:${id}`))!, background, showsTown, bounce };
}

function put(table: Table, { id, name, lineage, level }: Draft, before?: Header): Header {
  const { map, background, showsTown, bounce } = level;
  const header: Header = {
    version: STORED_VERSION,
    id,
    name,
    revision: lineage.at(-1)!,
    savedAt: Date.now(),
    backgroundId: background?.id,
    showsTown,
    bounce,
  };
  if (!background) table.delete(`background:${id}`);
  else if (background.id !== before?.backgroundId) table.set(`background:${id}`, background.file);
  table.set(`map:${id}`, map);
  table.set(HEADER + id, header);
  return header;
}

export class Shelf {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  list(): Promise<Header[]> {
    return this.#database(headersIn);
  }

  read(id: string): Promise<{ header: Header; level: Level } | undefined> {
    return this.#database(async (table) => {
      const header = await table.get<Header>(HEADER + id);
      return header && { header, level: await levelIn(table, header) };
    });
  }

  /** Never writes over work that the draft has not seen: the draft then becomes a copy, with another id and name. */
  write(draft: Draft): Promise<Header> {
    return this.#database(async (table) => {
      const stored = await table.get<Header>(HEADER + draft.id);
      if (!stored || draft.lineage.includes(stored.revision)) return put(table, draft, stored);
      if (stored.name === draft.name && isSameLevel(await levelIn(table, stored), draft.level)) return stored;
      const names = (await headersIn(table)).map(({ name }) => name);
      return put(table, { ...draft, id: newId(), name: freeName(`${draft.name} (copy)`, names) });
    });
  }

  remove(id: string): Promise<void> {
    return this.#database(async (table) => {
      for (const prefix of [HEADER, 'map:', 'background:']) table.delete(prefix + id);
    });
  }
}
