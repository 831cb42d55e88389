// How a run of the whole suite is shared between the workers.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** The file that runs the tests of `SHARING_FOLDERS` in one worker. */
export const IN_ONE_WORKER = 'tests/in-one-worker.test.ts';

/** Their tests compile the same pipelines in Node, which each worker would do again. */
const SHARING_FOLDERS = ['core', 'flood', 'grid', 'rays', 'bounce', 'sky', 'renderer', 'gpu', 'node'];

export const sharingFiles = (): string[] => [
  ...SHARING_FOLDERS.flatMap((folder) =>
    readdirSync(join(import.meta.dirname, '..', folder))
      .filter((name) => name.endsWith('.test.ts'))
      .map((name) => `tests/${folder}/${name}`),
  ),
  'tests/docs/examples.test.ts',
];

/** The longest first, so that the workers end together. */
const ORDER = [
  IN_ONE_WORKER,
  'tests/pages/renderer.',
  'tests/pages/',
  'tests/engines/',
  'tests/docs/',
  'tests/adapters/',
  'tests/package/',
  '',
];

export const rankOf = (path: string): number => ORDER.findIndex((part) => path.includes(part));
