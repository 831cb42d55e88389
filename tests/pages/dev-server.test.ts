// The server of `npm start`. The other tests of pages use the static site.
import { expect, test } from 'vitest';
import { holdLoading, useDevServer } from '../support/pages.js';

/** One with a worker, one with an old three.js, and one with an engine. The manual's programs run the other engines this way. */
const NAMES = ['flight', 'bench', 'pixi'];
const demos = useDevServer(`demos/{${NAMES.join()}}`);

test('a page is found without a final slash, and its program starts', async () => {
  const { page } = await demos.open('', holdLoading);
  for (const name of NAMES) {
    await page.goto(demos.url() + name);
    expect(await page.$eval('h1 a', ({ href }) => href)).toBe(`${demos.url()}index.html`);
  }
});
