// What the editor keeps in a browser, in a form that a fixture can hold.
import { readFileSync } from 'node:fs';

export interface StoredWork {
  readonly localStorage: Record<string, string>;
  /** IndexedDB by name. A `Blob` is written as a data URL. */
  readonly databases: Record<string, { readonly store: string; readonly entries: Record<string, unknown> }>;
}

/** Each was dumped from a browser after using that editor. They never change: a new stored form gets a new one. */
export const storedWork = (name: 'first-release' | 'shelf-1'): StoredWork =>
  JSON.parse(readFileSync(new URL(`../demos/fixtures/editor-${name}.json`, import.meta.url), 'utf8'));
