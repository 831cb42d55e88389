// The server of `npm start`. The other tests of pages use the static site.
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { holdLoading, useDevServer } from '../support/pages.js';

const demos = useDevServer('demos');
const names = readdirSync('demos', { recursive: true, encoding: 'utf8' })
  .filter((path) => /^\w+[\\/]index\.html$/.test(path))
  .map((path) => dirname(path));

test('each page is found without a final slash, and its program starts', async () => {
  expect(names.length).toBeGreaterThan(10);
  const { page } = await demos.open('', holdLoading);
  for (const name of names) {
    // An engine on WebGL would not be held, and would compile its shaders.
    await page.goto(demos.url() + name + (name === 'engines' ? '?engine=three-webgpu' : ''));
    expect(await page.$eval('h1 a', ({ href }) => href)).toBe(`${demos.url()}index.html`);
  }
});
