import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';

// The page tests find each page in the same way on the development server.
test('the preview server adds the final slash, keeps the query, and invents no page', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'fulgur-site-'));
  mkdirSync(join(outDir, 'demos/bench'), { recursive: true });
  for (const folder of ['demos', 'demos/bench']) writeFileSync(join(outDir, folder, 'index.html'), folder);
  const server = await preview({ mode: 'production', logLevel: 'warn', build: { outDir }, preview: { port: 0 } });
  onTestFinished(async () => {
    await server.close();
    rmSync(outDir, { recursive: true });
  });
  const root = server.resolvedUrls!.local[0];
  const landing = async (path: string): Promise<string> => {
    const { status, url } = await fetch(root + path);
    return `${status} ${url.slice(root.length)}`;
  };
  expect(await Promise.all(['', 'demos', 'demos/bench?run=verify', 'demos/shell'].map(landing))).toEqual([
    '200 demos/',
    '200 demos/',
    '200 demos/bench/?run=verify',
    '404 demos/shell',
  ]);
});
