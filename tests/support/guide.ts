import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The guide's code blocks, each with the file name in its first line. A later one of a name replaces the earlier. */
export function guideFiles(): [name: string, text: string][] {
  const guide = readFileSync(join(import.meta.dirname, '../../docs/guide.md'), 'utf8');
  return Array.from(guide.matchAll(/^```(?:ts|html)\n([^]*?)^```/gm), ([, text]) => [/\w+\.\w+/.exec(text)![0], text]);
}
