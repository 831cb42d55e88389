import { createStore, promisifyRequest } from 'idb-keyval';

export interface Table {
  keys(): Promise<string[]>;
  get<Value>(key: string): Promise<Value | undefined>;
  set(key: string, value: unknown): void;
  delete(key: string): void;
}

/** Runs `work` wholly or not at all, with no other tab's work in between. It may await only the table. */
export type Database = <Result>(work: (table: Table) => Promise<Result>) => Promise<Result>;

export function browserDatabase(): Database {
  const withStore = createStore('fulgur-editor', 'levels');
  return async (work) =>
    withStore('readwrite', async (store) => {
      const table: Table = {
        keys: async () => (await promisifyRequest(store.getAllKeys())) as string[],
        get: (key) => promisifyRequest(store.get(key)),
        set: (key, value) => store.put(value, key),
        delete: (key) => store.delete(key),
      };
      const [result] = await Promise.all([work(table), promisifyRequest(store.transaction)]);
      return result;
    });
}
