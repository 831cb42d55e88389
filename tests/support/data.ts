import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Other people's sample files. They are not part of the project, and tests that need them skip where they are absent. */
export const DATA_FOLDER = process.env.FULGUR_DATA ?? join(import.meta.dirname, '../../../shared/data');
export const hasData = existsSync(DATA_FOLDER);
export const readData = (path: string): Buffer => readFileSync(join(DATA_FOLDER, path));
