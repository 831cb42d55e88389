// Work that has yet to reach the shelf: that of the first release, and notes from pages that closed before a write ended.
import { loadLightMap } from 'fulgur';
import { levelOf, newId, townLevel, type Level } from '../level.js';
import { STORED_VERSION, type Draft, type Shelf } from './shelf.js';

const FIRST_MAP_KEY = 'fulgur-editor';
export const FIRST_BACKGROUND_KEY = 'fulgur-editor-background';
const NOTE = 'fulgur-editor-note:';

export interface Leftover {
  readonly draft: Draft;
  /** Call it once the draft is on the shelf. */
  discard(): unknown;
}

/** Where the first release kept its one background. */
export interface FirstBackground {
  get(): Promise<Blob | undefined>;
  delete(): Promise<void>;
}

interface Note extends Omit<Draft, 'level'>, Omit<Level, 'background'> {
  readonly version: number;
  readonly hasBackground: boolean;
}

/** Local storage is small but writes at once, which a closing page needs. Returns the function that discards the note. */
export function leaveNote(storage: Storage, { id, name, lineage, level }: Draft): () => void {
  const { background, ...rest } = level;
  const note: Note = { version: STORED_VERSION, id, name, lineage, ...rest, hasBackground: !!background };
  const key = NOTE + lineage.at(-1)!;
  storage.setItem(key, JSON.stringify(note));
  return () => storage.removeItem(key);
}

function parseNote(text: string | null): Note | undefined {
  try {
    const note = JSON.parse(text ?? '') as Note;
    return note.version === STORED_VERSION ? note : undefined;
  } catch {
    return undefined;
  }
}

async function findNotes(storage: Storage, shelf: Shelf): Promise<Leftover[]> {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index)!);
  const notes = keys.flatMap((key) => {
    const note = key.startsWith(NOTE) && parseNote(storage.getItem(key));
    return note ? [{ key, note }] : [];
  });
  const outdated = new Set(notes.flatMap(({ note }) => note.lineage.slice(0, -1)));
  const found: Leftover[] = [];
  for (const { key, note } of notes) {
    const { id, name, lineage, map, showsTown, bounce } = note;
    const discard = (): void => storage.removeItem(key);
    if (outdated.has(lineage.at(-1)!)) discard();
    else {
      const background = note.hasBackground ? (await shelf.read(id))?.level.background : undefined;
      found.push({ draft: { id, name, lineage, level: { map, background, showsTown, bounce } }, discard });
    }
  }
  return found;
}

function levelFrom(text: string): Level {
  try {
    return levelOf(loadLightMap(text));
  } catch {
    // It goes on the shelf as it is, for a release that can read it.
    return { map: text, showsTown: false, bounce: false };
  }
}

async function findFirstWork(storage: Storage, firstBackground: FirstBackground): Promise<Leftover[]> {
  const text = storage.getItem(FIRST_MAP_KEY);
  const file = await firstBackground.get().catch(() => undefined);
  if (text === null && !file) return [];
  const level = { ...(text === null ? townLevel() : levelFrom(text)), background: file && { id: 'first', file } };
  const discard = async (): Promise<void> => {
    storage.removeItem(FIRST_MAP_KEY);
    if (file) await firstBackground.delete();
  };
  // With a fixed id, two tabs that start together make one level of it.
  return [{ draft: { id: 'first', name: 'My level', lineage: [newId()], level }, discard }];
}

export async function findLeftovers(storage: Storage, background: FirstBackground, shelf: Shelf): Promise<Leftover[]> {
  return [...(await findFirstWork(storage, background)), ...(await findNotes(storage, shelf))];
}
